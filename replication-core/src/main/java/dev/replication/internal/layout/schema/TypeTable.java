package dev.replication.internal.layout.schema;

import dev.replication.internal.bits.Quantizer;
import dev.replication.internal.layout.schema.SchemaType.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects the types of a schema, each once. Every method that adds one returns its place. */
public final class TypeTable {
  private final List<SchemaType> types = new ArrayList<>();
  private final Map<Object, Integer> places = new HashMap<>();

  /** Adds a primitive type. */
  public int primitive(Kind kind, boolean boxed, @Nullable Quantizer quantizer) {
    Quantizer.Grid grid = quantizer == null ? null : quantizer.grid();
    return intern(new SchemaType(kind, boxed, grid, "", List.of(), List.of()));
  }

  /** Adds a type that has no name. */
  public int add(Kind kind, Integer... parts) {
    return add(kind, "", List.of(), List.of(parts));
  }

  /** Adds any type but a primitive or a struct. */
  public int add(Kind kind, String name, List<String> labels, List<Integer> parts) {
    return intern(new SchemaType(kind, true, null, name, labels, parts));
  }

  /**
   * Adds a struct. It takes its place before its members do, so that they can refer to it.
   *
   * @param identity equal for each use of one struct
   */
  public int struct(
      Object identity, String name, List<String> labels, Supplier<List<Integer>> members) {
    int place = types.size();
    Integer known = places.putIfAbsent(identity, place);
    if (known != null) {
      return known;
    }
    types.add(new SchemaType(Kind.STRUCT, true, null, name, labels, List.of()));
    types.set(place, new SchemaType(Kind.STRUCT, true, null, name, labels, members.get()));
    return place;
  }

  /** Returns the types so far. */
  public List<SchemaType> types() {
    return List.copyOf(types);
  }

  private int intern(SchemaType type) {
    int place = places.computeIfAbsent(type, added -> types.size());
    if (place == types.size()) {
      types.add(type);
    }
    return place;
  }
}
