package dev.replication.internal.layout;

import dev.replication.NetTypeException;
import dev.replication.NetTypes;
import dev.replication.internal.layout.match.Differences;
import dev.replication.internal.layout.schema.Schema;
import dev.replication.internal.layout.schema.SchemaFormat;
import dev.replication.internal.layout.schema.TypeTable;
import dev.replication.internal.layout.value.ConstructedStructs;
import dev.replication.internal.layout.value.ForeignTypes;
import dev.replication.internal.layout.value.Shape;
import dev.replication.internal.layout.value.TypeRef;
import dev.replication.internal.layout.value.ValueCodec;
import dev.replication.internal.layout.value.ValueCodecs;
import dev.replication.internal.support.Internals;
import java.lang.invoke.VarHandle;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The layouts and RPCs of one set of types. Immutable, and safe for any thread. */
public final class RepLayoutCache {
  private static final VarHandle INSIDE = Internals.field(NetTypes.class, "layouts");

  private final List<RepLayout> layouts;
  private final Map<Class<?>, RepLayout> layoutsByType = new HashMap<>();
  private final List<RpcMethod> rpcs;
  private final List<ValueCodec> inputs;
  private final TypeTable table = new TypeTable();
  private final Schema schema;
  private final byte[] schemaBytes;
  private final long hash;
  private final ValueCodecs codecs;
  private final Map<Class<?>, ValueCodec> codecsByType = new HashMap<>();
  private @Nullable Map<Integer, byte[]> constructed;

  RepLayoutCache(
      List<RepLayout> layouts,
      List<RpcMethod> rpcs,
      Collection<ValueCodec> inputs,
      ValueCodecs codecs) {
    this.codecs = codecs;
    this.layouts = List.copyOf(layouts);
    this.rpcs = List.copyOf(rpcs);
    this.inputs = List.copyOf(inputs);
    schema = Schemas.of(layouts, rpcs, inputs, table);
    schema.checkFormerNames();
    schemaBytes = SchemaFormat.write(schema);
    hash = schema.hash();
    layouts.forEach(layout -> layoutsByType.put(layout.type(), layout));
  }

  /** Returns the layouts behind the public handle. */
  public static RepLayoutCache of(NetTypes types) {
    return (RepLayoutCache) INSIDE.get(Objects.requireNonNull(types, "types"));
  }

  /**
   * Returns the layout of a class, or of its nearest registered parent.
   *
   * @throws NetTypeException if there is none, or the class has replicated members that it lacks
   */
  public RepLayout layoutOf(Class<?> type) {
    RepLayout layout = find(type);
    if (layout == null) {
      throw new NetTypeException(
          ("%1$s: neither it nor a parent is registered, so clients cannot build it. Add %1$s.class"
                  + " to the NetTypes of both ends, or call setReplicates(false).")
              .formatted(Names.of(type)));
    }
    return layout;
  }

  /** Like {@link #layoutOf}, but returns null for a class that has nothing to replicate. */
  public @Nullable RepLayout find(Class<?> type) {
    RepLayout layout = layoutsByType.get(type);
    if (layout != null) {
      return layout;
    }
    Class<?> parent = type.getSuperclass();
    while (parent != null && !layoutsByType.containsKey(parent)) {
      parent = parent.getSuperclass();
    }
    Optional<String> member = Hierarchy.memberAddedSince(parent, type);
    if (member.isPresent()) {
      throw new NetTypeException(
          ("%1$s: it would not replicate, because %2$s is not registered. Add %2$s.class to the"
                  + " NetTypes of both ends.")
              .formatted(member.get(), Names.of(type)));
    }
    return parent == null ? null : layoutsByType.get(parent);
  }

  /** Returns the layout with a class id, or null if a peer made the id up. */
  public @Nullable RepLayout byId(int classId) {
    return classId >= 0 && classId < layouts.size() ? layouts.get(classId) : null;
  }

  /** Returns the codec of a type that no field or RPC need mention, or throws as building does. */
  public synchronized ValueCodec codecFor(Class<?> type) {
    return codecsByType.computeIfAbsent(
        type, key -> codecs.codecFor(TypeRef.of(key), null, Names.of(key)));
  }

  /** Returns how many classes are registered; their ids count up from 0. */
  public int classCount() {
    return layouts.size();
  }

  /** Returns the RPC with an id, or null if a peer made the id up. */
  public @Nullable RpcMethod rpcById(int id) {
    return id >= 0 && id < rpcs.size() ? rpcs.get(id) : null;
  }

  /** Returns how many RPCs all classes have together; their ids count up from 0. */
  public int rpcCount() {
    return rpcs.size();
  }

  /** Returns everything that two ends must agree on. */
  public Schema schema() {
    return schema;
  }

  /** Returns the number that names the input of a {@code Prediction}, in the schema or not. */
  public static int inputFormatOf(ValueCodec input) {
    return Schemas.formatOf(input);
  }

  /** Returns a digest that is equal on two ends only if they can understand each other. */
  public long hash() {
    return hash;
  }

  /** Returns the schema's bytes, which a peer needs for {@link #differenceFrom}. */
  public byte[] describe() {
    return schemaBytes.clone();
  }

  /** Says, in text that is safe to log, which classes and members differ from a peer's. */
  public String differenceFrom(byte[] peerSchema) {
    return Differences.refusal(schema, peerSchema);
  }

  /** Returns the types of a peer's schema, which can be read and written but build nothing. */
  public List<Shape> shapesOf(Schema peer) {
    return ForeignTypes.shapesOf(peer.types(), codecs);
  }

  /** Returns {@link ConstructedStructs#of} all that a client can send. */
  public synchronized Map<Integer, byte[]> constructedStructs() {
    if (constructed == null) {
      Stream<Shape> arguments =
          rpcs.stream()
              .filter(rpc -> rpc.kind() == RpcKind.SERVER)
              .flatMap(rpc -> rpc.parameterShapes().stream());
      constructed =
          ConstructedStructs.of(
              Stream.concat(arguments, inputs.stream().map(Shape::of)).toList(), table);
    }
    return constructed;
  }

  @Override
  public String toString() {
    return layouts.toString();
  }
}
