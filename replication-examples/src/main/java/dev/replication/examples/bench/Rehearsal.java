package dev.replication.examples.bench;

import dev.replication.NetClient;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A finished run with real clients that converged, whose server or first client can run again
 * alone.
 *
 * @param setUpFrames how many of the server's ticks came before the workload's first
 */
record Rehearsal(Supplier<Unit> newUnit, Tape server, Tape firstClient, int setUpFrames) {
  /** Returns the server as a peer, with every client joined. */
  Peer serverAlone(Workload workload) {
    return serverAlone(workload, game -> {});
  }

  /** Returns the server as a peer, after a change to its world that no client may notice. */
  Peer serverAlone(Workload workload, Consumer<BenchServer> afterJoining) {
    Tape.Player player = server.player();
    BenchServer game = new BenchServer(workload, newUnit, player);
    for (int frame = 0; frame < setUpFrames; frame++) {
      player.tick(game.server);
    }
    afterJoining.accept(game);
    return new Peer() {
      @Override
      public void setFields() {
        game.setFields();
      }

      @Override
      public void interest() {}

      @Override
      public long encode() {
        return player.tick(game.server);
      }

      @Override
      public void deliver() {}

      /** The tape checks every tick. */
      @Override
      public void verify() {}
    };
  }

  /** Returns a peer whose tick is that of the first client. */
  Peer clientAlone(Workload unused) {
    Tape.Player player = firstClient.player();
    NetClient client = BenchServer.connect(0, player);
    for (int frame = 0; frame < setUpFrames; frame++) {
      player.tick(client);
    }
    return new Peer() {
      @Override
      public void setFields() {}

      @Override
      public void interest() {}

      @Override
      public long encode() {
        return player.tick(client);
      }

      @Override
      public void deliver() {}

      @Override
      public void verify() {}
    };
  }
}
