package dev.replication.internal.channel;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.state.ActorShadow;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.Audience;
import dev.replication.internal.state.Level;
import dev.replication.internal.state.Relations;
import dev.replication.internal.state.StateHistory;
import dev.replication.internal.state.StateLayout;
import dev.replication.internal.state.Trails;
import dev.replication.internal.state.World;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes what one connection lacks of one actor.
 *
 * <pre>
 * AS_PREDICTED
 * STEERED    correction of the location
 * CORRECTED  fields; extras
 * HELD       0 | 1 correction of the location
 * CHANGED    fields; extras
 * SPAWN      class id; varUnsigned(guid); 0 | 1 varUnsigned(load id), varUnsigned(place in level);
 *            fields; 0 | 1 initial fields; extras
 * extras     0 | 1 (0 | 1 view) (0 | 1 relations) (0 | 1 components)
 * </pre>
 */
final class BunchWriter {
  private final World world;
  private final Changelist changes;
  private final Extrapolation line = new Extrapolation();
  private final ComponentWriter components;
  private final BitWriter componentBits = new BitWriter();
  private final Detours detours;
  private long olderTickUsed;

  BunchWriter(World world, Detours detours) {
    this.detours = detours;
    this.world = world;
    changes = new Changelist(world.costs());
    components = new ComponentWriter(world);
  }

  /** Returns the older baseline of the last bunch written, or 0 if it predicted nothing. */
  long olderTickUsed() {
    return olderTickUsed;
  }

  /**
   * Writes a bunch, or nothing if the connection lacks nothing.
   *
   * @param olderTick an acknowledged state no newer than the baseline, or 0 to forbid prediction
   */
  void write(
      BitWriter out, ActorState actor, long key, Audience audience, long baseline, long olderTick) {
    int conditions = BunchKey.conditions(key);
    int unsettled = BunchKey.unsettled(key);
    ActorShadow shadow = Objects.requireNonNull(actor.shadow());
    olderTickUsed = 0;
    boolean hasComponents = prepareComponents(actor, key, audience, baseline);
    if (baseline == 0) {
      changes.pickChanged(shadow, conditions, unsettled, 0);
      writeSpawn(out, actor, conditions, audience, shadow, hasComponents);
      return;
    }
    boolean hasView = unsettled != 0 || shadow.conditionsResetAt() > baseline;
    boolean hasRelations = shadow.relationsChangedAt() > baseline;
    boolean hasExtras = hasView || hasRelations || hasComponents;
    if (!hasExtras && !Changelist.hasNews(shadow, 0, conditions, baseline)) {
      return;
    }
    boolean predicted = olderTick > 0 && !hasView && drawLine(shadow, baseline, olderTick);
    if (predicted) {
      changes.pickMispredicted(shadow, conditions, line, olderTickUsed, baseline);
    } else {
      changes.pickChanged(shadow, conditions, unsettled, baseline);
    }
    int bunchStart = out.bitLength();
    if (predicted && !hasExtras && changes.isEmpty()) {
      BunchKind.AS_PREDICTED.write(out);
    } else if (predicted && !hasExtras && changes.isOnly(StateLayout.LOCATION)) {
      BunchKind.STEERED.write(out);
      steer(out, shadow);
    } else if (predicted
        && !hasExtras
        && !Changelist.hasNews(shadow, StateLayout.LOCATION + 1, conditions, baseline)) {
      BunchKind.HELD.write(out);
      out.writeBit(changes.startsWith(StateLayout.LOCATION));
      if (changes.startsWith(StateLayout.LOCATION)) {
        steer(out, shadow);
      }
    } else {
      (predicted ? BunchKind.CORRECTED : BunchKind.CHANGED).write(out);
      changes.write(out, shadow, world.tick(), predicted ? line : null);
      writeExtras(
          out,
          hasView ? View.of(shadow, conditions) : null,
          hasRelations ? shadow.relations() : null,
          hasComponents);
    }
    if (predicted && !hasExtras && world.courses().isPredictable(actor.index())) {
      keepDetour(out, bunchStart, actor, key, shadow);
    }
  }

  private void steer(BitWriter out, ActorShadow shadow) {
    int start = out.bitLength();
    line.writeCorrection(out, shadow.layout(), StateLayout.LOCATION, shadow.words());
    world.costs().fieldEncoded(shadow.layout(), StateLayout.LOCATION, out.bitLength() - start);
  }

  /** Keeps a bunch from which later ones follow, if later baselines will predict the same. */
  private void keepDetour(
      BitWriter out, int start, ActorState actor, long key, ActorShadow shadow) {
    long lastBaseline =
        Math.min(lastAlikeBaseline(actor, shadow), changes.lastEquivalentBaseline(shadow));
    if (line.olderTick() < line.newerTick()
        && line.newerTick() < lastBaseline
        && !shadow.hasGroupedComponents()) {
      detours.keep(actor, key, line, lastBaseline, out, start);
    }
  }

  /** Returns up to which baseline the line stays the same, but for a location that a trail has. */
  private long lastAlikeBaseline(ActorState actor, ActorShadow shadow) {
    if (world.courses().trails().of(actor.index()) == Trails.NONE) {
      return Objects.requireNonNull(shadow.history()).endOfRunAt(line.olderTick());
    }
    return shadow.otherColumnsChangedAt() <= line.olderTick() ? Long.MAX_VALUE : 0;
  }

  private boolean prepareComponents(ActorState actor, long key, Audience audience, long baseline) {
    if (actor.allComponents().isEmpty() && !ComponentWriter.rosterChanged(actor, baseline)) {
      return false;
    }
    componentBits.resetAndShrinkTo(1 << 16);
    return components.write(componentBits, actor, key, audience, baseline);
  }

  /** Finds the states to predict from. With only the baseline left, the line is flat. */
  private boolean drawLine(ActorShadow shadow, long baseline, long olderTick) {
    StateHistory history = shadow.history();
    long oldestUsable =
        Math.max(world.tick() - StateHistory.WINDOW_TICKS + 1, shadow.conditionsResetAt());
    if (history == null || baseline < oldestUsable) {
      return false;
    }
    boolean sloped =
        olderTick >= oldestUsable && line.draw(history, olderTick, baseline, world.tick(), false);
    if (!sloped && !line.draw(history, baseline, baseline, world.tick(), false)) {
      return false;
    }
    olderTickUsed = sloped ? olderTick : baseline;
    return true;
  }

  private void writeSpawn(
      BitWriter out,
      ActorState actor,
      int conditions,
      Audience audience,
      ActorShadow shadow,
      boolean hasComponents) {
    BunchKind.SPAWN.write(out);
    out.writeBits(
        shadow.layout().declared().classId(), BitWriter.bitsFor(world.layouts().classCount()));
    out.writeVarUnsigned(actor.guid());
    Level level = actor.level();
    out.writeBit(level != null);
    if (level != null) {
      out.writeVarUnsigned(audience.loadId(level));
      out.writeVarUnsigned(actor.guid() - level.firstGuid());
    }
    changes.write(out, shadow, world.tick(), null);
    changes.pickInitial(shadow, conditions, conditions);
    out.writeBit(!changes.isEmpty());
    if (!changes.isEmpty()) {
      changes.write(out, shadow, world.tick(), null);
    }
    View view = View.of(shadow, conditions);
    writeExtras(
        out,
        view.equals(View.ONLOOKER) ? null : view,
        shadow.relations() == Relations.NONE ? null : shadow.relations(),
        hasComponents);
  }

  private void writeExtras(
      BitWriter out, @Nullable View view, @Nullable Relations relations, boolean hasComponents) {
    boolean any = view != null || relations != null || hasComponents;
    out.writeBit(any);
    if (!any) {
      return;
    }
    out.writeBit(view != null);
    if (view != null) {
      view.write(out);
    }
    out.writeBit(relations != null);
    if (relations != null) {
      relations.write(out);
    }
    out.writeBit(hasComponents);
    if (hasComponents) {
      out.append(componentBits);
    }
  }
}
