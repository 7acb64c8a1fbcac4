package dev.replication.netty.internal.browser;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.Channel;
import io.netty.channel.DefaultChannelId;
import io.netty.channel.embedded.EmbeddedChannel;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The bounds that need many hosts or much time, on channels that have no socket. */
class PipesTest {
  private final Pipes pipes = new Pipes(8, (from, datagram) -> {});

  @Test
  void oneHostMayHaveOnlySoManyConnectionsOpening() {
    List<Channel> channels = IntStream.range(0, 257).mapToObj(i -> admit("192.0.2.1")).toList();

    assertThat(channels).filteredOn(Channel::isOpen).hasSize(256);
    assertThat(admit("192.0.2.2").isOpen()).isTrue();
  }

  @Test
  void oldestOpeningConnectionMakesWay() {
    List<Channel> channels =
        IntStream.range(0, 2_049).mapToObj(i -> admit("192.0.2." + i % 100)).toList();

    assertThat(channels).filteredOn(each -> !each.isOpen()).containsExactly(channels.get(0));
  }

  @Test
  void whatStaysHalfOpenOrHasNoSessionIsClosed() {
    Channel halfOpen = admit("192.0.2.1");
    Pipe unanswered = open("192.0.2.1");
    Pipe playing = open("192.0.2.2");

    for (int second = 1; second <= 31; second++) {
      assertThat(halfOpen.isOpen()).isEqualTo(second <= 11);
      assertThat(pipes.mayRead(unanswered) && pipes.mayRead(playing)).isTrue();
      pipes.write(playing.address, new byte[1], 0, 1, 0);
      pipes.flush();
      pipes.everySecond();
    }

    assertThat(List.of(unanswered.channel.isOpen(), playing.channel.isOpen()))
        .containsExactly(false, true);
  }

  @Test
  void oneHostMayHaveAQuarterOfThePipesUntilOneCloses() {
    Pipe first = open("2001:db8::1");
    open("2001:db8::2");

    assertThat(pipes.refusalOf(at("2001:db8::3"))).contains("from this address", "maxSockets");
    assertThat(pipes.refusalOf(at("2001:db8:1::1"))).isNull();
    first.channel.close().syncUninterruptibly();
    assertThat(pipes.refusalOf(at("2001:db8::3"))).isNull();
  }

  @Test
  void pipesThatShowOneAddressAreToldApart() {
    assertThat(open("192.0.2.1").address).isNotEqualTo(open("192.0.2.1").address);
  }

  @Test
  void floodIsDroppedAndThenCutOff() {
    Pipe pipe = open("192.0.2.1");

    assertThat(IntStream.range(0, 20_000).filter(i -> pipes.mayRead(pipe))).hasSize(2_000);
    assertThat(pipe.channel.isOpen()).isTrue();
    pipes.mayRead(pipe);
    assertThat(pipe.channel.isOpen()).isFalse();
  }

  private Channel admit(String host) {
    Channel channel = new EmbeddedChannel(DefaultChannelId.newInstance());
    pipes.admit(channel, at(host), false);
    return channel;
  }

  private Pipe open(String host) {
    Pipe pipe =
        new Pipe(admit(host), at(host)) {
          @Override
          Object wrap(byte[] data, int offset, int length) {
            return data;
          }
        };
    pipes.add(pipe);
    return pipe;
  }

  private static InetSocketAddress at(String literal) {
    return new InetSocketAddress(literal, 5_000);
  }
}
