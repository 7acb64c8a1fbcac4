package dev.replication.internal.world;

import java.util.Arrays;

/** The connections that hold one actor, each with the slot that it has there. */
public final class Holders {
  /** Shared by all actors that no one holds, and never changed. */
  static final Holders NONE = new Holders();

  private Connection[] connections = new Connection[2];
  private int[] slots = new int[2];
  private int count;

  Holders() {}

  /** Returns how many there are. */
  public int count() {
    return count;
  }

  /** Returns the i-th connection. Removing one moves the last into its place. */
  public Connection connection(int i) {
    return connections[i];
  }

  /** Returns the actor's slot at the i-th connection. */
  public int slot(int i) {
    return slots[i];
  }

  /** Returns the actor's slot at a connection, or -1 if that does not hold it. */
  public int slotAt(Connection connection) {
    int i = indexOf(connection);
    return i < 0 ? -1 : slots[i];
  }

  /** Makes the actor pending at every connection that holds it. */
  public void markPending() {
    for (int i = 0; i < count; i++) {
      connections[i].pending().add(slots[i]);
    }
  }

  void add(Connection connection, int slot) {
    if (count == slots.length) {
      connections = Arrays.copyOf(connections, count + count / 2 + 1);
      slots = Arrays.copyOf(slots, connections.length);
    }
    connections[count] = connection;
    slots[count++] = slot;
  }

  void remove(Connection connection) {
    int i = indexOf(connection);

    if (i < --count) {
      connections[i] = connections[count];
      slots[i] = slots[count];
    }
    Arrays.fill(connections, count, count + 1, null);
  }

  private int indexOf(Connection connection) {
    for (int i = 0; i < count; i++) {
      if (connections[i] == connection) {
        return i;
      }
    }
    return -1;
  }
}
