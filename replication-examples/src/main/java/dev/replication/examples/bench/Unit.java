package dev.replication.examples.bench;

import dev.replication.NetTypes;
import dev.replication.Pawn;
import dev.replication.Replicated;

/** The benchmark's pawn, as an ordinary game would write it, in a polled and a push form. */
abstract sealed class Unit extends Pawn {
  static final NetTypes TYPES = NetTypes.of(Polled.class, Pushed.class);

  /** The replicated fields, for comparing a replica with the workload. */
  record Fields(String name, int team, int health, int yaw) {
    static Fields of(Workload workload, int id) {
      return new Fields(
          Workload.name(id), workload.team[id], workload.health[id], workload.yaw[id]);
    }
  }

  abstract void set(Fields fields);

  abstract Fields fields();

  abstract void setHealth(int health);

  abstract void setYaw(int yaw);

  static final class Polled extends Unit {
    @Replicated String name = "";
    @Replicated int team;
    @Replicated int health;
    @Replicated byte yaw;

    @Override
    void set(Fields fields) {
      name = fields.name();
      team = fields.team();
      setHealth(fields.health());
      setYaw(fields.yaw());
    }

    @Override
    Fields fields() {
      return new Fields(name, team, health, yaw & 0xff);
    }

    @Override
    void setHealth(int health) {
      this.health = health;
    }

    @Override
    void setYaw(int yaw) {
      this.yaw = (byte) yaw;
    }
  }

  static final class Pushed extends Unit {
    @Replicated(push = true)
    String name = "";

    @Replicated(push = true)
    int team;

    @Replicated(push = true)
    int health;

    @Replicated(push = true)
    byte yaw;

    @Override
    void set(Fields fields) {
      name = fields.name();
      team = fields.team();
      setHealth(fields.health());
      setYaw(fields.yaw());
    }

    @Override
    Fields fields() {
      return new Fields(name, team, health, yaw & 0xff);
    }

    @Override
    void setHealth(int health) {
      this.health = health;
      markDirty();
    }

    @Override
    void setYaw(int yaw) {
      this.yaw = (byte) yaw;
      markDirty();
    }
  }
}
