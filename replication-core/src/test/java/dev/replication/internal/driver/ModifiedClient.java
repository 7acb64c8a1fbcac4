package dev.replication.internal.driver;

import dev.replication.Disconnect;
import dev.replication.NetLimits;
import dev.replication.NetObject;
import dev.replication.NetTypes;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.layout.RepLayoutCache;
import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.packet.Lane;
import dev.replication.internal.packet.Message;
import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.packet.Workbench;
import dev.replication.internal.session.ClientEndpoint;
import dev.replication.internal.session.Errors;
import dev.replication.internal.session.ServerTrust;
import dev.replication.internal.session.Session;
import dev.replication.internal.support.Counters;
import dev.replication.internal.wire.Credentials;
import dev.replication.internal.wire.Op;
import dev.replication.internal.wire.Outbox;
import dev.replication.internal.wire.ToServer;
import dev.replication.testing.SimulatedLink;
import dev.replication.testing.TestWorld;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** A client on a simulated link that joins as any other, and then sends whatever a test likes. */
public final class ModifiedClient {
  private final RepLayoutCache layouts;
  private final SimulatedLink transport;
  private final ClientEndpoint endpoint;
  private Session session;
  private PacketLink link;
  private Outbox outbox;
  private Disconnect ending;
  private boolean acknowledging = true;
  private int orderedBytes;

  /** Starts a handshake, which goes on as the client is ticked. */
  public ModifiedClient(NetTypes types, SimulatedLink transport) {
    this.transport = transport;
    layouts = RepLayoutCache.of(types);
    endpoint =
        new ClientEndpoint(
            transport, ServerTrust.any(), new Counters(), Errors.FAIL_THE_TEST, new Handshake());
  }

  /** Returns a client that has completed the handshake, and said nothing yet. */
  public static ModifiedClient connect(TestWorld world, NetTypes types) {
    ModifiedClient client = new ModifiedClient(types, world.network().newLink());
    client.runUntil(world, () -> client.session != null || client.ending != null);
    return client;
  }

  /** Returns a client that has logged in. It is the last of the server's connections. */
  public static ModifiedClient join(TestWorld world, NetTypes types) {
    ModifiedClient client = connect(world, types);
    client.sayHello(new byte[0]);
    client.run(world, 3);
    new ToServer.MapLoaded(0).sendBy(client.outbox);
    client.run(world, 3);
    return client;
  }

  public void sayHello(byte[] token) {
    new ToServer.Hello(layouts.hash(), new Credentials(Map.of(), token)).sendBy(outbox);
  }

  public void claimLevel(String name, int loadId, long hash) {
    new ToServer.LevelLoaded(name, loadId, hash).sendBy(outbox);
  }

  public void releaseLevel(String name) {
    new ToServer.LevelUnloaded(name).sendBy(outbox);
  }

  /** Starts a reliable call, and returns where its arguments go. */
  public BitWriter beginCall(long targetGuid, String qualifiedName) {
    BitWriter out = outbox.begin(Op.CALL);
    out.writeBit(false);
    out.writeVarUnsigned(targetGuid);
    out.writeBits(methodNamed(qualifiedName).id(), BitWriter.bitsFor(layouts.rpcCount()));
    return out;
  }

  /** Calls a method with no check at all. Objects among the arguments may be the server's own. */
  public void call(NetObject target, String qualifiedName, Object... arguments) {
    BitWriter out = beginCall(target.netGuid(), qualifiedName);
    methodNamed(qualifiedName).writeArguments(out, arguments, new Unchecked());
  }

  public void sendMessage(Lane lane, byte[] bytes) {
    Message message = new Message();
    message.bits().writeBytes(bytes, 0, bytes.length);
    link.enqueue(lane, message);
  }

  public void sendPayload(byte[] bytes) {
    BitWriter payload = new BitWriter();
    payload.writeBytes(bytes, 0, bytes.length);
    link.startFlush(transport.nowNanos());
    link.send(payload);
    link.endFlush();
  }

  /** Sends bytes for any place in the ordered lane. */
  public void sendFragment(int offset, byte[] bytes) {
    BitWriter packet = new BitWriter();
    packet.writeBits(4 << 2, 8);
    packet.writeBits(offset, 32);
    packet.writeBytes(bytes, 0, bytes.length);
    session.send(packet.array(), packet.byteLength());
  }

  /** Returns where the ordered lane stands, for a client that has only logged in. */
  public int loginBytes() {
    return orderedBytes;
  }

  /** From now on sends only empty packets, which keep the connection from timing out. */
  public void stopAcknowledging() {
    acknowledging = false;
  }

  /** Returns why the server ended the connection, or null. */
  public Disconnect ending() {
    return ending;
  }

  public void tick() {
    long nowNanos = transport.nowNanos();
    endpoint.receive(nowNanos);
    endpoint.tick(nowNanos);
    if (link != null && acknowledging) {
      long backlog = link.backlogBytes(Lane.ORDERED);
      outbox.flush();
      orderedBytes += (int) Math.max(0, link.backlogBytes(Lane.ORDERED) - backlog);
      link.startFlush(nowNanos);
      link.endFlush();
    } else if (link != null) {
      session.send(new byte[1], 1);
    }
  }

  /** Ticks this client and the world. */
  public void run(TestWorld world, int ticks) {
    for (int i = 0; i < ticks; i++) {
      tick();
      world.tick();
    }
  }

  /** Ticks this client and the world until the server ends the connection, and returns why. */
  public Disconnect runToEnd(TestWorld world) {
    runUntil(world, () -> ending != null);
    return ending;
  }

  private void runUntil(TestWorld world, BooleanSupplier condition) {
    world.runUntil(
        () -> {
          tick();
          return condition.getAsBoolean();
        });
  }

  private RpcMethod methodNamed(String qualifiedName) {
    return IntStream.range(0, layouts.rpcCount())
        .mapToObj(layouts::rpcById)
        .filter(method -> method.qualifiedName().endsWith(qualifiedName))
        .findFirst()
        .orElseThrow();
  }

  private final class Handshake implements ClientEndpoint.Listener {
    @Override
    public void established(Session established) {
      session = established;
      PacketLink.Settings generous =
          new PacketLink.Settings(10_000_000, 1 << 28, 1 << 28, 15_000_000_000L);
      link =
          new PacketLink(
              session, new Deaf(), new Counters(), generous, new Workbench(), transport.nowNanos());
      outbox = new Outbox(link);
    }

    @Override
    public void failed(Disconnect why) {
      ending = why;
    }
  }

  private final class Deaf implements PacketLink.Listener {
    @Override
    public boolean payload(long packetNumber, BitReader payload, long arrivedNanos) {
      return true;
    }

    @Override
    public void message(Lane lane, byte[] message) {}

    @Override
    public void delivered(long packetNumber) {}

    @Override
    public void lost(long packetNumber) {}

    @Override
    public void ended(Disconnect why) {
      ending = why;
    }
  }

  private static final class Unchecked implements Freezer {
    @Override
    public NetLimits limits() {
      return NetLimits.DEFAULT
          .withMaxElements(Integer.MAX_VALUE)
          .withMaxNesting(512)
          .withMaxClientRpcBytes(4 << 20);
    }

    @Override
    public long guidOf(Object object) {
      return ((NetObject) object).netGuid();
    }

    @Override
    public void clamped(String member, double value) {}
  }
}
