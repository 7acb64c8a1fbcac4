package dev.replication.internal.layout;

import dev.replication.NetObject;
import dev.replication.PlayerController;
import dev.replication.internal.layout.value.TypeRef;
import dev.replication.internal.layout.value.ValueCodec;
import dev.replication.internal.layout.value.ValueCodecs;
import dev.replication.internal.layout.value.ValueException;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/** What a game has registered so far. Nothing is judged until {@link #build}. */
public final class Registrations {
  private final Set<Class<?>> classes = new HashSet<>(Set.of(PlayerController.class));
  private final Map<Class<?>, Supplier<?>> factories = new HashMap<>();
  private final Map<Class<?>, Object> serializers = new HashMap<>();
  private final List<MethodHandles.Lookup> lookups = new ArrayList<>();
  private final List<String> conflicts = new ArrayList<>();

  /** Registers a class. */
  public void add(Class<?> type) {
    classes.add(type);
  }

  /** Registers a class with its factory. */
  public void add(Class<?> type, Supplier<?> factory) {
    classes.add(type);
    putOnce(factories, type, factory, "factories");
  }

  /** Registers a serializer. */
  public void addSerializer(Class<?> type, Object serializer) {
    putOnce(serializers, type, serializer, "serializers");
  }

  /** Adds a way into a named module. */
  public void addLookup(MethodHandles.Lookup lookup) {
    lookups.add(lookup);
  }

  /** Builds every layout, or throws a {@code NetTypeException} with every mistake. */
  public RepLayoutCache build() {
    return build(Probes::generate);
  }

  RepLayoutCache build(Probes.Factory probes) {
    Mistakes mistakes = new Mistakes();
    conflicts.forEach(mistakes::add);
    ClassAccess access = new ClassAccess(lookups);
    ValueCodecs codecs = new ValueCodecs(Map.copyOf(serializers), access);
    FieldScanner fields = new FieldScanner(codecs, serializers.keySet(), access, mistakes);
    RpcScanner rpcs = new RpcScanner(codecs, access, mistakes);

    List<RepLayout> layouts = new ArrayList<>();
    Map<String, ValueCodec> inputs = new TreeMap<>();
    for (Class<?> type : usableClassesByName(mistakes)) {
      Schemas.inputsOf(type).forEach(input -> addInput(input, codecs, inputs, mistakes));
      Instantiator instantiator = Instantiator.of(type, factories.get(type), access, mistakes);
      layouts.add(
          new RepLayout(
              layouts.size(), type, instantiator, fields.scan(type), rpcs.scan(type), probes));
    }
    mistakes.throwIfAny();
    return new RepLayoutCache(layouts, rpcs.methodsById(), inputs.values(), codecs);
  }

  private static void addInput(
      Class<?> input, ValueCodecs codecs, Map<String, ValueCodec> byName, Mistakes mistakes) {
    try {
      byName.put(
          input.getName(),
          codecs.codecFor(TypeRef.of(input), null, "Prediction<" + Names.of(input) + ">"));
    } catch (ValueException mistake) {
      mistakes.addAll(mistake);
    }
  }

  /** Ids follow the names, so that they do not depend on the order of registration. */
  private Collection<Class<?>> usableClassesByName(Mistakes mistakes) {
    Map<String, Class<?>> byName = new TreeMap<>();
    for (Class<?> type : classes) {
      if (!NetObject.class.isAssignableFrom(type)) {
        mistakes.add(
            Names.of(type),
            "only subclasses of NetObject are registered.",
            "Extend Actor or ActorComponent, or leave it out: structs are found through fields.");
      } else if (byName.put(type.getName(), type) != null) {
        mistakes.add(
            Names.of(type),
            "two class loaders each gave a class named " + type.getName() + ".",
            "Register only one of them.");
      }
    }
    return byName.values();
  }

  private <V> void putOnce(Map<Class<?>, V> map, Class<?> type, V value, String what) {
    V earlier = map.putIfAbsent(type, value);
    if (earlier != null && !earlier.equals(value)) {
      conflicts.add(Names.of(type) + ": it was given two " + what + ". Keep one of them.");
    }
  }
}
