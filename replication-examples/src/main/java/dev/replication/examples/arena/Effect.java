package dev.replication.examples.arena;

import dev.replication.Actor;
import dev.replication.Vec3;

/** A short flash. Each client spawns its own, and it never crosses the network. */
final class Effect extends Actor {
  private static final double LIFE_SECONDS = 0.4;

  enum Kind {
    TRACER,
    WOUND,
    BLAST
  }

  final Kind kind;
  final Actor source;
  final Team team;
  private final double bornAt;

  private Effect(Kind kind, Actor source, Team team) {
    this.kind = kind;
    this.source = source;
    this.team = team;
    bornAt = Arena.seconds(source.netDriver());
    setReplicates(false);
  }

  /** Does nothing on the server, where a multicast runs too. */
  static void show(Kind kind, Actor source, Team team, Vec3 at) {
    if (!source.hasAuthority()) {
      Effect effect = new Effect(kind, source, team);
      effect.setLocation(at);
      source.netDriver().spawn(effect);
    }
  }

  /** Returns how much of its life has passed, from 0 to 1. */
  double age() {
    double age = (Arena.seconds(netDriver()) - bornAt) / LIFE_SECONDS;
    return age < 0 ? 1 : Math.min(1, age); // A replay may seek to before its birth.
  }
}
