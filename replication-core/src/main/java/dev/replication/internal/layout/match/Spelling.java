package dev.replication.internal.layout.match;

import dev.replication.internal.bits.Quantizer;
import dev.replication.internal.layout.schema.Name;
import dev.replication.internal.layout.schema.Schema;
import dev.replication.internal.layout.schema.SchemaType;
import dev.replication.internal.layout.schema.SchemaType.Kind;
import java.util.Locale;
import java.util.Objects;

/** The parts of a schema in words. Two that are spelled alike agree at their top level. */
final class Spelling {
  private Spelling() {}

  static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  static String of(Schema.Rpc rpc) {
    return "%s %s RPC of %s argument(s)%s"
        .formatted(
            rpc.reliable() ? "a reliable" : "an unreliable",
            of(rpc.kind()),
            rpc.parameters().size(),
            !rpc.answers()
                ? ""
                : rpc.answer().isEmpty() ? " with an empty answer" : " with an answer");
  }

  static String of(SchemaType type) {
    Quantizer.Grid grid = type.grid();
    boolean serialized = type.kind() == Kind.SERIALIZED || type.kind() == Kind.DELTA_SERIALIZED;
    return (type.kind().isPrimitive() && type.nullable() ? "boxed " : "")
        + of(type.kind())
        + (grid == null
            ? ""
            : grid.quantizer(type.kind() == Kind.FLOAT || type.kind() == Kind.DOUBLE))
        + (type.name().isEmpty() ? "" : " " + Name.parse(type.name()).current())
        + (serialized && !type.labels().isEmpty() ? " version " + type.labels().get(0) : "");
  }

  /** Returns what a value may lose between two types that fit. */
  static String caveat(SchemaType one, SchemaType other) {
    if (one.kind().isPrimitive() && one.kind() != other.kind()) {
      return "A value that the receiver's type cannot hold is skipped.";
    }
    return Objects.equals(one.grid(), other.grid())
        ? ""
        : "A value is rounded to both, and clamped to the range of each.";
  }
}
