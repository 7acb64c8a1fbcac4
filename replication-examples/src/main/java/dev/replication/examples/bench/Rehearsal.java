package dev.replication.examples.bench;

import dev.replication.NetDriver;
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
    Peer peer = playSetUp(new TapedPeer(player, game.server, game::setFields));
    afterJoining.accept(game);
    return peer;
  }

  /** Returns a peer whose tick is that of the first client. */
  Peer clientAlone(Workload unused) {
    Tape.Player player = firstClient.player();
    return playSetUp(new TapedPeer(player, BenchServer.connect(0, player), () -> {}));
  }

  private Peer playSetUp(Peer peer) {
    for (int frame = 0; frame < setUpFrames; frame++) {
      peer.encode();
    }
    return peer;
  }

  private record TapedPeer(Tape.Player player, NetDriver driver, Runnable game) implements Peer {
    @Override
    public void setFields() {
      game.run();
    }

    @Override
    public void interest() {}

    @Override
    public long encode() {
      return player.tick(driver);
    }

    @Override
    public void deliver() {}

    /** The tape checks every tick. */
    @Override
    public void verify() {}
  }
}
