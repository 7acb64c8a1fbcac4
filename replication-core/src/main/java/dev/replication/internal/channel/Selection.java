package dev.replication.internal.channel;

import dev.replication.internal.state.SlotSet;
import dev.replication.internal.state.SteadyMovers;
import dev.replication.internal.state.World;

/**
 * The bunches chosen for one connection in this flush. Reused for each connection.
 *
 * <p>Most pending actors are steady movers whose baselines are the packet's own. They are told from
 * the rest in one loop without branches, so that the cache misses on their channels overlap, and
 * are later written as runs of ones.
 */
final class Selection {
  /** Stands for the one-bit bunch of a steady mover that predicts from the reference's tick. */
  static final int IN_STEP = -1;

  private static final int NOTHING = -2;

  /** About what naming a bunch costs, and its share of the packet's overhead. */
  private static final int BITS_PER_GAP = 4;

  private final World world;
  private final BunchCache cache;
  private final SlotSet taken = new SlotSet();
  private int[] outOfStep = new int[256];
  int[] slots = new int[256];
  int[] bunches = new int[256];
  int count;
  long bits;

  Selection(World world, BunchCache cache) {
    this.world = world;
    this.cache = cache;
  }

  /** Chooses everything that is pending, and returns false as soon as that would not fit. */
  boolean takeAll(ChannelTable table, long referenceTick, long budgetBits) {
    SlotSet pending = table.audience().pending();
    reserve(pending.size());
    count = pending.copyTo(slots);
    int others = sortOutSteadyMovers(table, referenceTick);
    bits = (long) count - others;
    boolean anyEmpty = false;
    for (int i = 0; i < others; i++) {
      if (bits >= budgetBits) {
        return false;
      }
      int place = outOfStep[i];
      bunches[place] = encode(table, slots[place]);
      anyEmpty |= bunches[place] == NOTHING;
    }
    if (anyEmpty) {
      dropEmpty();
    }
    return count == 0 || budgetBits > 0;
  }

  /** Chooses from the front of a line until the budget is spent. */
  void takeFrom(WaitingLine line, ChannelTable table, long budgetBits) {
    taken.clear();
    bits = 0;
    while (bits < budgetBits && !line.isEmpty()) {
      int slot = line.takeFirst();
      if (encode(table, slot) != NOTHING) {
        taken.add(slot);
      }
    }
    // Again, in the order of slots that payloads need.
    reserve(taken.size());
    count = taken.copyTo(slots);
    bits = 0;
    for (int i = 0; i < count; i++) {
      bunches[i] = encode(table, slots[i]);
    }
  }

  void takeNothing() {
    count = 0;
    bits = 0;
  }

  /** Returns about how far apart the chosen slots are. */
  int meanGap() {
    return count == 0 ? 0 : (slots[count - 1] + 1 - count) * 3 / (4 * count);
  }

  /** Notes in the channels that the chosen bunches have gone out. */
  void markSent(ChannelTable table) {
    long tick = world.tick();
    SlotSet pending = table.audience().pending();
    for (int i = 0; i < count; i++) {
      ActorChannel channel = table.channel(slots[i]);
      channel.lastSentTick = tick;
      channel.waitingSinceNanos = ActorChannel.NOT_WAITING;
    }
    if (count == pending.size()) {
      pending.clear();
      return;
    }
    for (int i = 0; i < count; i++) {
      pending.remove(slots[i]);
    }
  }

  /** Lists the places of the channels that are not in step, and returns how many there are. */
  private int sortOutSteadyMovers(ChannelTable table, long referenceTick) {
    SteadyMovers movers = world.steadyMovers();
    long tick = world.tick();
    long olderTick = referenceTick - 1;
    int others = 0;
    for (int i = 0; i < count; i++) {
      ActorChannel channel = table.channel(slots[i]);
      long mismatch =
          (channel.ackedTick ^ referenceTick)
              | (channel.olderAckedTick ^ olderTick)
              | channel.unsettled
              | (channel.gate == null ? 0 : 1)
              | movers.unsteadiness(channel.actorIndex, olderTick, tick);
      bunches[i] = IN_STEP;
      outOfStep[others] = i;
      others += (int) ((mismatch | -mismatch) >>> 63);
    }
    return others;
  }

  /** Returns a slot's bunch, or takes the slot off the pending ones if no packet is to carry it. */
  private int encode(ChannelTable table, int slot) {
    ActorChannel channel = table.channel(slot);
    int bunch = channel.gate == null ? cache.unreliable(channel, table.audience()) : NOTHING;
    int length = bunch == NOTHING ? 0 : cache.bitLength(bunch);
    if (length > 0 && length <= ChannelTable.MAX_UNRELIABLE_BITS) {
      bits += length + BITS_PER_GAP;
      return bunch;
    }
    channel.waitingSinceNanos = ActorChannel.NOT_WAITING;
    table.audience().pending().remove(slot);
    if (length > 0) {
      table.queueForBulk(channel);
      bits += ChannelTable.MAX_UNRELIABLE_BITS;
    } else if (channel.gate == null) {
      // What was sent since the acknowledged state only repeated it, so it may stay lost.
      channel.lastSentTick = Math.min(channel.lastSentTick, channel.ackedTick);
    }
    return NOTHING;
  }

  private void dropEmpty() {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (bunches[i] != NOTHING) {
        slots[kept] = slots[i];
        bunches[kept++] = bunches[i];
      }
    }
    count = kept;
  }

  private void reserve(int size) {
    if (size > slots.length) {
      slots = new int[size * 2];
      bunches = new int[size * 2];
      outOfStep = new int[size * 2];
    }
  }
}
