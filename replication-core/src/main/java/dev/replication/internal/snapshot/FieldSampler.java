package dev.replication.internal.snapshot;

import dev.replication.RepCondition;
import dev.replication.internal.layout.RepField;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.layout.SampleListener;
import dev.replication.internal.layout.value.ValueCodec;
import dev.replication.internal.layout.value.ValueException;
import dev.replication.internal.packet.Shared;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Holders;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.StateLayout;
import dev.replication.internal.world.Touch;
import dev.replication.internal.world.ValueVersion;
import dev.replication.internal.world.World;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares one object's own fields with its row, and deals with those that cannot travel. */
final class FieldSampler implements SampleListener {
  /** What has gone wrong in one row, by the index of the game's field. */
  static final class Failures {
    /** The fields whose failure has been reported. */
    final BitSet failing = new BitSet();

    /** Those that have failed in every sample, and are withheld so that clients keep their own. */
    final BitSet withoutValue = new BitSet();
  }

  final Shared.Ledger versions = new Shared.Ledger();

  private final World world;

  // The sample that is under way.
  private @Nullable ObjectState object;
  private @Nullable Row row;

  private boolean first;
  private boolean changed;
  private final BitSet failedNow = new BitSet();

  FieldSampler(World world) {
    this.world = world;
  }

  /** Returns whether any field or its condition changed. */
  boolean sample(ObjectState sampled, Row into) {
    RepLayout layout = into.layout().declared();
    boolean includesPush = sampled.takeTouch(Touch.PUSH_FIELDS) || !into.sampled;
    changed = false;
    if (includesPush
        || into.lacksValues()
        || (layout.hasPolledFields() && into.table.mayDiffer(into.index, sampled.object()))) {
      sampleFields(sampled, into, includesPush);
    }
    if (sampled.takeTouch(Touch.FIELD_CONDITIONS)) {
      adoptConditions(sampled, into);
    }
    return changed;
  }

  private void sampleFields(ObjectState sampled, Row into, boolean includesPush) {
    object = sampled;
    row = into;

    first = !into.sampled;
    into.sampled = true;
    failedNow.clear();
    RowTable table = into.table;
    table
        .layout
        .declared()
        .sampler(includesPush)
        .sample(
            sampled.object(),
            table.words,
            into.index * table.wordCount,
            into.values,
            world.freezer(),
            this);
    table.valuesSampled(into.index, into.values);
    if (into.failures != null) {
      noteFieldsWithoutValue(sampled, into, into.failures.withoutValue, includesPush);
    }
  }

  private void noteFieldsWithoutValue(
      ObjectState sampled, Row into, BitSet lacking, boolean includedPush) {
    int before = lacking.cardinality();
    if (first) {
      lacking.or(failedNow);
    }
    for (int i = lacking.nextSetBit(0); i >= 0; i = lacking.nextSetBit(i + 1)) {
      if (!failedNow.get(i) && (includedPush || !into.layout().declared().field(i).isPush())) {
        lacking.clear(i);
      }
    }
    if (lacking.cardinality() != before) {
      sampled.touch(Touch.FIELD_CONDITIONS);
      Objects.requireNonNull(sampled.root()).scheduleChanged();
    }
  }

  private void adoptConditions(ObjectState sampled, Row into) {
    StateLayout layout = into.layout();
    for (int field = 0; field < layout.fieldCount(); field++) {
      RepCondition condition;
      if (layout.isMovement(field) && sampled instanceof ActorState mover) {
        condition = mover.movementConditionInForce();
      } else if (into.failures != null
          && into.failures.withoutValue.get(layout.declared(field).index())) {
        condition = RepCondition.NEVER;
      } else {
        condition = sampled.fieldCondition(layout.name(field));
      }
      changed |= into.setCondition(field, condition, world.tick());
    }
  }

  @Override
  public void changed(RepField field, @Nullable Object previous) {
    Row into = Objects.requireNonNull(row);
    if (!field.isWord() && !acceptValue(into, field, previous)) {
      return;
    }
    changed = true;
    into.stamp(field, world.tick());
    if (into.failures != null) {
      into.failures.failing.clear(field.index());
    }
  }

  @Override
  public void failed(RepField field, RuntimeException error) {
    Row into = Objects.requireNonNull(row);
    failedNow.set(field.index());
    if (into.failures == null) {
      into.failures = new Failures();
    }
    if (!into.failures.failing.get(field.index())) {
      into.failures.failing.set(field.index());
      world.errors().report(Objects.requireNonNull(object).object(), field.qualifiedName(), error);
    }
  }

  private boolean acceptValue(Row into, RepField field, @Nullable Object previous) {
    ActorRow actor = into.actor();
    ValueCodec codec = field.codec();
    long growth = codec.weight(into.value(field)) - codec.weight(previous);
    int limit = world.limits().maxStateBytes();
    if (growth > 0 && actor.weight + growth > limit) {
      into.values[field.slot()] = previous;
      failed(
          field,
          new ValueException(
              "it takes the actor's state past the limit of "
                  + limit
                  + " bytes. Split the data over several actors, or raise NetLimits.maxStateBytes."));
      return false;
    }
    actor.weight += (int) growth;
    if (!first && codec.supportsDelta()) {
      offerVersion(into, field, previous);
    }
    return true;
  }

  /** Keeps the value that a field had until now, if a connection takes it as a base. */
  private void offerVersion(Row into, RepField field, @Nullable Object previous) {
    Holders holders = Objects.requireNonNull(Objects.requireNonNull(object).root()).holders();
    if (holders.count() == 0 || into.cellsAt == 0) {
      return;
    }
    int number = into.layout().fieldOf(field);
    ValueVersion version =
        new ValueVersion(
            versions,
            previous,
            field.codec().weight(previous),
            into.changedAt(number),
            world.tick());
    for (int i = 0; i < holders.count(); i++) {
      holders.connection(i).offer(holders.slot(i), version, into.condition(number));
    }
    if (version.isHeld()) {
      into.keep(field, version);
    }
  }
}
