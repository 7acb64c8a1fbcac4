package dev.replication.testing;

import dev.replication.Transport;
import java.net.SocketAddress;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Puts a bad link in front of another transport. It is never seeded, since what it wraps may reach
 * a real network.
 */
final class FaultyTransport implements Transport {
  private final Transport real;
  private final DelayLine outgoing = new DelayLine();
  private final DelayLine incoming = new DelayLine();
  private final OneWayPath outward;
  private final Receiver delayIncoming;
  private final Receiver sendForReal;

  FaultyTransport(Transport real, LinkConditions conditions) {
    this.real = real;
    outward = new OneWayPath(new SplittableRandom(), outgoing, real.nowNanos());
    outward.setConditions(conditions);
    OneWayPath inward = new OneWayPath(new SplittableRandom(), incoming, real.nowNanos());
    inward.setConditions(conditions);
    delayIncoming =
        (from, data, offset, length, arrivedNanos) ->
            inward.carry(arrivedNanos, from, data, offset, length);
    sendForReal = (to, data, offset, length, dueNanos) -> real.send(to, data, offset, length);
  }

  @Override
  public long nowNanos() {
    return real.nowNanos();
  }

  @Override
  public Optional<SocketAddress> serverAddress() {
    return real.serverAddress();
  }

  @Override
  public void receive(Receiver receiver) {
    // With no thread to send delayed datagrams on time, every call is a chance to catch up.
    flush();
    real.receive(delayIncoming);
    incoming.deliverDue(nowNanos(), receiver);
  }

  @Override
  public void send(SocketAddress to, byte[] data, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, data.length);
    outward.carry(nowNanos(), to, data, offset, length);
  }

  @Override
  public void flush() {
    outgoing.deliverDue(nowNanos(), sendForReal);
    real.flush();
  }

  @Override
  public void close() {
    // A real link would still deliver the goodbye that is on its way.
    outgoing.deliverAll(sendForReal);
    real.flush();
    real.close();
  }
}
