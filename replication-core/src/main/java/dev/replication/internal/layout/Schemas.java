package dev.replication.internal.layout;

import dev.replication.Actor;
import dev.replication.ActorComponent;
import dev.replication.NetObject;
import dev.replication.Pawn;
import dev.replication.PlayerController;
import dev.replication.Prediction;
import dev.replication.internal.layout.schema.Name;
import dev.replication.internal.layout.schema.Schema;
import dev.replication.internal.layout.schema.TypeTable;
import dev.replication.internal.layout.value.TypeRef;
import dev.replication.internal.layout.value.ValueCodec;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.WildcardType;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Describes layouts as a {@link Schema}. */
final class Schemas {
  /** In the order of {@link Schema.Base}, in which a class comes after its parents. */
  private static final List<Class<?>> BASES =
      List.of(
          NetObject.class, ActorComponent.class, Actor.class, Pawn.class, PlayerController.class);

  private Schemas() {}

  static Schema of(
      List<RepLayout> layouts,
      List<RpcMethod> rpcs,
      Collection<ValueCodec> inputs,
      TypeTable table) {
    Map<Class<?>, Integer> ids = new HashMap<>();
    layouts.forEach(layout -> ids.put(layout.type(), layout.classId()));
    List<Schema.NetClass> classes =
        layouts.stream().map(layout -> describe(layout, ids, table)).toList();
    List<Schema.Rpc> calls = rpcs.stream().map(rpc -> rpc.describe(table)).toList();
    List<Schema.Input> described =
        inputs.stream()
            .map(input -> new Schema.Input(formatOf(input), input.describe(table)))
            .toList();
    return new Schema(table.types(), calls, classes, described);
  }

  /** Returns the first four bytes of the hash of a schema that has just this type. */
  static int formatOf(ValueCodec codec) {
    TypeTable table = new TypeTable();
    codec.describe(table);
    return (int)
        (new Schema(table.types(), List.of(), List.of(), List.of()).hash() >> Integer.SIZE);
  }

  /** Returns each {@code I} for which a class has a field declared as {@code Prediction<I>}. */
  static Stream<Class<?>> inputsOf(Class<?> leaf) {
    return Hierarchy.parentsFirst(leaf).stream()
        .flatMap(type -> Hierarchy.fieldsOf(type).stream())
        .filter(field -> field.getType() == Prediction.class)
        .mapMulti(
            (field, found) -> {
              if (field.getGenericType() instanceof ParameterizedType prediction
                  && !(prediction.getActualTypeArguments()[0] instanceof WildcardType)) {
                Class<?> input =
                    TypeRef.seenFrom(leaf, field.getDeclaringClass(), prediction)
                        .arguments()
                        .get(0)
                        .raw();
                if (input != Object.class) {
                  found.accept(input);
                }
              }
            });
  }

  private static Schema.NetClass describe(
      RepLayout layout, Map<Class<?>, Integer> ids, TypeTable table) {
    int base = 0;
    int parent = -1;
    for (Class<?> type : Hierarchy.parentsFirst(layout.type())) {
      base = Math.max(base, BASES.indexOf(type));
      parent = type == layout.type() ? parent : ids.getOrDefault(type, parent);
    }
    return new Schema.NetClass(
        Name.of(layout.type().getName(), layout.type()).text(),
        Schema.Base.values()[base],
        parent,
        IntStream.range(0, layout.fieldCount())
            .mapToObj(i -> layout.field(i).describe(table))
            .toList(),
        new TreeMap<>(layout.rpcsByName()).values().stream().map(RpcMethod::id).toList());
  }
}
