package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import dev.replication.NotReplicated;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A record or a plain class. An {@code Optional} is a record of one member, and a singleton of
 * none.
 *
 * <pre>
 * value  each member, whole
 * patch  for each member a bit, set if it changed, and then its delta
 * </pre>
 */
final class StructCodec extends Codec {
  final Class<?> type;

  /** Equal for the codecs of one type, which a schema lists once. */
  final Object identity;

  /** Whether an instance is made from its members, and never filled. */
  final boolean isRecord;

  final boolean hasLocalComponents;
  StructMember[] members = {};

  /** From an array of a record's members, or an empty one for a class, to a new instance. */
  private @Nullable MethodHandle constructor;

  private List<LocalField> localFields = List.of();
  private @Nullable Object singleton;

  StructCodec(Class<?> type, Object identity) {
    this.identity = identity;
    this.type = type;
    isRecord = type.isRecord() || Optionals.isOptional(type);
    hasLocalComponents =
        type.isRecord()
            && Stream.of(type.getRecordComponents())
                .anyMatch(each -> each.isAnnotationPresent(NotReplicated.class));
  }

  /** Completes the codec. This is a second step because a type may contain itself. */
  void define(List<StructMember> allMembers, MethodHandle create, List<LocalField> local) {
    localFields = List.copyOf(local);
    members = allMembers.toArray(new StructMember[0]);
    constructor =
        create
            .asFixedArity()
            .asSpreader(Object[].class, create.type().parameterCount())
            .asType(MethodType.methodType(Object.class, Object[].class));
  }

  void defineSingleton(Object instance) {
    singleton = instance;
  }

  /** Returns whether {@link #create} works without arguments. */
  boolean isConstructible() {
    return !isRecord && constructor != null;
  }

  @Override
  boolean fillsInPlace() {
    return !isRecord;
  }

  @Override
  Object freezeValue(Object live, @Nullable Object previous, Freezer freezer, int depth) {
    if (live.getClass() != type) {
      checkLosesNothing(live.getClass());
    }
    Bounds.checkDepth(depth, freezer.limits());
    @Nullable Object[] old = previous == null ? new Object[members.length] : Node.partsOf(previous);
    @Nullable Object[] parts = previous == null ? old : null;
    for (int i = 0; i < members.length; i++) {
      Object part;
      try {
        part = members[i].freeze(live, old[i], freezer, depth + 1);
      } catch (Refusal refusal) {
        if (parts == null && refusal.attempt == old[i]) {
          throw refusal.after(previous);
        }
        parts = parts == null ? old.clone() : parts;
        parts[i] = refusal.attempt;
        throw refusal.after(node(parts));
      }
      if (part != old[i]) {
        parts = parts == null ? old.clone() : parts;
        parts[i] = part;
      }
    }
    return Bounds.checkSize(
        parts == null ? (Node) Objects.requireNonNull(previous) : node(parts), freezer);
  }

  @Override
  void writeValue(BitWriter out, Object frozen) {
    @Nullable Object[] parts = Node.partsOf(frozen);
    for (int i = 0; i < members.length; i++) {
      members[i].codec().write(out, parts[i]);
    }
  }

  @Override
  Object readValue(BitReader in, NetLimits limits, int depth) {
    Bounds.checkReceivedDepth(depth, limits);
    @Nullable Object[] parts = new Object[members.length];
    for (int i = 0; i < members.length; i++) {
      parts[i] = members[i].codec().read(in, limits, depth + 1);
    }
    return node(parts);
  }

  @Override
  long valueBits(Object frozen) {
    return members.length == 0 ? 0 : ((Node) frozen).bits;
  }

  @Override
  boolean writePatch(BitWriter out, Object base, Object frozen) {
    @Nullable Object[] old = Node.partsOf(base);
    @Nullable Object[] parts = Node.partsOf(frozen);
    for (int i = 0; i < members.length; i++) {
      boolean changed = !Objects.equals(old[i], parts[i]);
      out.writeBit(changed);
      if (changed) {
        members[i].codec().writeDelta(out, old[i], parts[i]);
      }
    }
    return true;
  }

  @Override
  Object readPatch(BitReader in, Object base, NetLimits limits, int depth) {
    @Nullable Object[] parts = Node.partsOf(base).clone();
    for (int i = 0; i < members.length; i++) {
      if (in.readBit()) {
        parts[i] = members[i].codec().readDelta(in, parts[i], limits, depth + 1);
      }
    }
    return node(parts);
  }

  @Override
  Object resolveValue(Object frozen, Resolver resolver) {
    @Nullable Object[] parts = Node.partsOf(frozen).clone();
    for (int i = 0; i < members.length; i++) {
      parts[i] = members[i].codec().resolve(parts[i], resolver);
    }
    return Node.resolved(parts);
  }

  @Override
  Object thawValue(Object resolved, @Nullable Object existing, Thawer thawer) {
    if (singleton != null) {
      return singleton;
    }
    Object old = type.isInstance(existing) ? existing : null;
    if (isRecord) {
      @Nullable Object[] parts = Node.partsOf(resolved);
      @Nullable Object[] components =
          members.length == 0 ? Node.NO_PARTS : new Object[members.length];
      for (int i = 0; i < members.length; i++) {
        components[i] = members[i].thawComponent(old, parts[i], thawer);
      }
      // A component that stays behind may be given something mutable by the constructor.
      return hasLocalComponents ? thawer.own(create(components)) : create(components);
    }
    Object struct = old != null && thawer.take(old) ? old : create(Node.NO_PARTS);
    if (old != null && struct != old) {
      inherit(struct, old);
    }
    fillValue(resolved, struct, thawer);
    return thawer.own(struct);
  }

  @Override
  boolean fillValue(Object resolved, Object target, Thawer thawer) {
    @Nullable Object[] parts = Node.partsOf(resolved);
    for (int i = 0; i < members.length; i++) {
      members[i].thawInto(target, parts[i], thawer);
    }
    return true;
  }

  @Override
  void inherit(Object fresh, Object replaced) {
    localFields.forEach(field -> field.inherit(fresh, replaced));
    for (StructMember member : members) {
      member.inherit(fresh, replaced);
    }
  }

  Node node(@Nullable Object[] parts) {
    long bits = 0;
    for (int i = 0; i < members.length; i++) {
      bits += members[i].codec().bits(parts[i]);
    }
    return members.length == 0 ? Node.EMPTY : new Node(parts, bits);
  }

  Object create(@Nullable Object[] arguments) {
    try {
      return (Object) Objects.requireNonNull(constructor).invokeExact(arguments);
    } catch (Error error) {
      throw error;
    } catch (Throwable failure) {
      throw new Refusal(
          "the constructor of " + type.getSimpleName() + " threw " + failure, failure);
    }
  }

  /** A subclass that only adds behaviour travels as the declared class. */
  private void checkLosesNothing(Class<?> actual) {
    if (!type.isAssignableFrom(actual)) {
      throw new Refusal("holds a " + actual.getName() + ". Pass a " + type.getName() + ".");
    }
    for (Class<?> level = actual; level != type; level = level.getSuperclass()) {
      List<Field> lost = StructBuilder.REPLICATED_FIELDS.get(level);
      if (!lost.isEmpty()) {
        throw new Refusal(
            String.format(
                "holds a %s, which would travel as a %s and lose its field %s. Declare the"
                    + " subclass, use a sealed interface, or register a NetSerializer.",
                actual.getName(), type.getSimpleName(), lost.get(0).getName()));
      }
    }
  }
}
