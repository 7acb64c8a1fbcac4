package dev.replication;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets the server run this method on itself and on every client to which the object is relevant,
 * with {@code rpc(this::method, arguments)}. On a client that call runs only there. Calling the
 * method directly just runs it.
 *
 * <p>The method returns void, and is neither static, protected, varargs nor overloaded by another
 * RPC. An override inherits its role.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface MulticastRpc {
  /** Returns whether calls run exactly once and in order (the default), or at most once. */
  boolean reliable() default true;

  /**
   * Returns whether clients that are merely out of range get the call too, and the actor with it.
   * Only for reliable calls, and off by default.
   */
  boolean ignoreDistance() default false;
}
