package dev.replication.examples.bench;

import static dev.replication.examples.bench.Workload.RADIUS;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The baseline's interest management: exact circles on a uniform grid, tuned for these workloads.
 * Actors that stand still are sorted into cells once and, since speed is bounded, are tested again
 * only near the rim of a circle. Movers are sorted every tick.
 */
final class Grid {
  private static final int CELL = 2_500;

  /** More than two actors can move apart in one tick, which is 44 at 30 Hz. */
  private static final int MARGIN = 60;

  /** Far more than a client sees in any workload of characters. */
  private static final int MOST_SEEN = 2_048;

  private static final int OUTER = RADIUS + MARGIN;
  private static final int INNER = RADIUS - MARGIN;

  private final Scene scene;
  private final int side;
  private final View[] views;
  private final Buckets statics;
  private final Buckets movers;
  private boolean firstUpdate = true;

  Grid(Scene scene) {
    this.scene = scene;
    Workload workload = scene.workload;
    side = (workload.side() + CELL - 1) / CELL;
    int capacity = Math.min(workload.actors(), MOST_SEEN);
    views = new View[workload.clients()];
    Arrays.setAll(views, viewer -> new View(workload.actors(), capacity));
    statics =
        new Buckets(
            IntStream.range(0, workload.actors()).filter(id -> !workload.moves(id)).toArray());
    movers = new Buckets(scene.movers);
    statics.sort();
  }

  View view(int viewer) {
    return views[viewer];
  }

  void update() {
    movers.sort();
    for (int viewer = 0; viewer < views.length; viewer++) {
      update(views[viewer], scene.wholeX[viewer], scene.wholeY[viewer]);
    }
    firstUpdate = false;
  }

  private void update(View view, int x, int y) {
    view.enteredCount = 0;
    view.leftCount = 0;
    view.stayingCount = 0;
    int lastRow = Math.min(side - 1, (y + OUTER) / CELL);
    for (int row = Math.max(0, y - OUTER) / CELL; row <= lastRow; row++) {
      int below = y - row * CELL;
      int above = (row + 1) * CELL - y;
      int near = Math.max(0, Math.max(-below, -above));
      int far = Math.max(below, above);
      int reach = (int) Math.sqrt(OUTER * OUTER - near * near) + 1;
      int from = Math.max(0, x - reach) / CELL;
      int to = Math.min(side, (x + reach) / CELL + 1);

      // The cells that were wholly inside the circle last tick, and still are.
      int skipFrom = to;
      int skipTo = to;
      if (!firstUpdate && far < INNER) {
        int safe = (int) Math.sqrt(INNER * INNER - far * far);
        skipFrom = Math.min(to, (Math.max(0, x - safe) + CELL - 1) / CELL);
        skipTo = Math.max(skipFrom, Math.min(to, (x + safe) / CELL));
      }
      int base = row * side;
      scan(view, x, y, movers, base + from, base + to, /* listStaying= */ true);
      scan(view, x, y, statics, base + from, base + skipFrom, /* listStaying= */ false);
      scan(view, x, y, statics, base + skipTo, base + to, /* listStaying= */ false);
    }
  }

  private static void scan(
      View view, int x, int y, Buckets buckets, int fromCell, int toCell, boolean listStaying) {
    long[] visible = view.visible;
    int[] staying = view.stayingMovers;
    int stayingCount = view.stayingCount;
    for (int slot = buckets.start[fromCell], end = buckets.start[toCell]; slot < end; slot++) {
      int id = buckets.id[slot];
      int dx = buckets.x[slot] - x;
      int dy = buckets.y[slot] - y;
      // One or zero, without a branch that the processor would often guess wrong.
      int inside = (dx * dx + dy * dy - RADIUS * RADIUS - 1) >>> 31;
      if (inside != (int) ((visible[id >>> 6] >>> id) & 1)) {
        visible[id >>> 6] ^= 1L << id;
        if (inside == 1) {
          view.entered[view.enteredCount++] = id;
        } else {
          view.left[view.leftCount++] = id;
        }
      } else if (listStaying) {
        staying[stayingCount] = id;
        stayingCount += inside;
      }
    }
    view.stayingCount = stayingCount;
  }

  /** What one viewer sees, and how that changed in the last update. */
  static final class View {
    final int[] entered;
    final int[] left;
    final int[] stayingMovers;
    int enteredCount;
    int leftCount;
    int stayingCount;
    private final long[] visible;

    private View(int actors, int capacity) {
      entered = new int[capacity];
      left = new int[capacity];
      stayingMovers = new int[capacity];
      visible = new long[(actors + 63) / 64];
    }

    /** Returns whether the viewer saw the actor last tick and still does. */
    boolean staysVisible(int id) {
      if (((visible[id >>> 6] >>> id) & 1) == 0) {
        return false;
      }
      for (int i = 0; i < enteredCount; i++) {
        if (entered[i] == id) {
          return false;
        }
      }
      return true;
    }
  }

  /** Actors in a counting sort by cell: cell c has the slots from start[c] until start[c + 1]. */
  private final class Buckets {
    final int[] start = new int[side * side + 1];
    final int[] id;
    final int[] x;
    final int[] y;
    private final int[] members;
    private final int[] cellOfMember;

    Buckets(int[] members) {
      this.members = members;
      id = new int[members.length];
      x = new int[members.length];
      y = new int[members.length];
      cellOfMember = new int[members.length];
    }

    void sort() {
      Arrays.fill(start, 0);
      for (int i = 0; i < members.length; i++) {
        int cell = scene.wholeY[members[i]] / CELL * side + scene.wholeX[members[i]] / CELL;
        cellOfMember[i] = cell;
        start[cell]++;
      }
      for (int cell = 0, sum = 0; cell < start.length; cell++) {
        sum += start[cell];
        start[cell] = sum;
      }
      for (int i = 0; i < members.length; i++) {
        int slot = --start[cellOfMember[i]];
        int actor = members[i];
        id[slot] = actor;
        x[slot] = scene.wholeX[actor];
        y[slot] = scene.wholeY[actor];
      }
    }
  }
}
