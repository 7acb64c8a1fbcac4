package dev.replication;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Sends a number in fewer bits, by giving its range and precision. It goes on a replicated field, a
 * member of a struct or record, or a parameter of an RPC. On a struct, such as {@link Vec3}, or on
 * a collection, it applies to each float and double inside that has no range of its own, or to the
 * integers if there are none.
 *
 * <p>A value arrives within half a step; zero and both ends arrive exactly. A change too small to
 * reach another step is not sent. A value out of range is clamped, counted and logged once.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.RECORD_COMPONENT, ElementType.PARAMETER})
public @interface Quantize {
  /** Returns the least value. */
  double min();

  /** Returns the greatest value. */
  double max();

  /** Returns the distance between values. Integers may leave it out, and then use 1. */
  double step() default 0;
}
