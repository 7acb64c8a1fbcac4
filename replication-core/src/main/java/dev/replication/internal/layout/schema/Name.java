package dev.replication.internal.layout.schema;

import dev.replication.Formerly;
import dev.replication.NetTypeException;
import java.lang.reflect.AnnotatedElement;
import java.util.List;
import java.util.stream.Stream;

/**
 * A name with its earlier ones. Schemas and replays write them as one text, divided by a character
 * that the JVM allows in no name.
 */
public record Name(String current, List<String> former) {
  private static final String DIVIDER = ";";

  /** Returns a name that has had no other. */
  public static Name of(String current) {
    return new Name(current, List.of());
  }

  /** Returns the name of a class or member, with those in its {@link Formerly}. */
  public static Name of(String current, AnnotatedElement named) {
    Formerly formerly = named.getAnnotation(Formerly.class);
    List<String> former = formerly == null ? List.of() : List.of(formerly.value());
    if (former.stream().anyMatch(name -> name.isBlank() || name.contains(DIVIDER))) {
      throw new NetTypeException(
          "%s: @Formerly has %s. Give each name by itself, as in @Formerly({\"a\", \"b\"})."
              .formatted(current, former));
    }
    return new Name(current, former);
  }

  /** Undoes {@link #text}. */
  public static Name parse(String text) {
    List<String> all = List.of(text.split(DIVIDER, -1));
    return new Name(all.get(0), all.subList(1, all.size()));
  }

  /** Returns all the names as one text. */
  public String text() {
    return String.join(DIVIDER, all().toList());
  }

  /** Returns the current name, and then the others. */
  public Stream<String> all() {
    return Stream.concat(Stream.of(current), former.stream());
  }

  /** Returns a class's names without their packages and enclosing classes. */
  public Name simple() {
    return new Name(simple(current), former.stream().map(Name::simple).toList());
  }

  private static String simple(String binary) {
    String last = binary.substring(Math.max(binary.lastIndexOf('.'), binary.lastIndexOf('$')) + 1);
    return last.replaceFirst("^\\d+", ""); // A local class has a number before its name.
  }
}
