package dev.replication.internal.channel;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.Audience;
import dev.replication.internal.state.Holders;
import dev.replication.internal.state.Preloader;
import dev.replication.internal.state.StateHistory;
import dev.replication.internal.state.World;
import java.util.Arrays;
import java.util.Objects;

/**
 * This flush's bunches. Each is encoded once, and its bits are copied to every connection that has
 * the same baselines and conditions. A bunch is named by a handle, valid until the next clearing.
 */
public final class BunchCache {
  private static final int KEPT_BYTES = 1 << 20;
  private static final int MAX_BYTES = 16 << 20;

  // A bunch is a row of longs in the table, and its handle is where that row starts.
  private static final int BASELINE = 0;
  private static final int OLDER = 1;
  private static final int KEY = 2;
  private static final int NEXT_FOR_ACTOR = 3;
  private static final int LENGTH = 4;
  private static final int OLDER_USED = 5;

  /** The bits themselves if there are few enough, or else where they start. */
  private static final int BITS_OR_START = 6;

  private static final int ROW = 7;
  private static final int INLINE_BITS = 56;

  /** Always there: the bunch of any actor that went as predicted. */
  static final int STEADY = 0;

  /**
   * Always there: the bunch of one on its line, whose other fields changed between the baselines.
   */
  private static final int HELD = ROW;

  private static final int FIXED_END = 2 * ROW;

  private static final int NONE = -1;

  private final World world;
  private final Detours detours;
  private final BunchWriter writer;
  private final BitWriter bits = new BitWriter(KEPT_BYTES / 16);
  private long[] table = new long[ROW * 256];
  private int end = FIXED_END;
  private final ActorMemos memos = new ActorMemos();

  /**
   * Is added to the handles in {@link #memos}, so that an earlier flush's need no look at the
   * table.
   */
  private int epoch;

  /** Makes the cache of a server's world. */
  public BunchCache(World world) {
    this.world = world;
    detours = new Detours(world, memos);
    writer = new BunchWriter(world, detours);
    BunchKind.AS_PREDICTED.write(bits);
    fix(STEADY);
    BunchKind.HELD.write(bits);
    bits.writeBit(false);
    fix(HELD);
  }

  /** Forgets every bunch. Call when a flush starts. */
  public void clear() {
    bits.resetAndShrinkTo(KEPT_BYTES);
    // Wrapping can revive a stale handle, so newestOf checks whose row it is.
    epoch = (epoch + end) & (Integer.MAX_VALUE / 2);
    end = FIXED_END;
    detours.turnOver();
    world.costs().forgetBunches();
  }

  /**
   * Forgets the bunches of an actor that has just been compared, and encodes those of its first few
   * holders while it is still in the processor's cache.
   */
  public void actorChanged(ActorState actor) {
    forget(actor);
    Holders holders = actor.holders();
    for (int i = 0; i < Math.min(holders.count(), Preloader.HOLDERS_EACH); i++) {
      holders.audience(i).holdings().prepare(holders.slot(i));
    }
  }

  /** Forgets the bunches of an actor that a hook may have changed since they were encoded. */
  public void forget(ActorState actor) {
    memos.forget(actor.index());
  }

  /** Encodes a channel's bunch ahead, if it is likely to be sent in this flush and can be kept. */
  void prepare(ChannelTable table, int slot) {
    if (!table.rows.has(slot, ChannelRows.FREE | ChannelRows.GATED | ChannelRows.WAITING)
        && isShareable(table.actor(slot), table.convoy.ackedTick(slot))) {
      clearIfFull();
      unreliable(table, slot);
    }
  }

  /** Bounds the memory of a flush with many large bunches. No handle may be in use. */
  void clearIfFull() {
    if (bits.byteLength() > MAX_BYTES) {
      clear();
    }
  }

  /** Returns a channel's bunch for an unreliable packet, which may predict. */
  int unreliable(ChannelTable table, int slot) {
    long key = table.rows.bunchKey(slot);
    long baseline = table.convoy.ackedTick(slot);
    long older = table.convoy.olderTick(slot);
    boolean sloped = older < baseline && BunchKey.unsettled(key) == 0 && allowsSteady(older);
    long steadySince =
        sloped ? world.courses().steadySince(BunchKey.actorIndex(key)) : Long.MAX_VALUE;
    if (steadySince <= older) {
      return STEADY;
    }
    if (steadySince == older + 1 && world.courses().fieldsJustSettled(BunchKey.actorIndex(key))) {
      return HELD;
    }
    int bunch = find(key, baseline, older);
    if (bunch != NONE) {
      return bunch;
    }
    int start = bits.bitLength();
    return sloped && detours.write(bits, key, baseline, older)
        ? add(key, baseline, older, older, start)
        : encode(key, table.audience(), baseline, older);
  }

  /** Reads what any look for an actor's bunch will, for a {@link Preloader}. */
  long preloadMemo(int actorIndex) {
    return memos.bunch(actorIndex);
  }

  /** Reads what finding an actor's bunch will, for a {@link Preloader}. */
  long preload(int actorIndex) {
    return world.courses().steadySince(actorIndex) + memos.bunch(actorIndex);
  }

  /** Reads what writing an actor's bunch without a visit will, after {@link #preload}. */
  long preloadDetour(int actorIndex, long baseline) {
    return detours.preload(actorIndex, baseline);
  }

  /** Returns false if a baseline is too old to predict from, or every bunch's cost is counted. */
  boolean allowsSteady(long olderTick) {
    return world.tick() - olderTick < StateHistory.WINDOW_TICKS && !world.costs().isOn();
  }

  /** Returns the bunch for a reliable lane, which can be read however late it arrives. */
  int reliable(ChannelTable table, int slot) {
    long key = table.rows.bunchKey(slot);
    long baseline = table.baselineTick(slot);
    int bunch = find(key, baseline, 0);
    return bunch != NONE ? bunch : encode(key, table.audience(), baseline, 0);
  }

  /** Returns a bunch's size, which is 0 if the connection lacks nothing. */
  int bitLength(int bunch) {
    return (int) table[bunch + LENGTH];
  }

  /** Returns the older of the two states that a bunch predicts from, or 0. */
  long olderTick(int bunch, long olderAckedTick) {
    return bunch < FIXED_END ? olderAckedTick : table[bunch + OLDER_USED];
  }

  void copy(int bunch, BitWriter out) {
    world.costs().bunchSent(bunch);
    int length = bitLength(bunch);
    if (length <= INLINE_BITS) {
      out.writeBits(table[bunch + BITS_OR_START], length);
    } else {
      out.append(bits.array(), (int) table[bunch + BITS_OR_START], length);
    }
  }

  private int find(long key, long baseline, long older) {
    int newest = newestOf(BunchKey.actorIndex(key));
    for (int bunch = newest; bunch != NONE; bunch = (int) table[bunch + NEXT_FOR_ACTOR]) {
      if (table[bunch + BASELINE] == baseline
          && table[bunch + OLDER] == older
          && table[bunch + KEY] == key) {
        return bunch;
      }
    }
    return NONE;
  }

  private int newestOf(int actorIndex) {
    int newest = memos.bunch(actorIndex) - epoch;
    return newest >= FIXED_END
            && newest < end
            && BunchKey.actorIndex(table[newest + KEY]) == actorIndex
        ? newest
        : NONE;
  }

  private int encode(long key, Audience audience, long baseline, long older) {
    ActorState actor = world.objects().at(BunchKey.actorIndex(key));
    int start = bits.bitLength();
    try {
      writer.write(bits, actor, key, audience, baseline, older);
    } catch (RuntimeException error) {
      bits.truncate(start);
      world.errors().report(actor.object(), "encoding " + actor.className(), error);
    }
    long sharedAs = isShareable(actor, baseline) ? baseline : -1;
    int bunch = add(key, sharedAs, older, writer.olderTickUsed(), start);
    world.costs().bunchEncoded(bunch, actor, bitLength(bunch));
    return bunch;
  }

  private static boolean isShareable(ActorState actor, long baseline) {
    boolean namesLoadId = baseline == 0 && actor.level() != null;
    return !namesLoadId && !Objects.requireNonNull(actor.shadow()).hasGroupedComponents();
  }

  /** Moves all the bits into one of the rows that are always there. */
  private void fix(int bunch) {
    table[bunch + LENGTH] = bits.bitLength();
    table[bunch + BITS_OR_START] = BitReader.peek(bits.array(), 0);
    bits.reset();
  }

  /** Makes a row for the bits that were written from {@code start} on. */
  private int add(long key, long baseline, long older, long olderUsed, int start) {
    int index = BunchKey.actorIndex(key);
    if (end == table.length) {
      table = Arrays.copyOf(table, end * 2);
    }
    int bunch = end;
    int length = bits.bitLength() - start;
    table[bunch + NEXT_FOR_ACTOR] = newestOf(index);
    table[bunch + KEY] = key;
    table[bunch + BASELINE] = baseline;
    table[bunch + OLDER] = older;
    table[bunch + LENGTH] = length;
    table[bunch + OLDER_USED] = olderUsed;
    table[bunch + BITS_OR_START] =
        length <= INLINE_BITS ? BitReader.peek(bits.array(), start) : start;
    memos.setBunch(index, epoch + bunch);
    end += ROW;
    return bunch;
  }
}
