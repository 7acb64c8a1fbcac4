package dev.replication.internal.client;

import dev.replication.Disconnect;
import dev.replication.NetCounter;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.driver.LinkMeter;
import dev.replication.internal.packet.Lane;
import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.session.Session;
import dev.replication.internal.wire.Outbox;

/** The server as a client deals with it, once there is a session. */
final class ServerConnection implements PacketLink.Listener {
  final PacketLink link;
  final LinkMeter meter;
  final Outbox outbox;

  /** Set while the client closes or is handed off, when it only listens for acknowledgements. */
  boolean deaf;

  boolean linkEnded;
  private final ClientCore client;

  ServerConnection(
      ClientCore client, Session session, PacketLink.Settings settings, long nowNanos) {

    this.client = client;
    link =
        new PacketLink(
            session, this, client.world.counters(), settings, client.workbench, nowNanos);
    meter = new LinkMeter(link, nowNanos);
    outbox = new Outbox(link);
  }

  @Override
  public boolean payload(long packetNumber, BitReader payload, long arrivedNanos) {
    boolean kept = !deaf && client.payloads.read(packetNumber, payload);
    if (kept) {
      client.clock.sample(client.payloads.timeNanos(), arrivedNanos);
    }
    return kept;
  }

  @Override
  public void message(Lane lane, byte[] message) {
    if (deaf) {
      return;
    }
    client.inbox.add(lane, message);
    long most = client.world.limits().maxConnectionBytes();
    if (client.inbox.waitingBytes() > most) {
      client.world.counters().increment(NetCounter.LIMIT_DISCONNECTS);
      client.giveUp(
          new Disconnect(
              Disconnect.Cause.LIMIT_EXCEEDED,
              "More than "
                  + most
                  + " bytes wait to run on the client (NetLimits.maxConnectionBytes)."));
    }
  }

  @Override
  public void roundTrip(long rttNanos, long arrivedNanos) {
    client.clock.roundTrip(rttNanos, arrivedNanos);
  }

  @Override
  public void delivered(long packetNumber) {}

  @Override
  public void lost(long packetNumber) {}

  @Override
  public void ended(Disconnect why) {
    linkEnded = true;
    client.end(why);
  }
}
