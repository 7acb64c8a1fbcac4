package dev.replication.internal.layout.schema;

import dev.replication.internal.bits.Quantizer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One level of a type. Its parts are places in the schema's list of types, so a type can contain
 * itself.
 *
 * @param nullable false only for a primitive that is not boxed
 * @param grid the quantization of a number, if it has one
 * @param name the binary name of a reference's class, the simple name of the game's other types, or
 *     else empty
 * @param labels the names of the constants, members or variants
 */
public record SchemaType(
    Kind kind,
    boolean nullable,
    Quantizer.@Nullable Grid grid,
    String name,
    List<String> labels,
    List<Integer> parts) {
  /** What a type is. The order is that of the bytes. */
  public enum Kind {
    BOOLEAN,
    BYTE,
    SHORT,
    CHAR,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    STRING,
    UUID,
    ENUM,
    REFERENCE,
    SERIALIZED,
    DELTA_SERIALIZED,
    STRUCT,
    SEALED,
    OPTIONAL,
    PRIMITIVE_ARRAY,
    LIST,
    SET,
    MAP,
    REPLICATED_LIST;

    /** Returns whether it is one of Java's eight primitive types. */
    public boolean isPrimitive() {
      return compareTo(DOUBLE) <= 0;
    }

    int partCount(int labelCount) {
      return switch (this) {
        case STRUCT, SEALED -> labelCount;
        case OPTIONAL, PRIMITIVE_ARRAY, LIST, SET, REPLICATED_LIST -> 1;
        case MAP -> 2;
        default -> 0;
      };
    }
  }
}
