package dev.replication.internal.channel;

import dev.replication.internal.state.SlotSet;
import dev.replication.internal.state.World;
import java.util.Arrays;
import java.util.Objects;

/**
 * The bunches chosen for one connection in this flush, apart from those of its {@link Convoy}'s
 * steady channels, which go out unlisted. Reused for each connection.
 */
final class Selection {
  private static final int NOTHING = -1;

  /** About what naming a bunch costs, and its share of the packet's overhead. */
  private static final int BITS_PER_GAP = 4;

  private final World world;
  private final BunchCache cache;
  private final SlotSet taken = new SlotSet();
  int[] slots = new int[256];
  int[] bunches = new int[256];

  /** The states that each bunch predicts from; the older is 0 if it predicts nothing. */
  long[] newerTicks = new long[256];

  long[] olderTicks = new long[256];
  int count;
  long bits;
  private int steadyCount;

  Selection(World world, BunchCache cache) {
    this.world = world;
    this.cache = cache;
  }

  /** Chooses everything that is pending, and returns false as soon as that would not fit. */
  boolean takeAll(ChannelTable table, long budgetBits) {
    SlotSet pending = table.audience().pending();
    SlotSet steady = table.convoy.steady;
    count = 0;
    steadyCount = steady.size();
    bits = steadyCount;

    for (int index = 0; index < pending.wordCount(); index++) {
      for (long word = pending.word(index) & ~steady.word(index); word != 0; word &= word - 1) {
        if (bits >= budgetBits) {
          return false;
        }
        int slot = SlotSet.first(index, word);
        if (!table.convoy.riding.contains(slot) || !takeRider(table, slot)) {
          take(table, slot);
        }
      }
    }
    return count + steadyCount == 0 || budgetBits > 0;
  }

  /** Chooses from the front of a line until the budget is spent. No channel may be riding. */
  void takeFrom(WaitingLine line, ChannelTable table, long budgetBits) {
    taken.clear();
    bits = 0;
    while (bits < budgetBits && !line.isEmpty()) {
      int slot = line.takeFirst();
      if (encode(table, table.channel(slot)) != NOTHING) {
        taken.add(slot);
      }
    }
    // Again, in the order of slots that payloads need.
    takeNothing();
    for (int slot = taken.next(0); slot >= 0; slot = taken.next(slot + 1)) {
      take(table, slot);
    }
  }

  void takeNothing() {
    count = 0;
    steadyCount = 0;
    bits = 0;
  }

  /** Returns about how far apart the chosen slots are. */
  int meanGap(ChannelTable table) {
    int all = count + steadyCount;
    int last = Math.max(count == 0 ? -1 : slots[count - 1], table.convoy.steady.last());
    return all == 0 ? 0 : (last + 1 - all) * 3 / (4 * all);
  }

  /** Notes in the channels that the chosen bunches have gone out. */
  void markSent(ChannelTable table) {
    SlotSet pending = table.audience().pending();
    Convoy convoy = table.convoy;
    pending.removeAll(convoy.riding);
    convoy.sentTick = world.tick();
    for (int i = 0; i < count; i++) {
      if (!convoy.riding.contains(slots[i])) {
        ActorChannel channel = Objects.requireNonNull(table.find(slots[i]));
        channel.lastSentTick = world.tick();
        channel.waitingSinceNanos = ActorChannel.NOT_WAITING;
        pending.remove(channel.slot);
        convoy.board(channel);
      }
    }
  }

  /** Takes a bunch without visiting its channel, or returns false if no packet is to carry it. */
  private boolean takeRider(ChannelTable table, int slot) {
    Convoy convoy = table.convoy;
    int bunch =
        cache.unreliable(
            convoy.bunchKey(slot), table.audience(), convoy.newerTick, convoy.olderTick);
    if (!reserve(bunch)) {
      return false;
    }
    if (bunch == BunchCache.STEADY) {
      convoy.steady.add(slot);
      steadyCount++;
    } else {
      append(slot, bunch, convoy.newerTick, convoy.olderTick);
    }
    return true;
  }

  private void take(ChannelTable table, int slot) {
    ActorChannel channel = table.channel(slot);
    int bunch = encode(table, channel);
    if (bunch != NOTHING) {
      append(slot, bunch, channel.ackedTick, channel.olderAckedTick);
    }
  }

  private void append(int slot, int bunch, long newerTick, long olderTick) {
    if (count == slots.length) {
      slots = Arrays.copyOf(slots, 2 * count);
      bunches = Arrays.copyOf(bunches, 2 * count);
      newerTicks = Arrays.copyOf(newerTicks, 2 * count);
      olderTicks = Arrays.copyOf(olderTicks, 2 * count);
    }
    slots[count] = slot;
    newerTicks[count] = newerTick;
    olderTicks[count] = cache.olderTick(bunch, olderTick);
    bunches[count++] = bunch;
  }

  /**
   * Counts a bunch against the budget, or returns false if it is empty or too large for a packet.
   */
  private boolean reserve(int bunch) {
    int length = cache.bitLength(bunch);
    if (length == 0 || length > ChannelTable.MAX_UNRELIABLE_BITS) {
      return false;
    }
    bits += bunch == BunchCache.STEADY ? length : length + BITS_PER_GAP;
    return true;
  }

  /** Returns a slot's bunch, or takes the slot off the pending ones if no packet is to carry it. */
  private int encode(ChannelTable table, ActorChannel channel) {
    int bunch = channel.gate == null ? cache.unreliable(channel, table.audience()) : NOTHING;
    if (bunch != NOTHING && reserve(bunch)) {
      return bunch;
    }
    table.convoy.letOff(channel);
    channel.waitingSinceNanos = ActorChannel.NOT_WAITING;
    table.audience().pending().remove(channel.slot);
    if (bunch != NOTHING && cache.bitLength(bunch) > 0) {
      table.queueForBulk(channel);
      bits += ChannelTable.MAX_UNRELIABLE_BITS;
    } else if (channel.gate == null) {
      // What was sent since the acknowledged state only repeated it, so it may stay lost.
      channel.lastSentTick = Math.min(channel.lastSentTick, channel.ackedTick);
      channel.completeAt = world.tick();
    }
    return NOTHING;
  }
}
