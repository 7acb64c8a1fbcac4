package dev.replication;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives the earlier names of a class, field, record component, RPC or enum constant, so that it is
 * still matched with {@linkplain NetServer.Builder#acceptOtherVersions other builds} and with
 * replays. Only the newer build needs it.
 *
 * <pre>{@code
 * @Replicated @Formerly("hp") int health;
 * }</pre>
 *
 * <p>An earlier name must not be in use beside it. A class's may be simple or have its package.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.FIELD, ElementType.RECORD_COMPONENT, ElementType.METHOD})
public @interface Formerly {
  /** Returns the earlier names. */
  String[] value();
}
