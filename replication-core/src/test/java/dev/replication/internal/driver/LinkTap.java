package dev.replication.internal.driver;

import dev.replication.Disconnect;
import dev.replication.NetClient;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.packet.Lane;
import dev.replication.internal.packet.PacketLink;
import dev.replication.testing.TestWorld;

/** Stands between a packet link and its listener, and shows an observer what passes. */
final class LinkTap implements PacketLink.Listener {
  interface Observer {
    void payload(long packetNumber, byte[] payload, boolean kept);

    void message(Lane lane, byte[] message);
  }

  private final PacketLink.Listener real;
  private final Observer observer;

  private LinkTap(PacketLink.Listener real, Observer observer) {
    this.real = real;
    this.observer = observer;
  }

  static void install(PacketLink link, Observer observer) {
    Privates.set(link, "listener", new LinkTap(Privates.get(link, "listener"), observer));
  }

  /** Ticks until the client has a link, which has then handed over nothing yet. */
  static PacketLink shakeHands(TestWorld world, NetClient client) {
    DriverCore core = DriverCore.of(client);
    world.runUntil(() -> Privates.get(core, "server") != null);
    return Privates.get(Privates.<Object>get(core, "server"), "link");
  }

  @Override
  public boolean payload(long packetNumber, BitReader payload, long arrivedNanos) {
    byte[] content = payload.readBytes(payload.remainingBits() / 8);
    boolean kept = real.payload(packetNumber, new BitReader(content), arrivedNanos);
    observer.payload(packetNumber, content, kept);
    return kept;
  }

  @Override
  public void message(Lane lane, byte[] message) {
    observer.message(lane, message);
    real.message(lane, message);
  }

  @Override
  public void delivered(long packetNumber) {
    real.delivered(packetNumber);
  }

  @Override
  public void lost(long packetNumber) {
    real.lost(packetNumber);
  }

  @Override
  public void ended(Disconnect why) {
    real.ended(why);
  }
}
