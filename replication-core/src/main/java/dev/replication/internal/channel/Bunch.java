package dev.replication.internal.channel;

import dev.replication.internal.state.Relations;
import dev.replication.internal.state.StateLayout;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A decoded bunch. A packet's bunches are all decoded before any is applied. */
final class Bunch {
  /**
   * One field's new content: words for a number or vector, or else a frozen value.
   *
   * @param baseline for a value that takes deltas, the oldest tick that the server may still build
   *     on, or 0
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Change(int field, long @Nullable [] words, @Nullable Object value, long baseline) {}

  /** How to find or make a component. */
  record Description(
      long parentGuid, boolean isDefault, @Nullable String name, int ordinal, boolean visible) {}

  /** One component's share. */
  record Part(
      long guid,
      StateLayout layout,
      @Nullable Description description,
      List<Change> changes,
      List<Change> initial) {}

  /** Where in which of the client's levels an actor stands. */
  record Placement(int loadId, int index) {}

  final Replica replica;
  final long tick;

  /** The predicted fields, and last the bits of those that are withheld. */
  final long[] row;

  boolean predicted;
  List<Change> changes = List.of();
  List<Change> initial = List.of();
  List<Part> parts = List.of();
  @Nullable Placement placement;
  @Nullable View view;
  @Nullable Relations relations;
  @Nullable LongOpenHashSet roster;

  Bunch(Replica replica, long tick) {
    this.replica = replica;
    this.tick = tick;
    row = new long[replica.layout().columnCount() + 1];
  }
}
