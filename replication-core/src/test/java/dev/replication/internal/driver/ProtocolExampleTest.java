package dev.replication.internal.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Actor;
import dev.replication.Disconnect;
import dev.replication.NetDriver;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.Replicated;
import dev.replication.Vec3;
import dev.replication.Worlds;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.layout.RepLayoutCache;
import dev.replication.internal.packet.Lane;
import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.packet.Workbench;
import dev.replication.internal.session.ClientEndpoint;
import dev.replication.internal.session.Errors;
import dev.replication.internal.session.ServerTrust;
import dev.replication.internal.session.Session;
import dev.replication.internal.support.Counters;
import dev.replication.internal.wire.Credentials;
import dev.replication.internal.wire.Outbox;
import dev.replication.internal.wire.ToServer;
import dev.replication.testing.SimulatedLink;
import dev.replication.testing.SimulatedNetwork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Plays a bare client against a real server, and compares what arrives with the manual. */
class ProtocolExampleTest implements ClientEndpoint.Listener, PacketLink.Listener {
  static class Crate extends Actor {
    @Replicated int gold = 5;
  }

  private static final NetTypes TYPES = NetTypes.of(Crate.class);

  private final SimulatedNetwork network = new SimulatedNetwork(Worlds.SEED);
  private final NetServer server =
      NetDriver.server(TYPES).map("cave").locationPrecision(1).listen(network.serverTransport());
  private final SimulatedLink transport = network.newLink();
  private final ClientEndpoint endpoint =
      new ClientEndpoint(transport, ServerTrust.any(), new Counters(), Errors.FAIL_THE_TEST, this);
  private PacketLink link;
  private Outbox outbox;
  private String lastPayload;
  private String lastMessage;

  @Test
  void theManualShowsTheBytesThatAServerSends() throws IOException {
    List<String> rows = new ArrayList<>();
    tick(5);
    rows.add(row("message: welcome, and load the map `cave`", lastMessage));
    new ToServer.MapLoaded(0).sendBy(outbox);
    tick(5);

    Crate crate = server.spawn(new Crate());
    crate.setLocation(3, -2, 0);
    tick(5);
    rows.add(row("payload: a crate with 5 gold is spawned at (3, -2, 0)", lastPayload));
    String spawn = lastPayload;
    crate.gold = 6;
    tick(5);
    rows.add(row("payload: its gold is now 6", lastPayload));
    String update = lastPayload;
    for (int step = 0; step < 8; step++) {
      crate.setLocation(crate.location().plus(new Vec3(2, 0, 0)));
      tick(1);
    }
    rows.add(row("payload: it has moved by (2, 0, 0) once more", lastPayload));
    String move = lastPayload;
    crate.destroy();
    tick(1);
    rows.add(row("message: it is destroyed", lastMessage));

    String page = Files.readString(Path.of("../docs/protocol.md"));
    assertThat(page.lines()).containsSequence(rows);
    assertThat(Pattern.compile("(?s)```bits(.*?)```").matcher(page).results())
        .map(block -> bytesOf(block.group(1)))
        .containsExactly(spawn, update, move);
  }

  /** Packs the bits that start each line of a listing. Two spaces set the comment off. */
  private static String bytesOf(String listing) {
    BitWriter out = new BitWriter();
    listing.replaceAll("  .*|\\s", "").chars().forEach(bit -> out.writeBit(bit == '1'));
    return HexFormat.ofDelimiter(" ").formatHex(out.array(), 0, out.byteLength());
  }

  private static String row(String what, String bytes) {
    return "| " + what + " | `" + bytes + "` |";
  }

  private void tick(int times) {
    for (int i = 0; i < times; i++) {
      network.advance(Duration.ofMillis(50));
      server.tickFlush();
      endpoint.receive(transport.nowNanos());
      endpoint.tick(transport.nowNanos());
      if (link != null) {
        outbox.flush();
        link.startFlush(transport.nowNanos());
        link.endFlush();
      }
      transport.flush();
    }
  }

  @Override
  public void established(Session session) {
    PacketLink.Settings settings =
        new PacketLink.Settings(100_000, 1 << 20, 1 << 20, Duration.ofSeconds(15).toNanos());
    link =
        new PacketLink(
            session, this, new Counters(), settings, new Workbench(), transport.nowNanos());
    outbox = new Outbox(link);
    new ToServer.Hello(RepLayoutCache.of(TYPES).hash(), new Credentials(Map.of(), new byte[0]))
        .sendBy(outbox);
  }

  @Override
  public boolean payload(long packetNumber, BitReader payload, long arrivedNanos) {
    lastPayload =
        HexFormat.ofDelimiter(" ").formatHex(payload.readBytes(payload.remainingBits() / 8));
    return true;
  }

  @Override
  public void message(Lane lane, byte[] message) {
    lastMessage = HexFormat.ofDelimiter(" ").formatHex(message);
  }

  @Override
  public void failed(Disconnect why) {
    throw new AssertionError(why);
  }

  @Override
  public void ended(Disconnect why) {
    throw new AssertionError(why);
  }

  @Override
  public void delivered(long packetNumber) {}

  @Override
  public void lost(long packetNumber) {}
}
