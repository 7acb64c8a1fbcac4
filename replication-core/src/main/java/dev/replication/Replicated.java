package dev.replication;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Sends a field of a {@link NetObject} from the server to its clients whenever it changes.
 *
 * <p>Values are sampled at each flush: the latest always arrives, and one in between may not.
 * Changes made in place, at any depth, are found. The field may be private or inherited. It may be
 * final if its value can be filled in place, as a list's can. Writes on a client stay there.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Replicated {
  /** Returns which connections get the field. By default, all that have the object. */
  RepCondition condition() default RepCondition.NONE;

  /**
   * Returns whether the field is compared only after {@code markDirty()}. That makes an idle object
   * free, but a write that is not marked waits for the next one that is. Off by default.
   */
  boolean push() default false;
}
