package dev.replication;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets the client that owns an object run this method on the server, with {@code rpc(this::method,
 * arguments)}. A call by any other client is dropped. Calling the method directly just runs it.
 *
 * <p>A reliable one may return a value or a {@code CompletionStage}, which a caller gets from
 * {@link NetObject#netRequest(Request.Of0) netRequest}.
 *
 * <p>The method is neither static, protected, varargs nor overloaded by another RPC. An override
 * inherits its role. The arguments come from a player's machine, so check them.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface ServerRpc {
  /** Returns whether calls run exactly once and in order (the default), or at most once. */
  boolean reliable() default true;

  /**
   * Returns the name of a boolean method with the same parameters, which runs first. If it returns
   * false, the caller is disconnected. By default there is none.
   */
  String validate() default "";
}
