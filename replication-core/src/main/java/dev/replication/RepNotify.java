package dev.replication;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Replicates a field, and calls a method on each client when a new value arrives.
 *
 * <p>The method takes nothing, or the old value. "Old" means last received, and at first the
 * constructor's, so a write on the client cannot suppress the call. It runs after the whole packet
 * has been applied, and never on the server. Within an object the methods run in field order: a
 * parent class's fields first, and those of one class by name.
 *
 * <p>Add {@link Replicated} as well to give the field a condition.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface RepNotify {
  /** Returns the method's name. The default for a field {@code health} is {@code onRepHealth}. */
  String value() default "";

  /**
   * Returns whether the method also runs for a value equal to the old one: when the object first
   * appears, and at least once for each change received. Off by default.
   */
  boolean always() default false;
}
