package dev.replication.internal.snapshot;

import dev.replication.RepCondition;
import dev.replication.internal.world.Conditions;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.StateLayout;
import dev.replication.internal.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * What every update needs of a held actor and its components, packed into one array, and a cursor
 * that reads it one object at a time.
 *
 * <p>A busy server encodes thousands of actors in a flush, in no useful order, and following
 * references from each to its rows and their stamps would cost more than the encoding does. The
 * array is one fetch. The {@link Row}s have the rest, and are visited only when a stamp here says
 * that they have news.
 *
 * <pre>
 * cells  = the actor's stamps, the columns of all objects, then for each object:
 * object = header, when any field changed, and for each field its stamp above its condition
 * header = component's number (32 bits), class (16), leaving, grouped, conditions it needs (14)
 * </pre>
 */
public final class Cells {
  static final int CHANGED = 0;
  static final int RELATIONS = 1;
  static final int REMOVAL = 2;
  static final int DESCRIPTION = 3;
  static final int RATE = 4;
  static final int UNPREDICTABLE = 5;
  static final int LOGGED_AT = 6;
  static final int COLUMN_COUNT = 7;

  /** Where the columns start. */
  public static final int COLUMNS = 8;

  private static final int HEADER = 0;
  private static final int ANY_FIELD = 1;
  private static final int FIELDS = 2;

  private static final int CONDITION_BITS = 4;
  private static final int CONDITION_MASK = (1 << CONDITION_BITS) - 1;
  private static final int GROUPED = 1 << 14;
  private static final int LEAVING = 1 << 15;

  private final Snapshots snapshots;
  private final StateLayout[] layouts;
  private long[] cells = {};
  private int actorIndex;

  // The object that the cursor is at. The actor is -1, and its components count from 0.
  private int place;
  private int at;
  private int column;
  private StateLayout layout;

  /** Makes a cursor, which is of no use before {@link #moveTo}. */
  public Cells(World world, Snapshots snapshots) {
    this.snapshots = snapshots;
    layouts = new StateLayout[world.layouts().classCount()];
    Arrays.setAll(
        layouts, id -> world.stateLayout(Objects.requireNonNull(world.layouts().byId(id))));
    layout = layouts[0];
  }

  /** Packs an actor's rows anew, and carries over what its present cells have. */
  static long[] pack(ActorRow actor) {
    List<Row> rows = new ArrayList<>(List.of(actor.components));
    rows.add(0, actor);
    int columns = 0;
    int length = COLUMNS;
    for (Row row : rows) {
      columns += row.isLeaving() ? 0 : row.layout().columnCount();
      length += FIELDS + row.layout().fieldCount();
    }
    long[] old = actor.cells;
    long[] cells = new long[length + columns];
    if (old != null) {
      System.arraycopy(old, 0, cells, 0, COLUMNS + StateLayout.RATE_COLUMN + StateLayout.AXES);
    }
    cells[LOGGED_AT] = FrameLog.NOWHERE;
    cells[COLUMN_COUNT] = columns;
    int column = COLUMNS;
    int at = COLUMNS + columns;
    for (Row row : rows) {
      int fields = row.layout().fieldCount();
      if (old != null && row.cellsAt > 0) {
        System.arraycopy(old, row.cellsAt, cells, at, FIELDS + fields);
      }
      cells[at + HEADER] = headerOf(row);
      for (int field = 0; field < fields; field++) {
        cells[at + FIELDS + field] &= ~CONDITION_MASK;
        cells[at + FIELDS + field] |= row.condition(field).ordinal();
      }
      row.cellsAt = at;
      row.columnsAt = column;
      at += FIELDS + fields;
      if (!row.isLeaving()) {
        row.copyColumns(cells);
        column += row.layout().columnCount();
      }
    }
    return cells;
  }

  /** Returns where the actor's own object starts. */
  static int actorAt(long[] cells) {
    return COLUMNS + (int) cells[COLUMN_COUNT];
  }

  /** Returns when a field last changed, of the object that starts at {@code at}. */
  static long changedAt(long[] cells, int at, int field) {
    return cells[at + FIELDS + field] >>> CONDITION_BITS;
  }

  static void stamp(long[] cells, int at, int field, long tick) {
    cells[at + FIELDS + field] =
        tick << CONDITION_BITS | (cells[at + FIELDS + field] & CONDITION_MASK);
  }

  /** Notes a change of one of the game's fields, or of its condition. */
  static void stampAnyField(long[] cells, int at, long tick) {
    cells[at + ANY_FIELD] = tick;
  }

  private static long headerOf(Row row) {
    long header = (long) row.layout().declared().classId() << 16;
    if (row instanceof ComponentRow component) {
      header |= (long) component.number() << 32 | (component.leaving ? LEAVING : 0);
      for (ComponentRow above = component; above != null; above = above.parent()) {
        header |= Conditions.bit(above.visible ? above.condition : RepCondition.NEVER);
        header |= above.group == null ? 0 : GROUPED;
      }
    }
    return header;
  }

  /** Moves to a held actor. */
  public void moveTo(int index) {
    actorIndex = index;
    cells = snapshots.cellsAt(index);
    place = -1;
    column = 0;
    enter(actorAt(cells));
  }

  /** Moves to the actor's next component, or returns false if there is none. */
  public boolean nextComponent() {
    int next = at + FIELDS + layout.fieldCount();
    if (next == cells.length) {
      return false;
    }
    place++;
    column += isLeaving() ? 0 : layout.columnCount();
    enter(next);
    return true;
  }

  /** Returns the array, for reading its {@link #COLUMNS}. */
  public long[] array() {
    return cells;
  }

  /** Returns when the actor's relations last changed. */
  public long relationsChangedAt() {
    return cells[RELATIONS];
  }

  /** Returns when the actor last lost a component. */
  public long componentRemovedAt() {
    return cells[REMOVAL];
  }

  /** Returns when the actor last got a component, or changed who may see one. */
  public long componentDescribedAt() {
    return cells[DESCRIPTION];
  }

  /** Returns when the actor's hidden rate last changed. */
  public long rateChangedAt() {
    return cells[RATE];
  }

  /**
   * Returns the oldest tick that can be predicted from. Before it a condition was another, the log
   * had other components, or a number was too large.
   */
  public long predictableSince() {
    return cells[UNPREDICTABLE];
  }

  /** Returns the actor's row. */
  public ActorRow actorRow() {
    return snapshots.at(actorIndex);
  }

  /** Returns this object's row. */
  public Row row() {
    return place < 0 ? actorRow() : componentRow();
  }

  /** Returns this component's row. */
  public ComponentRow componentRow() {
    return actorRow().components[place];
  }

  /** Returns this object's fields. */
  public StateLayout layout() {
    return layout;
  }

  /** Returns how many columns precede this object's. */
  public int firstColumn() {
    return column;
  }

  /** Returns this component's {@linkplain ComponentRow#number number}. */
  public int number() {
    return (int) (cells[at + HEADER] >>> 32);
  }

  /** Returns whether this component is {@linkplain ComponentRow#isLeaving leaving}. */
  public boolean isLeaving() {
    return (cells[at + HEADER] & LEAVING) != 0;
  }

  /** Returns whether this component, or one above it, is in a group. */
  public boolean isGrouped() {
    return (cells[at + HEADER] & GROUPED) != 0;
  }

  /** Returns whether a connection, for which {@code conditions} hold, gets this component. */
  public boolean isVisibleTo(Connection connection, int conditions) {
    return isGrouped()
        ? componentRow().isVisibleTo(connection, conditions)
        : (cells[at + HEADER] & (GROUPED - 1) & ~conditions) == 0;
  }

  /**
   * Returns when any of the game's fields of this object, or the condition of one, last changed.
   */
  public long fieldsChangedAt() {
    return cells[at + ANY_FIELD];
  }

  /** Returns when a field last changed. */
  public long changedAt(int field) {
    return changedAt(cells, at, field);
  }

  /** Returns whether a field's condition is among {@code conditions}. */
  public boolean permits(int conditions, int field) {
    return (conditions >>> (cells[at + FIELDS + field] & CONDITION_MASK) & 1) != 0;
  }

  /** Returns whether a field's condition has changed after a tick. */
  public boolean wasResetAfter(int field, long tick) {
    return cells[UNPREDICTABLE] > tick && row().resetAt(field) > tick;
  }

  private void enter(int start) {
    at = start;
    layout = layouts[(char) (cells[at + HEADER] >>> 16)];
  }
}
