package dev.replication.internal.support;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Reads the private field behind a public handle. Java has no visibility between "this package" and
 * "everyone", and a public getter would show internal types to games. The reading stays within this
 * module, and involves no state that could be set or replaced.
 */
public final class Internals {
  private Internals() {}

  /** Returns a field of one of this library's classes, static or not. Keep it in a constant. */
  public static VarHandle field(Class<?> owner, String name) {
    try {
      return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
          .unreflectVarHandle(owner.getDeclaredField(name));
    } catch (ReflectiveOperationException error) {
      throw new LinkageError(
          owner.getName() + "." + name + " is gone. Keep dev.replication from being obfuscated.",
          error);
    }
  }
}
