package dev.replication.examples.bench;

import dev.replication.NetDriver;
import dev.replication.Transport;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.session.Randomness;
import dev.replication.internal.session.SeededTransport;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.random.RandomGenerator;
import java.util.zip.CRC32C;

/**
 * All that one driver received in a simulated run, to be played to a second driver that runs alone.
 *
 * <p>A hundred clients in the server's process push its data out of the caches before every tick,
 * which clients on their own machines do not. The second driver does all the same work without
 * them: the run fails unless it sends the very same bytes.
 */
final class Tape {
  /** One tick: its time, the datagrams received up to its end, and all that was sent by then. */
  private record Frame(long nanos, int received, long sentChecksum) {}

  private record Datagram(SocketAddress from, int start, int length, long arrivedNanos) {}

  private final Transport real;
  private final long startNanos;
  private final LongArrayList seeds = new LongArrayList();
  private final BitWriter bytes = new BitWriter();
  private final List<Datagram> datagrams = new ArrayList<>();
  private final List<Frame> frames = new ArrayList<>();

  Tape(Transport simulated) {
    real = simulated;
    startNanos = real.nowNanos();
  }

  Transport recorder() {
    return new Recorder();
  }

  Player player() {
    return new Player();
  }

  int frameCount() {
    return frames.size();
  }

  private abstract class End implements Transport, SeededTransport {
    final CRC32C sent = new CRC32C();

    @Override
    public Optional<SocketAddress> serverAddress() {
      return real.serverAddress();
    }

    @Override
    public void close() {}
  }

  private final class Recorder extends End {
    @Override
    public RandomGenerator newRandom() {
      seeds.add(Randomness.of(real).nextLong());
      return new Random(seeds.topLong());
    }

    @Override
    public long nowNanos() {
      return real.nowNanos();
    }

    @Override
    public void receive(Receiver receiver) {
      real.receive(
          (from, data, offset, length, arrivedNanos) -> {
            datagrams.add(new Datagram(from, bytes.byteLength(), length, arrivedNanos));
            bytes.writeBytes(data, offset, length);
            receiver.datagram(from, data, offset, length, arrivedNanos);
          });
    }

    @Override
    public void send(SocketAddress to, byte[] data, int offset, int length) {
      sent.update(data, offset, length);
      real.send(to, data, offset, length);
    }

    @Override
    public void flush() {
      frames.add(new Frame(real.nowNanos(), datagrams.size(), sent.getValue()));
      real.flush();
    }
  }

  /** Plays one frame of the tape for each {@link #tick}. */
  final class Player extends End {
    private final byte[] outgoing = new byte[1_200];
    private int seedsUsed;
    private int received;
    private Frame frame = new Frame(startNanos, 0, 0);
    private int framesPlayed;
    private long bytesSent;

    /** Ticks the driver, and returns how many bytes it sent. */
    long tick(NetDriver driver) {
      frame = frames.get(framesPlayed++);
      bytesSent = 0;
      driver.tickFlush();
      if (sent.getValue() != frame.sentChecksum()) {
        throw new IllegalStateException(
            "Frame " + framesPlayed + " differs from the recorded run.");
      }
      return bytesSent;
    }

    @Override
    public RandomGenerator newRandom() {
      return new Random(seeds.getLong(seedsUsed++));
    }

    @Override
    public long nowNanos() {
      return frame.nanos();
    }

    @Override
    public void receive(Receiver receiver) {
      while (received < frame.received()) {
        Datagram next = datagrams.get(received++);
        receiver.datagram(
            next.from(), bytes.array(), next.start(), next.length(), next.arrivedNanos());
      }
    }

    @Override
    public void send(SocketAddress to, byte[] data, int offset, int length) {
      System.arraycopy(data, offset, outgoing, 0, length);
      sent.update(outgoing, 0, length);
      bytesSent += length;
    }

    @Override
    public void flush() {}
  }
}
