package dev.replication.internal.smooth;

import dev.replication.Prediction;
import dev.replication.internal.layout.RepField;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.layout.value.Rounding;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.ObjectState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs the game's step. On both ends it sees quantized fields as they travel, and those that it
 * writes stay rounded, so that going back to the server's state loses nothing.
 */
final class Stepper<I> {
  private record Watched(Object target, RepField field, long exact, long rounded) {}

  private final ActorState actor;
  private final InputCodec<I> codec;
  private final Prediction.Step<I> step;
  private final List<Watched> watched = new ArrayList<>();
  private @Nullable Input current;

  Stepper(ActorState actor, InputCodec<I> codec, Prediction.Step<I> step) {
    this.actor = actor;
    this.codec = codec;
    this.step = step;
  }

  /** Returns the input of the step under way, or null. */
  @Nullable Input current() {
    return current;
  }

  /** Runs a step, and reports what it throws. */
  void run(Input input) {
    watched.clear();
    current = input;
    try (Rounding structs = new Rounding(actor.requireWorld().freezer())) {
      watch(actor, structs);
      for (ComponentState component : actor.allComponents()) {
        watch(component, structs);
      }
      step.run(codec.thaw(input), input.micros() / 1e6);
    } catch (Throwable error) {
      Lifecycle.report(actor, "the step of its Prediction", error);
    } finally {
      current = null;
    }
    for (Watched each : watched) {
      RepField field = each.field();
      boolean written = field.access().getRaw(each.target()) != each.rounded();
      long raw = written ? rounded(each.target(), field) : each.exact();
      field.access().setRaw(each.target(), raw);
    }
  }

  private void watch(ObjectState object, Rounding structs) {
    RepLayout layout = object.layout();
    for (int i = 0; layout != null && i < layout.fieldCount(); i++) {
      RepField field = layout.field(i);
      Object target = object.object();
      if (!field.isWord()) {
        structs.begin(field.codec(), field.access(), target);
      } else if (field.isQuantized()) {
        long rounded = rounded(target, field);
        watched.add(new Watched(target, field, field.access().getRaw(target), rounded));
        field.access().setRaw(target, rounded);
      }
    }
  }

  private long rounded(Object target, RepField field) {
    return field.roundedBits(target, actor.requireWorld().freezer());
  }
}
