package dev.replication.internal.layout;

import dev.replication.NetTypeException;
import dev.replication.internal.layout.value.ValueException;
import java.util.LinkedHashSet;
import java.util.Set;

/** Gathers what is wrong with a set of types, so that one exception can tell all of it. */
final class Mistakes {
  // A set, because each subclass finds its parent's mistakes again.
  private final Set<String> lines = new LinkedHashSet<>();

  void add(String place, String problem, String fix) {
    add(place + ": " + problem + " " + fix);
  }

  void add(String line) {
    lines.add(line);
  }

  void addAll(ValueException failure) {
    String.valueOf(failure.getMessage()).lines().forEach(this::add);
  }

  void throwIfAny() {
    if (lines.size() == 1) {
      throw new NetTypeException(lines.iterator().next());
    }
    if (lines.size() > 1) {
      throw new NetTypeException(
          "The replicated classes have "
              + lines.size()
              + " mistakes:\n"
              + String.join("\n", lines));
    }
  }
}
