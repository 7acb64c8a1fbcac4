package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.layout.schema.TypeTable;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;

/**
 * Tells a client of another build what to send for the members that only the server's structs have.
 */
public final class ConstructedStructs {
  private static final int MOST_BYTES = 1_024;

  private ConstructedStructs() {}

  /**
   * Returns, by its place in the schema, each plain class inside some types as its constructor
   * makes it. One that is large, refers to an object or cannot be made is left out, like a record.
   */
  public static Map<Integer, byte[]> of(List<Shape> types, TypeTable table) {
    Map<Integer, byte[]> all = new TreeMap<>();
    Set<Shape> seen = new HashSet<>(types);
    Queue<Shape> open = new ArrayDeque<>(types);
    for (Shape shape = open.poll(); shape != null; shape = open.poll()) {
      shape.parts.stream().filter(seen::add).forEach(open::add);
      Object frozen;
      try {
        frozen = shape.constructed(new LocalReferences(NetLimits.DEFAULT));
      } catch (Refusal cannot) {
        continue;
      }
      if (frozen != null
          && !Node.holdsReference(frozen)
          && shape.codec.bits(frozen) <= 8 * MOST_BYTES) {
        BitWriter out = new BitWriter();
        shape.codec.write(out, frozen);
        all.put(shape.describe(table), out.toByteArray());
      }
    }
    return all;
  }
}
