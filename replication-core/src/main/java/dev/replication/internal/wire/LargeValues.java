package dev.replication.internal.wire;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.layout.RepField;
import dev.replication.internal.layout.value.ValueCodec;
import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.packet.Shared;
import dev.replication.internal.packet.SharedBits;
import dev.replication.internal.snapshot.Row;
import dev.replication.internal.world.ValueVersion;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes values, and keeps one copy of each encoding that is too large for a packet.
 *
 * <p>Such an encoding is left out of the bunch's own bits and only noted as a splice. It is found
 * again by its version for as long as any lane holds it, so players that join at different times
 * share it too.
 */
public final class LargeValues {
  private static final int LEAST_BYTES = PacketLink.MAX_PAYLOAD_BYTES;
  private static final long WHOLE = -1;

  private record Key(Row row, int field, long changedAt, long baseTick) {}

  /** A delta that is no smaller than the whole value is kept as null. */
  private final Map<Key, @Nullable SharedBits> encodings = new HashMap<>();

  private final Shared.Ledger ledger = new Shared.Ledger();
  private final List<SharedBits> spliced = new ArrayList<>();
  private final IntArrayList splicedAt = new IntArrayList();
  private int splicedBits;

  /** Makes an empty store. */
  public LargeValues() {}

  /** Returns the memory of the bunches that lanes hold. */
  public Shared.Ledger ledger() {
    return ledger;
  }

  /** Forgets the encodings that no lane holds. Call once per flush. */
  public void forgetUnused() {
    if (!encodings.isEmpty()) {
      encodings.values().removeIf(bits -> bits == null || !bits.isHeld());
    }
  }

  /** Returns how many bits of the bunch that is being written are not among its own. */
  public int splicedBits() {
    return splicedBits;
  }

  /** Returns the bunch that starts at a bit of {@code out} as shared pieces, and takes it out. */
  public List<SharedBits> takePieces(BitWriter out, int start) {
    List<SharedBits> pieces = new ArrayList<>();
    int from = start;
    for (int i = 0; i < spliced.size(); i++) {
      pieces.add(new SharedBits(ledger, out, from, splicedAt.getInt(i)));
      pieces.add(spliced.get(i));
      from = splicedAt.getInt(i);
    }
    pieces.add(new SharedBits(ledger, out, from, out.bitLength()));
    out.truncate(start);
    forgetSplices();
    return pieces;
  }

  /** Forgets the splices of a bunch that is given up. */
  public void forgetSplices() {
    spliced.clear();
    splicedAt.clear();
    splicedBits = 0;
  }

  void writeWhole(BitWriter out, Row row, int field) {
    write(out, row, field, null);
  }

  /** Returns false, having written nothing, if the whole value is as good and can be shared. */
  boolean writeDelta(BitWriter out, Row row, int field, ValueVersion base) {
    return write(out, row, field, base);
  }

  private boolean write(BitWriter out, Row row, int field, @Nullable ValueVersion base) {
    RepField declared = row.layout().declared(field);
    ValueCodec codec = declared.codec();
    Object value = row.value(declared);
    long weight = codec.weight(value);
    Key key =
        weight < LEAST_BYTES
            ? null
            : new Key(row, field, row.changedAt(field), base == null ? WHOLE : base.fromTick());
    if (key == null || !encodings.containsKey(key)) {
      int start = out.bitLength();
      if (base == null) {
        codec.write(out, value);
      } else {
        codec.writeDelta(out, base.frozen(), value);
      }
      int bytes = (out.bitLength() - start) / 8;
      if (key == null || bytes < LEAST_BYTES) {
        return true;
      }
      boolean pays = base == null || bytes < weight - weight / 8;
      encodings.put(key, pays ? new SharedBits(ledger, out, start, out.bitLength()) : null);
      out.truncate(start);
    }
    SharedBits bits = encodings.get(key);
    if (bits != null) {
      spliced.add(bits);
      splicedAt.add(out.bitLength());
      splicedBits += bits.bitLength();
    }
    return bits != null;
  }
}
