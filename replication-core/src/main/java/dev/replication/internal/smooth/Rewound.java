package dev.replication.internal.smooth;

import dev.replication.internal.layout.RepField;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Bases;
import dev.replication.internal.world.Placement;
import dev.replication.internal.world.Pose;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Actors and numbers that stand for a moment as a player saw them, until this is closed. */
final class Rewound implements AutoCloseable {
  private record Moved(ActorState actor, Placement present, Placement past) {}

  private record Changed(NumberField number, long present, long past) {}

  private final List<Moved> moved = new ArrayList<>();
  private final List<Changed> changed = new ArrayList<>();

  /** Moves actors, each with its riders, to where a picture has them. */
  Rewound(Collection<ActorState> actors, Picture picture) {
    // A base carries its riders, so it goes first.
    List<ActorState> inOrder =
        actors.stream().sorted(Comparator.comparingInt(Rewound::depthOf)).toList();
    List<Pose> seen = inOrder.stream().map(picture::poseOf).toList();
    for (int i = 0; i < inOrder.size(); i++) {
      ActorState actor = inOrder.get(i);
      ActorState base = actor.base();
      Placement present = Placement.of(actor);
      Pose pose = base == null ? seen.get(i) : seen.get(i).within(base.movement().pose());
      new Placement(base, pose).applyTo(actor);
      moved.add(new Moved(actor, present, Placement.of(actor)));
    }
  }

  void set(NumberField number, double value) {
    RepField field = number.field();
    Object target = number.object().object();
    long present = field.access().getRaw(target);
    field.setNumber(target, value);
    changed.add(new Changed(number, present, field.access().getRaw(target)));
  }

  /**
   * Puts everything back.
   *
   * @throws IllegalStateException if the game wrote to the past, which is then undone
   */
  @Override
  public void close() {
    String written = null;
    for (Changed each : changed) {
      RepField field = each.number.field();
      Object target = each.number.object().object();
      written = field.access().getRaw(target) == each.past ? written : field.qualifiedName();
      field.access().setRaw(target, each.present);
    }
    for (Moved each : moved) {
      written = isIntact(each) ? written : "The pose of " + each.actor.className();
      putBack(each);
    }
    throwIfWritten(written);
  }

  private static boolean isIntact(Moved each) {
    return hasLostItsPlace(each) || Placement.of(each.actor).equals(each.past);
  }

  private static void putBack(Moved each) {
    ActorState base = each.present.base();
    if (base == null || !base.isEnded()) {
      each.present.applyTo(each.actor);
    } else {
      new Placement(null, each.present.inWorld()).applyTo(each.actor);
    }
  }

  /** Destroying an actor or its base is no write to its pose. */
  private static boolean hasLostItsPlace(Moved each) {
    ActorState base = each.present.base();
    return each.actor.isEnded() || (base != null && base.isEnded());
  }

  private static void throwIfWritten(@Nullable String written) {
    if (written != null) {
      throw new IllegalStateException(
          written
              + " was changed while it was rewound, and the change is lost. Change it afterwards.");
    }
  }

  private static int depthOf(ActorState actor) {
    int depth = 0;
    for (ActorState base = actor.base(); base != null && depth <= Bases.MAX_DEPTH; depth++) {
      base = base.base();
    }
    return depth;
  }
}
