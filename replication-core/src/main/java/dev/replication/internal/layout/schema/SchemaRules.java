package dev.replication.internal.layout.schema;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.bits.Quantizer;
import dev.replication.internal.layout.schema.SchemaType.Kind;
import java.util.HashSet;
import java.util.List;

/** What must hold of a peer's schema, so that code which walks it needs no checks of its own. */
final class SchemaRules {
  /** How deep types may nest without a struct between them. Values have a limit of their own. */
  private static final int MAX_DEPTH = 128;

  /** A sealed type counts for this many, since {@code NetLimits.maxNesting} does not count it. */
  private static final int SEALED_DEPTH = 8;

  /** Each type may cost a client that adapts a few kilobytes. */
  static final int MAX_TYPES = 16_384;

  private static final int MAX_MEMBERS = 1_024;

  private SchemaRules() {}

  static void check(Schema schema) {
    List<SchemaType> types = schema.types();
    BitReader.atMost(types.size(), MAX_TYPES, "the count of types");
    int[] depths = new int[types.size()];
    for (int place = 0; place < types.size(); place++) {
      SchemaType type = types.get(place);
      checkShape(type, types);
      for (int part : type.parts()) {
        if (type.kind() != Kind.STRUCT && types.get(part).kind() != Kind.STRUCT) {
          require(part < place, "only a struct may contain itself or come after its container");
          depths[place] =
              Math.max(
                  depths[place], depths[part] + (type.kind() == Kind.SEALED ? SEALED_DEPTH : 1));
        }
      }
      BitReader.atMost(depths[place], MAX_DEPTH, "the depth of a type");
    }
    for (Schema.Rpc rpc : schema.rpcs()) {
      rpc.parameters().forEach(type -> at(types, type));
      rpc.answer().forEach(type -> at(types, type));
      require(rpc.answer().size() <= (rpc.answers() ? 1 : 0), "an RPC has too many answers");
    }
    schema.inputs().forEach(input -> at(types, input.type()));
    for (Schema.NetClass type : schema.classes()) {
      require(type.parent() < schema.classes().size(), "a class's parent does not exist");
      BitReader.atMost(type.fields().size(), MAX_MEMBERS, "the count of a class's fields");
      require(new HashSet<>(type.rpcs()).size() == type.rpcs().size(), "a class has an RPC twice");
      type.rpcs().forEach(rpc -> at(schema.rpcs(), rpc));
      type.fields().forEach(field -> checkEncoding(field, at(types, field.type())));
    }
    checkParentsEnd(schema.classes());
  }

  private static void checkShape(SchemaType type, List<SchemaType> types) {
    Kind kind = type.kind();
    require(
        type.parts().size() == kind.partCount(type.labels().size()),
        "a type has the wrong number of parts");
    type.parts().forEach(part -> at(types, part));
    require(
        kind != Kind.STRUCT || type.parts().size() <= MAX_MEMBERS, "a struct has too many members");
    require(type.nullable() || kind.isPrimitive(), "only a primitive can lack null");
    if (kind == Kind.PRIMITIVE_ARRAY) {
      require(
          !types.get(type.parts().get(0)).nullable(),
          "an array of primitives holds something else");
    }
    Quantizer.Grid grid = type.grid();
    if (grid != null) {
      require(kind.isPrimitive() && kind != Kind.BOOLEAN, "only a number can be quantized");
      require(
          isSound(grid, kind == Kind.FLOAT || kind == Kind.DOUBLE), "a quantization is impossible");
    }
  }

  private static boolean isSound(Quantizer.Grid grid, boolean floating) {
    try {
      return grid.quantizer(floating).grid().equals(grid);
    } catch (IllegalArgumentException badRange) {
      return false;
    }
  }

  private static void checkEncoding(Schema.Field field, SchemaType type) {
    boolean word = !type.nullable() || type.kind() == Kind.ENUM || type.kind() == Kind.REFERENCE;
    boolean fits =
        switch (field.encoding()) {
          case VALUE -> !word;
          case WORD -> word;
          case PREDICTED_WORD -> !type.nullable();
        };
    require(fits, "a field's encoding does not fit its type");
  }

  /** Each walk stops at a class that any walk has met, so together they take linear time. */
  private static void checkParentsEnd(List<Schema.NetClass> classes) {
    int[] metBy = new int[classes.size()];
    for (int walk = 1; walk <= classes.size(); walk++) {
      int place = walk - 1;
      for (; place >= 0 && metBy[place] == 0; place = classes.get(place).parent()) {
        metBy[place] = walk;
      }
      require(place < 0 || metBy[place] != walk, "a class extends itself");
    }
  }

  private static <T> T at(List<T> list, int place) {
    return list.get(BitReader.atMost(place, list.size() - 1, "a place in a schema"));
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new MalformedDataException(otherwise);
    }
  }
}
