package dev.replication.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Actor;
import dev.replication.NetClient;
import dev.replication.NetDriver;
import dev.replication.NetTypes;
import dev.replication.Replay;
import dev.replication.Worlds;
import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A client that plays a replay step by step, and what it was told. */
final class Spectator implements AutoCloseable {
  static final Duration FRAME = Duration.ofMillis(50);

  final Replay replay;
  final NetClient client;
  final List<String> errors = new ArrayList<>();

  Spectator(NetTypes types, Replay replay) {
    this(types, replay, new NetClient.Listener() {});
  }

  Spectator(NetTypes types, Replay replay, NetClient.Listener listener) {
    this.replay = replay;
    replay.setPaused(true);
    client =
        NetDriver.client(types)
            .listener(listener)
            .onError(error -> errors.add(error.getMessage()))
            .play(replay);
  }

  static TestWorld.Builder world(NetTypes types) {
    return Worlds.builder(types, LinkConditions.PERFECT).frame(FRAME);
  }

  void seek(int frame) {
    replay.seek(FRAME.multipliedBy(frame));
    client.tickFlush();
  }

  void play(int frames) {
    replay.advance(FRAME.multipliedBy(frames));
    client.tickFlush();
  }

  <A extends Actor> A only(Class<A> type) {
    assertThat(client.actors(type)).hasSize(1);
    return client.actors(type).get(0);
  }

  @Override
  public void close() {
    client.close();
  }
}
