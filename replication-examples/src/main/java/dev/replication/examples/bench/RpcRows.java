package dev.replication.examples.bench;

import dev.replication.ClientRpc;
import dev.replication.GameMode;
import dev.replication.LoginRequest;
import dev.replication.NetTypes;
import dev.replication.PlayerController;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.util.Arrays;

/** What a small reliable RPC costs: the call and its share of the flush, and its bytes. */
final class RpcRows {
  private static final int CALLS_PER_TICK = 100;
  private static final int TICKS = 20_000;

  static final class Caller extends PlayerController {
    int heard;

    void call(byte value) {
      rpc(this::hear, value);
    }

    @ClientRpc
    void hear(byte value) {
      heard++;
    }
  }

  private RpcRows() {}

  static void measure(Report report) {
    GameMode mode =
        new GameMode() {
          @Override
          public PlayerController login(LoginRequest request) {
            return new Caller();
          }
        };
    try (TestWorld world =
        TestWorld.builder(NetTypes.of(Caller.class))
            .server(server -> server.gameMode(mode))
            .build()) {
      TestClient client = world.join();
      Caller caller = (Caller) client.controllerOnServer();
      long bytesBefore = client.link().bytesToClient();
      long[] tickNanos = new long[TICKS];
      for (int tick = 0; tick < TICKS; tick++) {
        long start = System.nanoTime();
        for (int call = 0; call < CALLS_PER_TICK; call++) {
          caller.call((byte) call);
        }
        world.server().tickFlush();
        tickNanos[tick] = System.nanoTime() - start;
        client.client().tickFlush();
        world.network().advance(ReplicationPeer.FRAME);
      }
      double bytesPerCall =
          (double) (client.link().bytesToClient() - bytesBefore) / TICKS / CALLS_PER_TICK;
      world.settle();
      if (client.replicaOf(caller).heard != TICKS * CALLS_PER_TICK) {
        throw new IllegalStateException("Some calls did not arrive.");
      }
      Arrays.sort(tickNanos);
      report.aim(
          "small reliable RPC, 100 a tick: ns to send",
          (double) tickNanos[TICKS / 2] / CALLS_PER_TICK,
          300);
      report.aim(
          "small reliable RPC, 100 a tick: bytes beyond its argument",
          bytesPerCall - Byte.BYTES,
          4);
    }
  }
}
