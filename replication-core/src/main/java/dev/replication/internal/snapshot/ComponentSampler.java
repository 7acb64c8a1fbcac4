package dev.replication.internal.snapshot;

import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.Touch;
import dev.replication.internal.world.World;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Keeps an actor's list of component rows in step with its components, and samples them.
 *
 * <p>A component that has ever had a call keeps its row through the flush that removes it, as a
 * <em>leaving</em> one. Its last calls can then still be sent with its last state.
 */
final class ComponentSampler {
  final List<ActorState> withLeaving = new ArrayList<>();

  private final World world;
  private final RowTables tables;
  private final FieldSampler fields;

  /** The components that are to be leaving ones at their actor's next sample. */
  private final IdentityHashMap<ActorState, List<ComponentState>> removed = new IdentityHashMap<>();

  ComponentSampler(World world, RowTables tables, FieldSampler fields) {
    this.world = world;
    this.tables = tables;
    this.fields = fields;
  }

  void removed(ActorState actor, ComponentState component) {
    if (component.wasCalled() && actor.replicates()) {
      removed.computeIfAbsent(actor, key -> new ArrayList<>()).add(component);
    }
  }

  void forget(ActorState actor) {
    removed.remove(actor);
  }

  /** Adds and removes rows, and returns whether it removed any. */
  boolean sampleRoster(ActorState actor, ActorRow row) {
    Set<ComponentState> present = Collections.newSetFromMap(new IdentityHashMap<>());
    List<ComponentState> wanted = new ArrayList<>(actor.allComponents());
    present.addAll(wanted);
    boolean anyRemoved = false;
    List<ComponentRow> kept = new ArrayList<>();
    for (ComponentRow part : row.components) {
      boolean gone = !present.contains(part.component());
      anyRemoved |= gone;
      if (gone && !part.component().wasCalled()) {
        drop(row, part);
      } else {
        kept.add(part);
      }
    }
    List<ComponentState> leaving = removed.remove(actor);
    if (leaving != null) {
      wanted.addAll(leaving);
      wanted.sort(Comparator.comparingLong(ComponentState::guid));
    }
    addRows(actor, row, wanted, kept);
    row.components = kept.toArray(ActorRow.NO_COMPONENTS);
    row.needsPacking = true;
    boolean anyLeaving = false;
    for (ComponentRow part : kept) {
      part.leaving = !present.contains(part.component());
      anyLeaving |= part.leaving;
    }
    if (anyLeaving) {
      withLeaving.add(actor);
    }

    if (anyRemoved || anyLeaving) {
      row.stamp(Cells.REMOVAL, world.tick());
      row.stamp(Cells.UNPREDICTABLE, world.tick());
      return true;
    }
    return false;
  }

  /** Returns whether any component changed. */
  boolean sample(ActorRow actor) {
    boolean changed = false;
    for (ComponentRow row : actor.components) {
      ComponentState component = row.component();
      boolean first = row.describedAt == 0;
      if (component.takeTouch(Touch.VISIBILITY) || first) {
        actor.stamp(Cells.DESCRIPTION, world.tick());
        actor.needsPacking = true;
        row.describedAt = world.tick();
        row.visible = component.replicates();
        row.condition = component.condition();
        row.group = component.group();
        component.touch(Touch.PUSH_FIELDS);
        changed = true;
      }
      changed |= row.visible && fields.sample(component, row);
    }
    return changed;
  }

  /** Drops the rows that stayed for the last flush's calls. */
  void dropLeaving(Snapshots snapshots) {
    for (int i = 0; i < withLeaving.size(); i++) {
      ActorRow row = snapshots.find(withLeaving.get(i));
      if (row != null) {
        List<ComponentRow> kept = new ArrayList<>();
        for (ComponentRow part : row.components) {
          if (part.leaving) {
            drop(row, part);
          } else {
            kept.add(part);
          }
        }
        row.components = kept.toArray(ActorRow.NO_COMPONENTS);
        snapshots.repack(withLeaving.get(i), row);
      }
    }
    withLeaving.clear();
  }

  private void addRows(
      ActorState actor, ActorRow row, List<ComponentState> wanted, List<ComponentRow> rows) {
    IdentityHashMap<ObjectState, ComponentRow> known = new IdentityHashMap<>();
    rows.forEach(part -> known.put(part.component(), part));
    for (ComponentState component : wanted) {
      RepLayout layout = component.layout();
      ComponentRow parent = known.get(component.parent());
      if (layout != null
          && !known.containsKey(component)
          && (parent != null || component.parent() == actor)) {
        component.setRowNumber(row.nextComponentNumber++);
        ComponentRow part =
            new ComponentRow(
                tables.of(layout), component, row, actor.index(), parent, world.tick());
        row.weight += (int) part.weight();
        known.put(component, part);
        rows.add(part);
      }
    }
  }

  private static void drop(ActorRow actor, ComponentRow part) {
    actor.weight -= (int) part.weight();
    part.table.remove(part.index);
  }
}
