package dev.replication.internal.interest;

import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.NetworkObjectList;
import dev.replication.internal.state.PollTable;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The actors that are polled in every flush: in a {@link PollTable} if they can be, else singly.
 */
final class Polling {
  private final IndexSet single = new IndexSet();
  private final IndexSet tabled = new IndexSet();

  /** By class id. */
  private @Nullable PollTable[] tables = new PollTable[0];

  /** By actor index. */
  private int[] rows = new int[0];

  /** Starts or stops polling an actor. It is polled singly until it has been compared. */
  void set(ActorState actor, boolean polled) {
    if (tabled.remove(actor.index())) {
      int row = rows[actor.index()];
      rows[tableOf(actor).remove(row)] = row;
    }
    single.set(actor.index(), polled);
  }

  /** Must follow every compare of an actor, as its row would go stale. */
  void compared(ActorState actor) {
    int index = actor.index();
    if (!single.contains(index) && !tabled.contains(index)) {
      return;
    }
    if (!PollTable.admits(actor)) {
      set(actor, true);
      return;
    }
    if (single.remove(index)) {
      if (index >= rows.length) {
        rows = Arrays.copyOf(rows, NetworkObjectList.capacityFor(index));
      }
      rows[index] = tableOf(actor).add(actor);
      tabled.add(index);
    }
    tableOf(actor).update(rows[index], actor);
  }

  /** Returns the least index from {@code from} on of an actor that is in no table, or -1. */
  int nextSingle(int from) {
    return single.next(from);
  }

  /** Passes on the index of each actor in a table whose fields may have changed. */
  void findSuspects(IntConsumer suspects) {
    for (PollTable table : tables) {
      if (table != null) {
        table.findSuspects(suspects);
      }
    }
  }

  private PollTable tableOf(ActorState actor) {
    RepLayout layout = Objects.requireNonNull(actor.layout());
    if (layout.classId() >= tables.length) {
      tables = Arrays.copyOf(tables, layout.classId() + 1);
    }
    PollTable table = tables[layout.classId()];
    if (table == null) {
      table = new PollTable(layout);
      tables[layout.classId()] = table;
    }
    return table;
  }
}
