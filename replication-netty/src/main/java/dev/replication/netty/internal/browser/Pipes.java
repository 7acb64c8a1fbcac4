package dev.replication.netty.internal.browser;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The connections of both carriers, and every bound on their number, age and traffic. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write is a lost datagram.
public final class Pipes {
  private static final int MAX_OPENING = 2_048;
  private static final int MAX_OPENING_PER_HOST = 256;
  private static final int OPENING_SECONDS = 10;
  private static final int IDLE_SECONDS = 30;
  private static final int MAX_MESSAGES_PER_SECOND = 2_000;
  private static final int FLOOD_PER_SECOND = 10 * MAX_MESSAGES_PER_SECOND;

  private record Opening(Object host, long sinceSecond) {}

  private final int maxOpen;
  private final BiConsumer<InetSocketAddress, ByteBuf> receiver;
  private final Map<Channel, Opening> opening = new LinkedHashMap<>();
  private final Map<InetSocketAddress, Pipe> open = new HashMap<>();
  private final Map<Object, Integer> openingByHost = new HashMap<>();
  private final Map<Object, Integer> openByHost = new HashMap<>();
  private final Set<Channel> unflushed = new LinkedHashSet<>();
  private final AtomicLong dropped = new AtomicLong();
  private long second;

  /** Takes the most pipes, and what hears of each datagram. */
  public Pipes(int maxOpen, BiConsumer<InetSocketAddress, ByteBuf> receiver) {
    this.maxOpen = maxOpen;
    this.receiver = receiver;
  }

  /** Returns how many datagrams were dropped. Any thread may ask. */
  public long dropped() {
    return dropped.get();
  }

  /** Queues a datagram, or drops it while the browser is behind: it is better off with a newer. */
  public void write(SocketAddress to, byte[] data, int offset, int length, long unusedNanos) {
    Pipe pipe = open.get(to);
    if (pipe != null && !pipe.channel.isWritable()) {
      pipe.channel.flush();
    }
    if (pipe == null || !pipe.channel.isWritable()) {
      dropped.incrementAndGet();
      return;
    }
    pipe.secondsSinceWrite = 0;
    pipe.channel.write(pipe.wrap(data, offset, length));
    unflushed.add(pipe.channel);
  }

  /** Sends what is queued. */
  public void flush() {
    unflushed.forEach(Channel::flush);
    unflushed.clear();
  }

  /** Notes a new connection, or closes it if its host has too many that are no pipes yet. */
  void admit(Channel channel, InetSocketAddress from, boolean isProxy) {
    Object host = hostOf(from.getAddress());
    if (!isProxy && openingByHost.getOrDefault(host, 0) >= MAX_OPENING_PER_HOST) {
      channel.close();
      return;
    }
    if (opening.size() == MAX_OPENING) {
      // The oldest makes way, or a few hosts could keep everyone out.
      Channel oldest = opening.keySet().iterator().next();
      stopOpening(oldest);
      oldest.close();
    }
    opening.put(channel, new Opening(host, second));
    count(openingByHost, host, 1);
    channel.closeFuture().addListener(closed -> stopOpening(channel));
  }

  /** Returns why there is no room for a pipe from an address, or null. */
  @Nullable String refusalOf(InetSocketAddress from) {
    boolean hostIsFull =
        !from.getAddress().isLoopbackAddress()
            && openByHost.getOrDefault(hostOf(from.getAddress()), 0) >= Math.max(1, maxOpen / 4);
    return open.size() >= maxOpen || hostIsFull
        ? "The server has too many sockets%s. Try again later, or raise BrowserTransport.Builder.maxSockets."
            .formatted(hostIsFull ? " from this address" : "")
        : null;
  }

  void add(Pipe pipe) {
    // The two carriers, or two proxies, may show the same port.
    while (open.putIfAbsent(pipe.address, pipe) != null) {
      pipe.address =
          new InetSocketAddress(pipe.address.getAddress(), pipe.address.getPort() % 65_535 + 1);
    }
    Object host = hostOf(pipe.address.getAddress());
    stopOpening(pipe.channel);
    count(openByHost, host, 1);
    pipe.channel
        .closeFuture()
        .addListener(
            closed -> {
              open.remove(pipe.address);
              count(openByHost, host, -1);
            });
  }

  /** Counts a message, and returns whether it is within the pipe's rate. */
  boolean mayRead(Pipe pipe) {
    pipe.secondsSinceRead = 0;
    if (++pipe.messagesThisSecond > FLOOD_PER_SECOND) {
      pipe.channel.close();
    }
    if (pipe.messagesThisSecond > MAX_MESSAGES_PER_SECOND) {
      dropped.incrementAndGet();
      return false;
    }
    return true;
  }

  void arrived(Pipe pipe, ByteBuf datagram) {
    receiver.accept(pipe.address, datagram);
  }

  /** Closes what has outstayed. A session has traffic both ways, so a pipe without has none. */
  void everySecond() {
    second++;
    for (Map.Entry<Channel, Opening> each : List.copyOf(opening.entrySet())) {
      if (second - each.getValue().sinceSecond > OPENING_SECONDS) {
        each.getKey().close();
      }
    }
    for (Pipe pipe : List.copyOf(open.values())) {
      pipe.messagesThisSecond = 0;
      if (Math.max(++pipe.secondsSinceRead, ++pipe.secondsSinceWrite) > IDLE_SECONDS) {
        pipe.channel.close();
      }
    }
  }

  void close() {
    List.copyOf(opening.keySet()).forEach(Channel::close);
    List.copyOf(open.values()).forEach(pipe -> pipe.channel.close());
  }

  private void stopOpening(Channel channel) {
    Opening was = opening.remove(channel);
    if (was != null) {
      count(openingByHost, was.host, -1);
    }
  }

  private static void count(Map<Object, Integer> counts, Object host, int change) {
    counts.merge(host, change, (old, more) -> old + more == 0 ? null : old + more);
  }

  /** One party has an IPv4 address, or a whole IPv6 /64. */
  private static Object hostOf(InetAddress address) {
    return address instanceof Inet6Address
        ? (Object) ByteBuffer.wrap(address.getAddress()).getLong()
        : address;
  }
}
