package dev.replication.internal.layout.value;

import dev.replication.Quantize;
import dev.replication.internal.layout.schema.Name;
import dev.replication.internal.layout.schema.NameMatch;
import dev.replication.internal.layout.schema.SchemaType;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the codecs of one set of types. Used by one thread, while those types are built. */
public final class ValueCodecs {
  /** Gives access to the game's classes. */
  @FunctionalInterface
  public interface Access {
    /**
     * Returns a lookup with private access to {@code type}.
     *
     * @throws ValueException if its module does not allow that
     */
    MethodHandles.Lookup lookupIn(Class<?> type);
  }

  private final Map<Class<?>, SerializerCodec> serialized = new HashMap<>();
  private final Access access;

  /**
   * Makes a factory.
   *
   * @param serializers the game's {@code NetSerializer} for each class that has one
   */
  public ValueCodecs(Map<Class<?>, ?> serializers, Access access) {
    this.access = access;
    serializers.forEach(
        (type, serializer) ->
            serialized.put(
                type,
                new SerializerCodec(
                    type, Containers.cast(serializer), Overwriter.of(type, access))));
  }

  /**
   * Returns the codec for a field or parameter; primitives are passed to it boxed.
   *
   * @param path the member, such as {@code Chest.loot}
   * @throws ValueException if the type cannot replicate; each mistake is a line of the message
   */
  public ValueCodec codecFor(TypeRef type, @Nullable Quantize range, String path) {
    CodecBuilder builder = new CodecBuilder(serialized, access);
    Codec codec =
        range == null ? builder.build(type, null, path) : builder.buildQuantized(type, range, path);
    if (!builder.mistakes.isEmpty()) {
      throw new ValueException(String.join("\n", builder.mistakes));
    }
    return new ValueCodec(
        codec,
        path,
        builder.foundReference,
        builder.foundReference && builder.foundKeys,
        !builder.applied.isEmpty());
  }

  /** Returns the one serializer that can apply the patches of another build's type, or null. */
  @Nullable Codec deltaSerializerOf(SchemaType type) {
    List<SerializerCodec> found =
        serialized.values().stream()
            .filter(codec -> codec.hasPatches() && codec.version().equals(type.labels()))
            .filter(codec -> NameMatch.isSame(OwnTypes.nameOf(codec.type), Name.parse(type.name())))
            .toList();
    return found.size() == 1 ? found.get(0) : null;
  }
}
