package dev.replication.internal.state;

import dev.replication.internal.layout.RepField;
import dev.replication.internal.layout.SampleListener;
import dev.replication.internal.layout.value.ValueCodec;
import dev.replication.internal.layout.value.ValueException;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares one object's own fields with its shadow, and deals with those that cannot travel. */
final class FieldSampler implements SampleListener {
  private final World world;
  private @Nullable ObjectState object;
  private boolean first;
  private boolean changed;
  private boolean keptVersion;
  private final BitSet failedNow = new BitSet();

  FieldSampler(World world) {
    this.world = world;
  }

  /** Returns whether any field changed. */
  boolean sample(ObjectState sampled, Shadow shadow, boolean isFirst) {
    StateLayout layout = shadow.layout();
    boolean includePush = isFirst || sampled.pushMarked;
    if (!includePush && !layout.declared().hasPolledFields()) {
      return false;
    }
    // Most polled objects are unchanged, and this answers for them without a single write.
    if (!includePush
        && shadow.withoutValue == null
        && shadow.everSampled
        && !shadow.mayDifferFrom(sampled.object())) {
      return false;
    }
    sampled.pushMarked = false;
    object = sampled;
    first = isFirst;
    changed = false;
    failedNow.clear();
    layout
        .declared()
        .sample(
            sampled.object(),
            shadow.words,
            layout.firstDeclaredWord(),
            shadow.values,
            includePush,
            world.freezer(),
            this);
    if (shadow.withoutValue != null || !shadow.everSampled) {
      noteFieldsWithoutValue(sampled, shadow, includePush);
    }
    return changed;
  }

  /** Such a field is withheld, so that clients keep their constructor's value and not a null. */
  private void noteFieldsWithoutValue(ObjectState sampled, Shadow shadow, boolean includedPush) {
    BitSet lacking = shadow.withoutValue;
    shadow.everSampled = true;
    if (lacking == null) {
      if (!failedNow.isEmpty()) {
        shadow.withoutValue = (BitSet) failedNow.clone();
        sampled.fieldConditionsChanged = true;
      }
      return;
    }
    for (int i = lacking.nextSetBit(0); i >= 0; i = lacking.nextSetBit(i + 1)) {
      if (!failedNow.get(i) && (includedPush || !shadow.layout().declared().field(i).isPush())) {
        lacking.clear(i);
        sampled.fieldConditionsChanged = true;
      }
    }
    if (lacking.isEmpty()) {
      shadow.withoutValue = null;
    }
  }

  /** Returns whether an old value was kept since this was last asked. */
  boolean takeKeptVersion() {
    boolean kept = keptVersion;
    keptVersion = false;
    return kept;
  }

  /** Reports a push field that was written without {@code markDirty()}. */
  void checkPushFields(ObjectState checked) {
    Shadow shadow = checked.shadow();
    if (shadow == null || checked.pushMarked || !shadow.layout().declared().hasPushFields()) {
      return;
    }
    RepField field =
        shadow
            .layout()
            .declared()
            .firstUnmarkedChange(
                checked.object(),
                shadow.words,
                shadow.layout().firstDeclaredWord(),
                shadow.values,
                world.freezer());
    if (field != null) {
      object = checked;
      failed(
          field,
          new IllegalStateException(
              "this push field was written without markDirty(), so clients do not get it. Call markDirty() after the write."));
    }
  }

  @Override
  public void changed(RepField field, @Nullable Object previous) {
    ObjectState sampled = Objects.requireNonNull(object);
    Shadow shadow = Objects.requireNonNull(sampled.shadow());
    if (!field.isWord() && !acceptValue(sampled, shadow, field, previous)) {
      return;
    }
    changed = true;
    if (!first) {
      shadow.stamp(shadow.layout().fieldOf(field), world.tick());
    }
    if (shadow.failing != null) {
      shadow.failing.clear(field.index());
    }
  }

  @Override
  public void failed(RepField field, RuntimeException error) {
    ObjectState sampled = Objects.requireNonNull(object);
    Shadow shadow = Objects.requireNonNull(sampled.shadow());
    failedNow.set(field.index());
    if (shadow.failing == null) {
      shadow.failing = new BitSet();
    }
    if (!shadow.failing.get(field.index())) {
      shadow.failing.set(field.index());
      world.errors().report(sampled.object(), field.qualifiedName(), error);
    }
  }

  private boolean acceptValue(
      ObjectState sampled, Shadow shadow, RepField field, @Nullable Object previous) {
    ActorState actor = Objects.requireNonNull(sampled.root());
    ValueCodec codec = field.codec();
    int limit = world.limits().maxStateBytes();
    if (codec.weight(shadow.value(field)) > codec.weight(previous) && weight(actor) > limit) {
      shadow.values[field.slot()] = previous;
      failed(
          field,
          new ValueException(
              "it takes the actor's state past the limit of "
                  + limit
                  + " bytes. Split the data over several actors, or raise NetLimits.maxStateBytes."));
      return false;
    }
    if (!first && codec.supportsDelta() && actor.holders().count() > 0) {
      shadow.keepVersion(field, previous, world.tick(), actor.holders());
      keptVersion = true;
    }
    return true;
  }

  private static long weight(ActorState actor) {
    long weight = Objects.requireNonNull(actor.shadow()).weight();
    for (int i = 0; i < actor.allComponents().size(); i++) {
      Shadow shadow = actor.allComponents().get(i).shadow();
      weight += shadow == null ? 0 : shadow.weight();
    }
    return weight;
  }
}
