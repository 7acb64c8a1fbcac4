package dev.replication.internal.replay;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;

/**
 * A level in a {@link Scene}.
 *
 * @param manifest each member's path and class, in the order of their guids
 * @param gone the guids of the members that were destroyed or torn off
 */
record SceneLevel(long firstGuid, String name, List<String> manifest, LongSet gone) {
  static SceneLevel read(BitReader in, long firstGuid) {
    return new SceneLevel(
        firstGuid,
        ByteFormat.readText(in),
        Catalog.readList(in, () -> ByteFormat.readText(in)),
        new LongOpenHashSet());
  }

  boolean contains(long guid) {
    return guid >= firstGuid && guid - firstGuid < manifest.size();
  }

  void write(BitWriter out) {
    Entry.begin(out, Entry.LEVEL_LOADED, firstGuid);
    ByteFormat.writeText(out, name);
    ByteFormat.writeNumber(out, manifest.size());
    manifest.forEach(line -> ByteFormat.writeText(out, line));
    gone.forEach((long guid) -> Entry.begin(out, Entry.LEVEL_MEMBER_GONE, guid));
  }
}
