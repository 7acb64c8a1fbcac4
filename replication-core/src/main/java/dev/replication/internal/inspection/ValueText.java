package dev.replication.internal.inspection;

import dev.replication.internal.layout.value.NetRef;
import dev.replication.internal.layout.value.Shape;
import java.lang.reflect.Array;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Prints a frozen value as Java prints records and collections. It stops once it has more than the
 * page shows, so a large value does not hold up the tick.
 */
final class ValueText {
  private static final int MAX_LENGTH = 1_000;
  private static final int MAX_CUSTOM_BYTES = 16 * 1_024;

  private final StringBuilder text = new StringBuilder();
  private final LongFunction<String> references;

  private ValueText(LongFunction<String> references) {
    this.references = references;
  }

  static String of(Shape shape, @Nullable Object frozen, LongFunction<String> references) {
    ValueText printer = new ValueText(references);
    printer.print(shape, frozen);
    return printer.text.toString();
  }

  private void print(Shape shape, @Nullable Object frozen) {
    if (frozen == null) {
      text.append("null");
      return;
    }
    switch (shape.kind()) {
      case REFERENCE -> text.append(references.apply(((NetRef) frozen).guid()));
      case ENUM -> text.append(((Enum<?>) frozen).name());
      case CUSTOM -> {
        int bytes = Shape.bytesOf(frozen).length;
        text.append(bytes > MAX_CUSTOM_BYTES ? "(" + bytes + " bytes)" : shape.thaw(frozen));
      }
      case SEALED -> {
        int variant = (Integer) Objects.requireNonNull(Shape.partsOf(frozen)[0]);
        print(shape.parts().get(variant), Shape.partsOf(frozen)[1]);
      }
      case STRUCT, LIST, MAP, NUMBERED -> printParts(shape, frozen);
      default -> text.append(shape.thaw(frozen));
    }
  }

  private void printParts(Shape shape, Object frozen) {
    if (shape.isPrimitiveArray()) {
      Object array = shape.thaw(frozen);
      join("[", Array.getLength(array), i -> text.append(Array.get(array, i)), "]");
      return;
    }
    @Nullable Object[] parts = Shape.partsOf(frozen);
    boolean isMap = shape.kind() == Shape.Kind.MAP;
    join(
        isMap ? "{" : shape.name() + "[",
        parts.length,
        i -> printPart(shape, i, parts[i]),
        isMap ? "}" : "]");
  }

  private void printPart(Shape shape, int index, @Nullable Object part) {
    switch (shape.kind()) {
      case STRUCT -> {
        text.append(shape.labels().get(index)).append('=');
        print(shape.parts().get(index), part);
      }
      case MAP -> {
        print(shape.parts().get(0), Shape.partsOf(part)[0]);
        text.append('=');
        print(shape.parts().get(1), Shape.partsOf(part)[1]);
      }
      case NUMBERED -> print(shape.parts().get(1), Shape.partsOf(part)[1]);
      default -> print(shape.parts().get(0), part);
    }
  }

  private void join(String open, int count, IntConsumer printer, String close) {
    text.append(open);
    for (int i = 0; i < count && text.length() <= MAX_LENGTH; i++) {
      text.append(i > 0 ? ", " : "");
      printer.accept(i);
    }
    text.append(close);
  }
}
