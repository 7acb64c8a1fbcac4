package dev.replication.internal.state;

import java.util.Arrays;

/** The connections that hold one actor, each with the slot that it has there. */
public final class Holders {
  /** Shared by all actors that no one holds, and never changed. */
  static final Holders NONE = new Holders();

  private Audience[] audiences = new Audience[2];
  private int[] slots = new int[2];
  private int count;

  Holders() {}

  /** Returns how many there are. */
  public int count() {
    return count;
  }

  /** Returns the i-th connection. Removing one moves the last into its place. */
  public Audience audience(int i) {
    return audiences[i];
  }

  /** Returns the actor's slot at the i-th connection. */
  public int slot(int i) {
    return slots[i];
  }

  /** Returns the actor's slot at a connection, or -1 if that does not hold it. */
  public int slotAt(Audience audience) {
    int i = indexOf(audience);
    return i < 0 ? -1 : slots[i];
  }

  /** Makes the actor pending at every connection that holds it. */
  public void markPending() {
    for (int i = 0; i < count; i++) {
      audiences[i].pending().add(slots[i]);
    }
  }

  void markMoving(boolean moving) {
    for (int i = 0; i < count; i++) {
      audiences[i].moving().set(slots[i], moving);
    }
  }

  int preload() {
    return slots[0]
        + slots[slots.length - 1]
        + (audiences[0] == audiences[audiences.length - 1] ? 1 : 0);
  }

  void add(Audience audience, int slot) {
    if (count == slots.length) {
      audiences = Arrays.copyOf(audiences, count + count / 2 + 1);
      slots = Arrays.copyOf(slots, audiences.length);
    }
    audiences[count] = audience;
    slots[count++] = slot;
  }

  void remove(Audience audience) {
    int i = indexOf(audience);
    audience.moving().remove(slots[i]);
    if (i < --count) {
      audiences[i] = audiences[count];
      slots[i] = slots[count];
    }
    Arrays.fill(audiences, count, count + 1, null);
  }

  private int indexOf(Audience audience) {
    for (int i = 0; i < count; i++) {
      if (audiences[i] == audience) {
        return i;
      }
    }
    return -1;
  }
}
