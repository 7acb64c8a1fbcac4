package dev.replication.internal.snapshot;

import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.packet.Shared;
import dev.replication.internal.support.IndexSet;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.Holders;
import dev.replication.internal.world.Hook;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.NetObjectAccess;
import dev.replication.internal.world.NetworkObjectList;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.Relations;
import dev.replication.internal.world.Touch;
import dev.replication.internal.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rows of all actors, and the frame that is being taken of them.
 *
 * <p>A frame is open from {@link #beginFrame} until {@link #seal}. While it is open, the game's
 * hooks run and actors are sampled, some more than once. Bunches are encoded only after the seal,
 * so every bunch of one tick shows the same state, and none has to be taken back.
 */
public final class Snapshots {
  private final World world;
  private final RowTables tables;
  private final FrameLog log;
  private final FieldSampler fields;
  private final MovementSampler movement;
  private final ComponentSampler components;
  private @Nullable ActorRow[] rows = new ActorRow[0];

  /** Each row's cells again, so that moving and encoding need not visit the row. */
  private long[] @Nullable [] cells = new long[0][];

  /** The actors whose rows the tables poll. */
  private final IndexSet probed = new IndexSet();

  private final List<ComponentState> changedInFrame = new ArrayList<>();
  private long timeMicros;
  private boolean sealed = true;

  /** Makes the rows of a server's world. */
  public Snapshots(World world) {
    this.world = world;
    tables = new RowTables(world);
    log = new FrameLog(world.limits().maxServerBytes() / 4);
    fields = new FieldSampler(world);
    movement = new MovementSampler(world, log);
    components = new ComponentSampler(world, tables, fields);
  }

  /** Opens the next tick's frame, at a time since the server started. */
  public void beginFrame(long timeNanos) {
    world.advanceTick();
    timeMicros = Math.max(timeMicros, timeNanos / 1_000);
    sealed = false;
    log.beginFrame(world.tick(), timeMicros);
    components.dropLeaving(this);
  }

  /** Ends the sampling of this frame. */
  public void seal() {
    withholdUnsampled();
    movement.forgetStaleRates(this);
    sealed = true;
  }

  /** Returns whether bunches may be encoded. */
  public boolean isSealed() {
    return sealed;
  }

  /** Returns the frame's time since the server started. */
  public long timeMicros() {
    return timeMicros;
  }

  /** Returns the states that were sent lately. */
  public FrameLog log() {
    return log;
  }

  /** Returns the memory of the old values that connections hold. */
  public Shared.Ledger versions() {
    return fields.versions;
  }

  /** Returns the row of an actor that has been sampled, as every held one has. */
  public ActorRow at(int actorIndex) {
    return Objects.requireNonNull(rows[actorIndex]);
  }

  /** Returns an actor's row, or null before its first sample. */
  public @Nullable ActorRow find(ActorState actor) {
    return actor.index() >= 0 && actor.index() < rows.length ? rows[actor.index()] : null;
  }

  /** Returns whether an actor may have changed in this frame. */
  public boolean mayHaveChanged(ActorState actor) {
    ActorRow row = find(actor);
    return row == null || row.cells == null || row.lastChangedAt() == world.tick();
  }

  /** Returns the row of an actor or a component, or null before its first sample. */
  public @Nullable Row rowOf(ObjectState object) {
    ActorState actor = object.root();
    ActorRow row = actor == null ? null : find(actor);
    return row != null && object instanceof ComponentState component ? row.find(component) : row;
  }

  /** Returns whether a connection that holds an object's actor gets the object itself. */
  public boolean isVisibleTo(ObjectState object, Connection connection, int conditions) {
    return object instanceof ActorState
        || (rowOf(object) instanceof ComponentRow row && row.isVisibleTo(connection, conditions));
  }

  /** Notes that a component has been removed from an actor that lives on. */
  public void componentRemoved(ActorState actor, ComponentState component) {
    components.removed(actor, component);
  }

  /**
   * Notes that who may see a component has changed. If no sample follows, this frame withholds it.
   */
  public void visibilityChanged(ComponentState component) {
    if (!sealed) {
      changedInFrame.add(component);
    }
  }

  /** Returns the actors that have a {@linkplain ComponentRow#isLeaving leaving} component. */
  public List<ActorState> withLeavingComponents() {
    return components.withLeaving;
  }

  /** Frees the rows of an ended actor, while it still has its index. */
  void remove(ActorState actor) {
    ActorRow row = find(actor);
    probed.remove(actor.index());
    movement.forget(actor.index());
    components.forget(actor);
    if (row != null) {
      rows[actor.index()] = null;
      cells[actor.index()] = null;
      row.table.remove(row.index);
      for (ComponentRow component : row.components) {
        component.table.remove(component.index);
      }
    }
  }

  /** Says whether {@link #poll} looks at an actor and its components. */
  void setProbed(ActorState actor, boolean on) {
    probed.set(actor.index(), on);
    ActorRow row = find(actor);
    if (row != null) {
      row.table.setPolled(row.index, on);
      for (ComponentRow part : row.components) {
        part.table.setPolled(part.index, on && part.component().replicates() && !part.leaving);
      }
    }
  }

  /** Adds to {@code due} each probed actor whose plain fields may have changed. */
  void poll(IndexSet due) {
    tables.poll(due);
  }

  /** Samples an actor and its components after their hooks, and returns whether any changed. */
  boolean sample(ActorState actor) {
    assert !sealed;
    RepLayout layout = actor.layout();
    if (layout == null || !actor.replicates()) {
      return false;
    }
    runHooks(actor);
    ActorRow row = find(actor);
    boolean first = row == null;
    if (row == null) {
      row = add(actor, layout);
    }
    row.sampledAt = world.tick();
    boolean changed = fields.sample(actor, row) || first;
    if (actor.takeTouch(Touch.RELATIONS) || first) {
      changed |= sampleRelations(actor, row);
    }
    if (actor.takeTouch(Touch.ROSTER) || first) {
      changed |= components.sampleRoster(actor, row);
      setProbed(actor, probed.contains(actor.index()));
    }
    changed |= components.sample(row);
    if (row.needsPacking) {
      repack(actor, row);
    }
    if (changed) {
      row.stamp(Cells.CHANGED, world.tick());
    }
    return sampleMovement(actor) || changed;
  }

  /** Samples an actor's movement alone, and returns whether that changed. */
  boolean sampleMovement(ActorState actor) {
    assert !sealed;
    if (!actor.takeTouch(Touch.MOVEMENT)) {
      return false;
    }
    long[] held = actor.index() < cells.length ? cells[actor.index()] : null;
    if (held == null) {
      return true;
    }
    boolean changed = movement.sample(actor, held);
    if (changed) {
      held[Cells.CHANGED] = world.tick();
    }
    return changed;
  }

  /** Gives a sampled actor its {@link Cells}, as somebody is about to hold it. */
  void prepareForHolder(ActorState actor) {
    ActorRow row = find(actor);
    if (row != null && row.cells == null) {
      long[] packed = Cells.pack(row);
      row.cells = packed;
      cells[actor.index()] = packed;
      packed[Cells.CHANGED] = world.tick();
      movement.start(actor, packed);
    }
  }

  long[] cellsAt(int actorIndex) {
    return Objects.requireNonNull(cells[actorIndex]);
  }

  void repack(ActorState actor, ActorRow row) {
    row.needsPacking = false;
    if (row.cells != null) {
      row.cells = Cells.pack(row);
      cells[actor.index()] = row.cells;
    }
  }

  private void withholdUnsampled() {
    for (int i = 0; i < changedInFrame.size(); i++) {
      ComponentState component = changedInFrame.get(i);
      if (component.isTouched(Touch.VISIBILITY)
          && rowOf(component) instanceof ComponentRow row
          && row.visible) {
        row.visible = false;
        repack(Objects.requireNonNull(component.root()), row.actor());
      }
    }
    changedInFrame.clear();
  }

  private ActorRow add(ActorState actor, RepLayout layout) {
    if (actor.index() >= rows.length) {
      rows = Arrays.copyOf(rows, NetworkObjectList.capacityFor(actor.index()));
      cells = Arrays.copyOf(cells, rows.length);
    }
    ActorRow row = new ActorRow(tables.of(layout), actor);
    row.weight = (int) row.weight();
    rows[actor.index()] = row;
    return row;
  }

  @SuppressWarnings("ReferenceEquality") // Relations.of returns the old ones if they are equal.
  private boolean sampleRelations(ActorState actor, ActorRow row) {
    actor.topOwner(); // Looking is what has the actor told of the next change of its owners.
    Holders holders = actor.holders();
    for (int i = 0; i < holders.count(); i++) {
      holders.connection(i).refreshConditions(holders.slot(i));
    }
    Relations relations = Relations.of(actor, row.relations);
    if (relations == row.relations) {
      return false;
    }
    row.relations = relations;
    row.stamp(Cells.RELATIONS, world.tick());
    return true;
  }

  private static void runHooks(ActorState actor) {
    runHook(actor);
    if (actor.hasComponentHooks()) {
      actor.allComponents().forEach(Snapshots::runHook);
    }
  }

  private static void runHook(ObjectState object) {
    if (object.overrides(Hook.PRE_REPLICATION) && object.replicates() && !object.isEnded()) {
      try {
        NetObjectAccess.BRIDGE.preReplication(object.object());
      } catch (Throwable error) {
        Lifecycle.report(object, "preReplication", error);
      }
    }
  }
}
