package dev.replication.internal.state;

import dev.replication.Actor;
import java.util.Arrays;

/**
 * The locations of the actors in {@link Courses}, by row. They live here instead of in each {@link
 * Movement}, so that neither the game's step nor the check of it visits the actor's state.
 */
public final class Places {
  /** In place of a row. */
  public static final int NONE = -1;

  private static final int STRIDE = StateLayout.AXES;

  private double[] locations = new double[0];
  private int[] rowOfActor = new int[0];

  /** Whether the next check will see a move that is made now. */
  boolean checkIsToCome;

  Places() {}

  /** Sets a finite location if the next check will find it, or returns false. */
  public boolean moveUnreported(int row, double x, double y, double z) {
    if (!checkIsToCome || !Double.isFinite(x + y + z)) {
      return false;
    }
    set(row, x, y, z);
    return true;
  }

  /** Returns an actor's row, or {@link #NONE}. */
  public int rowOf(int actorIndex) {
    return actorIndex < rowOfActor.length ? rowOfActor[actorIndex] : NONE;
  }

  /** Returns a row's x. */
  public double x(int row) {
    return locations[row * STRIDE];
  }

  /** Returns a row's y. */
  public double y(int row) {
    return locations[row * STRIDE + 1];
  }

  /** Returns a row's z. */
  public double z(int row) {
    return locations[row * STRIDE + 2];
  }

  void set(int row, double x, double y, double z) {
    locations[row * STRIDE] = x;
    locations[row * STRIDE + 1] = y;
    locations[row * STRIDE + 2] = z;
  }

  /** Moves an actor's location into a row, or with {@link #NONE} back into its own state. */
  void lodge(ActorState actor, int row) {
    if (row * STRIDE >= locations.length) {
      locations = Arrays.copyOf(locations, (row + row / 4 + 16) * STRIDE);
    }
    int known = rowOfActor.length;
    if (actor.index() >= known) {
      rowOfActor = Arrays.copyOf(rowOfActor, NetworkObjectList.capacityFor(actor.index()));
      Arrays.fill(rowOfActor, known, rowOfActor.length, NONE);
    }
    Places home = row == NONE ? null : this;
    rowOfActor[actor.index()] = row;
    actor.movement().rehouse(home, row);
    NetObjectAccess.get().rehouse((Actor) actor.object(), home, row);
  }
}
