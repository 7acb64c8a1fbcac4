package dev.replication.internal.snapshot;

import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.support.IndexSet;
import dev.replication.internal.world.World;
import org.jspecify.annotations.Nullable;

/** A table for each class that has been sampled. */
final class RowTables {
  private final World world;
  private final @Nullable RowTable[] byClass;

  RowTables(World world) {
    this.world = world;
    byClass = new RowTable[world.layouts().classCount()];
  }

  RowTable of(RepLayout layout) {
    RowTable table = byClass[layout.classId()];
    if (table == null) {
      table = new RowTable(world.stateLayout(layout));
      byClass[layout.classId()] = table;
    }
    return table;
  }

  void poll(IndexSet due) {
    for (RowTable table : byClass) {
      if (table != null) {
        table.poll(due);
      }
    }
  }
}
