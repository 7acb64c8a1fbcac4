package dev.replication.internal.snapshot;

import dev.replication.internal.layout.RepField;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.Touch;
import dev.replication.internal.world.World;
import java.util.HashSet;
import java.util.Set;

/**
 * Finds the writes to push fields that no {@code markDirty()} followed. It goes round the awake
 * actors a few at a time, so that push fields stay nearly free, and has each such write sent.
 */
final class PushSweep {
  /** A small world is not swept more often than this. */
  private static final long ROUND_MICROS = 1_000_000;

  /** A flush may compare about this many bytes. A larger actor is paid off in later flushes. */
  private static final int BYTES_PER_FLUSH = 16 * 1_024;

  /** What a visit costs by itself, in the same unit. */
  private static final int BYTES_PER_VISIT = 192;

  private final World world;
  private final Snapshots snapshots;
  private final Set<RepField> reported = new HashSet<>();
  private int nextIndex;
  private long credit;
  private long roundStartedMicros;

  PushSweep(World world, Snapshots snapshots) {
    this.world = world;
    this.snapshots = snapshots;
  }

  /** Checks the next few actors. */
  void advance() {
    if (nextIndex >= world.objects().indexLimit()) {
      if (snapshots.timeMicros() - roundStartedMicros < ROUND_MICROS) {
        return;
      }
      roundStartedMicros = snapshots.timeMicros();
      nextIndex = 0;
    }
    credit = Math.min(0, credit) + BYTES_PER_FLUSH;
    for (; credit > 0 && nextIndex < world.objects().indexLimit(); nextIndex++) {
      credit -= BYTES_PER_VISIT + check(nextIndex);
    }
  }

  /** Checks every actor. */
  void checkAll() {
    for (int index = 0; index < world.objects().indexLimit(); index++) {
      check(index);
    }
  }

  /** Returns about how many bytes it compared. */
  private int check(int index) {
    ActorState actor = world.objects().findAt(index);
    // A dormant actor's writes wait for its flush, marked or not.
    ActorRow row =
        actor != null && actor.replicates() && actor.settings().isAwake() && !actor.isEnded()
            ? snapshots.find(actor)
            : null;
    if (actor == null || row == null) {
      return 0;
    }
    boolean compared = check(actor, row);
    for (ComponentRow part : row.components) {
      compared |= part.component().replicates() && check(part.component(), part);
    }
    return compared ? row.weight : 0;
  }

  private boolean check(ObjectState object, Row row) {
    RepLayout layout = row.layout().declared();
    if (!layout.hasPushFields() || object.isTouched(Touch.PUSH_FIELDS) || object.isEnded()) {
      return false;
    }
    RepField field =
        layout.firstUnmarkedChange(
            object.object(),
            row.table.words,
            row.index * row.table.wordCount,
            row.values,
            world.freezer());
    // A field that was refused differs from its row too, and has had its own report.
    if (field != null && (row.failures == null || !row.failures.failing.get(field.index()))) {
      object.markDirty();
      if (reported.add(field)) {
        world
            .errors()
            .report(
                object.object(),
                field.qualifiedName(),
                new IllegalStateException(
                    "this push field was written without markDirty(), so clients get it late."
                        + " Call markDirty() after the write."));
      }
    }
    return true;
  }
}
