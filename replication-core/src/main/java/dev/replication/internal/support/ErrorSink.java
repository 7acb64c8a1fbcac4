package dev.replication.internal.support;

import org.jspecify.annotations.Nullable;

/** Takes exceptions from the game's code, so that the rest of the tick still happens. */
@FunctionalInterface
public interface ErrorSink {
  /**
   * Reports one failure.
   *
   * @param subject the object whose code or data failed, if there is one
   * @param member what failed, such as {@code Soldier.onRepHealth}
   */
  void report(@Nullable Object subject, String member, Throwable error);
}
