package dev.replication.internal.layout.value;

import org.jspecify.annotations.Nullable;

/** Finds the objects that references name. */
@FunctionalInterface
public interface Resolver {
  /** Returns the object, or null if this end lacks it. The caller checks its class. */
  @Nullable Object find(long guid);
}
