package dev.replication.examples.bench;

import dev.replication.ActorComponent;
import dev.replication.NetDormancy;
import dev.replication.NetTypes;
import dev.replication.Pawn;
import dev.replication.Replicated;
import java.util.List;

/** The benchmark's actors, as an ordinary game would write them. */
abstract sealed class Unit extends Pawn {
  static final NetTypes TYPES = NetTypes.of(Soldier.class, Vitals.class, Slider.class, Prop.class);

  /** Returns the replicated fields, to compare a replica with its original. */
  abstract List<Object> fields();

  /** A character, whose fields the library polls. */
  static final class Soldier extends Unit {
    @Replicated String name = "";
    @Replicated byte team;
    final Vitals vitals = addComponent(new Vitals());

    @Override
    List<Object> fields() {
      return List.of(name, team, vitals.health, vitals.stamina);
    }
  }

  static final class Vitals extends ActorComponent {
    @Replicated byte health;
    @Replicated byte stamina;
  }

  /** An actor with push fields. */
  static final class Slider extends Unit {
    @Replicated(push = true)
    String name = "";

    @Replicated(push = true)
    int team;

    @Replicated(push = true)
    int health;

    @Replicated(push = true)
    byte heading;

    @Override
    List<Object> fields() {
      return List.of(name, team, health, heading);
    }
  }

  /** A dormant actor, with a slider's fields. */
  static final class Prop extends Unit {
    @Replicated String name = "";
    @Replicated int team;
    @Replicated int health;
    @Replicated byte heading;

    Prop() {
      setDormancy(NetDormancy.DORMANT_ALL);
    }

    @Override
    List<Object> fields() {
      return List.of(name, team, health, heading);
    }
  }
}
