package dev.replication.internal.channel;

import dev.replication.internal.state.Preloader;
import dev.replication.internal.state.SlotSet;
import dev.replication.internal.state.World;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The bunches chosen for one connection in this flush. Its {@link Convoy}'s steady channels are
 * only bits in a set; the others are <em>singles</em>, listed by rising slot. Reused for each
 * connection.
 */
final class Selection {
  private static final int NOTHING = -1;

  /** About what naming a bunch costs, and its share of the packet's overhead. */
  private static final int BITS_PER_GAP = 4;

  private final World world;
  private final BunchCache cache;
  private final Preloader preloader;
  private final IntArrayList candidates = new IntArrayList();
  private final SlotSet taken = new SlotSet();

  // The chosen slots, one for each bit, and the singles among them.
  long[] words = new long[0];
  long[] singleWords = new long[0];
  int wordCount;

  private int steadyCount;

  int[] slots = new int[256];
  int[] bunches = new int[256];

  /** The states that each single predicts from; the older is 0 if it predicts nothing. */
  long[] newerTicks = new long[256];

  long[] olderTicks = new long[256];
  int singleCount;
  long bits;

  Selection(World world, BunchCache cache) {
    this.world = world;
    this.cache = cache;
    preloader = new Preloader(world.objects());
  }

  /** Chooses everything that is pending, and returns false as soon as that would not fit. */
  boolean takeAll(ChannelTable table, long budgetBits) {
    takeSteady(table);
    for (int i = 0; i < candidates.size(); i++) {
      if (bits >= budgetBits) {
        return false;
      }
      if (i % Preloader.BATCH == 0) {
        preload(table, i, Math.min(i + Preloader.BATCH, candidates.size()));
      }
      take(table, candidates.getInt(i));
    }
    return singleCount + steadyCount == 0 || budgetBits > 0;
  }

  /** Chooses from the front of a line until the budget is spent. No channel may be riding. */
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
    takeNothing();
    for (int slot = taken.next(0); slot >= 0; slot = taken.next(slot + 1)) {
      take(table, slot);
    }
  }

  /** Undoes a {@link #takeAll}. */
  void takeNothing() {
    Arrays.fill(words, 0, wordCount, 0);
    Arrays.fill(singleWords, 0, wordCount, 0);
    singleCount = 0;
    steadyCount = 0;
    bits = 0;
  }

  /** Returns the highest chosen slot, or -1. */
  int last() {
    return wordCount == 0 ? -1 : lastUpTo(64 * wordCount - 1);
  }

  /** Returns the highest chosen slot up to this one, or -1. */
  int lastUpTo(int slot) {
    int index = slot >> 6;
    long word = index < 0 ? 0 : words[index] & (-1L >>> ~slot);
    while (word == 0 && index > 0) {
      word = words[--index];
    }
    return word == 0 ? -1 : SlotSet.last(index, word);
  }

  /** Returns the lowest chosen slot; there must be one. */
  int first() {
    int index = 0;
    while (words[index] == 0) {
      index++;
    }
    return SlotSet.first(index, words[index]);
  }

  /** Returns about how far apart the chosen slots are. */
  int meanGap() {
    int all = singleCount + steadyCount;
    return all == 0 ? 0 : (last() + 1 - all) * 3 / (4 * all);
  }

  /** Notes in the table that the chosen bunches have gone out. */
  void markSent(ChannelTable table) {
    long[] pending = table.audience().pending().words(wordCount);
    for (int index = 0; index < wordCount; index++) {
      pending[index] &= ~words[index];
    }
    table.convoy.ridersSent(world.tick());
    for (int single = 0; single < singleCount; single++) {
      if (!table.convoy.isRiding(slots[single])) {
        table.sent.channelSent(slots[single], world.tick());
      }
    }
  }

  /** Starts with the steady channels, and lists the other pending ones as candidates. */
  private void takeSteady(ChannelTable table) {
    wordCount = table.convoy.wordCount();
    if (wordCount > words.length) {
      words = new long[2 * wordCount];
      singleWords = new long[2 * wordCount];
    }
    candidates.clear();
    singleCount = 0;
    int steadies = 0;
    long[] pending = table.audience().pending().words(wordCount);
    for (int index = 0; index < wordCount; index++) {
      long steady = table.convoy.steadyWord(index);
      words[index] = steady;
      singleWords[index] = 0;
      steadies += Long.bitCount(steady);
      for (long left = pending[index] & ~steady; left != 0; left &= left - 1) {
        candidates.add(SlotSet.first(index, left));
      }
    }
    steadyCount = steadies;
    bits = steadies;
  }

  private void preload(ChannelTable table, int from, int until) {
    for (int i = from; i < until; i++) {
      preloader.keep(cache.preload(table.actorIndexAt(candidates.getInt(i))));
    }
    for (int i = from; i < until; i++) {
      preloader.keep(
          cache.preloadDetour(table.actorIndexAt(candidates.getInt(i)), table.convoy.newerTick));
    }
  }

  private void take(ChannelTable table, int slot) {
    int bunch = encode(table, slot);
    if (bunch == NOTHING) {
      return;
    }
    words[slot >>> 6] |= 1L << slot;
    Convoy convoy = table.convoy;
    if (bunch == BunchCache.STEADY && convoy.isRiding(slot)) {
      convoy.markSteady(slot);
      steadyCount++;
      return;
    }
    if (singleCount == bunches.length) {
      slots = Arrays.copyOf(slots, 2 * singleCount);
      bunches = Arrays.copyOf(bunches, 2 * singleCount);
      newerTicks = Arrays.copyOf(newerTicks, 2 * singleCount);
      olderTicks = Arrays.copyOf(olderTicks, 2 * singleCount);
    }
    singleWords[slot >>> 6] |= 1L << slot;
    newerTicks[singleCount] = convoy.ackedTick(slot);
    olderTicks[singleCount] = cache.olderTick(bunch, convoy.olderTick(slot));
    slots[singleCount] = slot;
    bunches[singleCount++] = bunch;
  }

  /**
   * Returns a slot's bunch and counts it against the budget, or takes the slot off the pending ones
   * if no packet is to carry it.
   */
  private int encode(ChannelTable table, int slot) {
    if (table.rows.has(slot, ChannelRows.GATED)) {
      table.setAside(slot);
      return NOTHING;
    }
    int bunch = cache.unreliable(table, slot);
    int length = cache.bitLength(bunch);
    if (length == 0) {
      table.foundComplete(slot);
      return NOTHING;
    }
    if (length > ChannelTable.MAX_UNRELIABLE_BITS) {
      table.reliable().queueForBulk(slot);
      bits += ChannelTable.MAX_UNRELIABLE_BITS;
      return NOTHING;
    }
    bits += bunch == BunchCache.STEADY ? length : length + BITS_PER_GAP;
    return bunch;
  }
}
