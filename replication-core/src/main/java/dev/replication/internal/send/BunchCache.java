package dev.replication.internal.send;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.packet.SharedBits;
import dev.replication.internal.snapshot.Cells;
import dev.replication.internal.snapshot.FrameLog;
import dev.replication.internal.snapshot.Snapshots;
import dev.replication.internal.wire.BunchKey;
import dev.replication.internal.wire.BunchKind;
import dev.replication.internal.wire.BunchWriter;
import dev.replication.internal.wire.LargeValues;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.Level;
import dev.replication.internal.world.World;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.List;

/**
 * This flush's bunches. Each is encoded when the first connection asks for it, and its bits are
 * copied to every other that has the same baseline, conditions, groups and load of the level. The
 * frame is sealed, so none can go stale. A bunch is named by a handle, valid during the flush.
 */
final class BunchCache {
  private static final int KEPT_BYTES = 1 << 20;
  private static final int LEAST_PLACES = 1 << 8;
  private static final BunchKind[] KINDS = BunchKind.values();

  // A bunch is a row of the table, and its handle is where that row starts.
  private static final int KEY = 0;

  /** Where the baseline is in the log, or the complement of its tick if it is not. */
  private static final int BASE = 1;

  private static final int VARIANT = 2;

  /** Where its bits start in the high half, and how many there are in the low. */
  private static final int SPAN = 3;

  /** Where its state is logged, from the frame's start, in the high half; its kind in the low. */
  private static final int LOGGED_AND_KIND = 4;

  private static final int ROW = 5;

  /** Among variants: an actor has so many groups that this connection has a bunch of its own. */
  private static final long UNSHARED = -1;

  private final World world;
  private final Snapshots snapshots;
  private final FrameLog log;
  private final LargeValues largeValues = new LargeValues();
  private final BunchWriter writer;
  private final Cells cells;
  private final BitWriter bits = new BitWriter(KEPT_BYTES / 16);

  /** The bunches that are too large for a packet, which are not among {@link #bits}. */
  private final Int2ObjectOpenHashMap<List<SharedBits>> large = new Int2ObjectOpenHashMap<>();

  private long[] table = new long[ROW * LEAST_PLACES];

  /** Handles by hash, with 0 for none. At most a quarter are in use. */
  private int[] places = new int[LEAST_PLACES];

  private int end = ROW;

  BunchCache(World world, Snapshots snapshots) {
    this.world = world;
    this.snapshots = snapshots;
    log = snapshots.log();
    cells = new Cells(world, snapshots);
    writer = new BunchWriter(world, snapshots, largeValues);
  }

  /** Forgets every bunch. Call when a flush has ended. */
  void clear() {
    if (places.length > LEAST_PLACES && end / ROW < places.length / 64) {
      places = new int[places.length / 2];
      table = new long[ROW * places.length / 4];
    } else if (end > ROW) {
      Arrays.fill(places, 0);
    }
    end = ROW;
    bits.resetAndShrinkTo(Math.max(KEPT_BYTES, 2 * bits.byteLength()));
    large.clear();
    largeValues.forgetUnused();
  }

  /** Returns the memory of the large bunches that lanes hold. */
  long heldBytes() {
    return largeValues.ledger().bytes();
  }

  /** Returns whether the server can afford one more large bunch now. Otherwise it has to wait. */
  boolean hasRoomFor(ActorState actor) {
    long bytes = snapshots.at(actor.index()).totalWeight();
    return heldBytes() == 0
        || bytes < PacketLink.MAX_PAYLOAD_BYTES
        || heldBytes() + bytes <= world.limits().maxServerBytes() / 2;
  }

  /** Returns a slot's bunch for a packet, which may be predicted. */
  int unreliable(SendConnection connection, int slot) {
    Slots slots = connection.slots;
    long baseline = slots.baseline(slot);
    long loggedAt = slots.loggedAt(slot);
    long base = baseline > 0 && log.has(loggedAt) ? loggedAt : ~baseline;
    long key = slots.key(slot);
    int bunch = places[placeOf(key, base, 0)];
    return bunch != 0 ? bunch : encode(connection, key, baseline, base, true);
  }

  /** Returns a slot's bunch for a lane, which can be read however late it arrives. */
  int reliable(SendConnection connection, int slot, long keyFlags) {
    long baseline = connection.slots.baseline(slot);
    long key = connection.slots.key(slot) | keyFlags;
    int bunch = places[placeOf(key, ~baseline, 0)];
    return bunch != 0 ? bunch : encode(connection, key, baseline, ~baseline, keyFlags == 0);
  }

  /** Returns a bunch's size, which is 0 if the connection lacks nothing. */
  int bitLength(int bunch) {
    return (int) table[bunch + SPAN];
  }

  BunchKind kind(int bunch) {
    return KINDS[(int) table[bunch + LOGGED_AND_KIND]];
  }

  /** Returns where a bunch's state is in the log, from the frame's start; or a negative number. */
  int loggedAt(int bunch) {
    return (int) (table[bunch + LOGGED_AND_KIND] >> 32);
  }

  /** Appends a bunch that fits into a packet. */
  void copy(int bunch, BitWriter out) {
    world.costs().bunchSent(bunch);
    out.append(bits.array(), (int) (table[bunch + SPAN] >>> 32), bitLength(bunch));
  }

  /** Returns a bunch of any size, for a lane to refer to. */
  List<SharedBits> pieces(int bunch) {
    world.costs().bunchSent(bunch);
    List<SharedBits> pieces = large.get(bunch);
    int start = (int) (table[bunch + SPAN] >>> 32);
    return pieces != null
        ? pieces
        : List.of(new SharedBits(largeValues.ledger(), bits, start, start + bitLength(bunch)));
  }

  private int encode(Connection connection, long key, long baseline, long base, boolean logs) {
    int actorIndex = BunchKey.actorIndex(key);
    long variant = variantOf(actorIndex, connection, baseline);
    int known = variant > 0 ? places[placeOf(key, base, variant)] : 0;
    if (known != 0) {
      return known;
    }
    cells.moveTo(actorIndex);
    long loggedAt = logs ? log.log(cells.array()) : FrameLog.NOWHERE;

    int start = bits.bitLength();
    BunchKind kind = BunchKind.WHOLE;
    try {
      kind = writer.write(bits, cells, key, connection, baseline, Math.max(base, FrameLog.NOWHERE));
    } catch (RuntimeException error) {
      bits.truncate(start);
      largeValues.forgetSplices();
      ActorState actor = world.objects().at(actorIndex);
      world.errors().report(actor.object(), "encoding " + actor.className(), error);
    }
    int length = bits.bitLength() - start + largeValues.splicedBits();
    int bunch = add(key, base, variant);
    table[bunch + SPAN] = (long) start << 32 | length;
    long offset = loggedAt == FrameLog.NOWHERE ? -1 : loggedAt - log.frameStart();
    table[bunch + LOGGED_AND_KIND] = offset << 32 | kind.ordinal();
    if (length > SendConnection.MAX_UNRELIABLE_BITS) {
      large.put(bunch, largeValues.takePieces(bits, start));
    }
    world.costs().bunchEncoded(bunch, cells.layout(), length);
    return bunch;
  }

  /**
   * Returns what else of a connection a bunch depends on. For most actors that is nothing, or 0.
   */
  private long variantOf(int actorIndex, Connection connection, long baseline) {
    long groups = 0;
    for (cells.moveTo(actorIndex); cells.nextComponent(); ) {
      String group = cells.isGrouped() ? cells.componentRow().group() : null;
      if (group != null && groups >= 1L << 30) {
        return UNSHARED;
      } else if (group != null) {
        groups = Math.max(1, groups) << 1 | (connection.isInGroup(group) ? 1 : 0);
      }
    }
    Level level = baseline == 0 ? world.objects().at(actorIndex).level() : null;
    return groups << 32 | (level == null ? 0 : connection.loadId(level) + 1L);
  }

  private int add(long key, long base, long variant) {
    if (end + ROW > table.length) {
      table = Arrays.copyOf(table, 2 * table.length);
    }
    int bunch = end;
    end += ROW;
    table[bunch + KEY] = key;
    table[bunch + BASE] = base;
    table[bunch + VARIANT] = variant;
    int first = bunch;
    if (end / ROW > places.length / 4) {
      places = new int[2 * places.length];
      first = ROW;
    }
    for (int row = first; row < end; row += ROW) {
      if (table[row + VARIANT] != UNSHARED) {
        places[placeOf(table[row + KEY], table[row + BASE], table[row + VARIANT])] = row;
      }
    }
    return bunch;
  }

  /** Returns the place that has a bunch's handle, or the empty one where it belongs. */
  private int placeOf(long key, long base, long variant) {
    int mask = places.length - 1;
    int place = (int) HashCommon.mix((key + variant) * 31 + base * 0x9e3779b1L) & mask;
    for (int bunch; (bunch = places[place]) != 0; place = (place + 1) & mask) {
      if (((table[bunch + KEY] ^ key)
              | (table[bunch + BASE] ^ base)
              | (table[bunch + VARIANT] ^ variant))
          == 0) {
        break;
      }
    }
    return place;
  }
}
