package dev.replication;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets the server run this method on the client that owns the object, with {@code rpc(this::method,
 * arguments)}. If no client owns it, or a client makes the call, it runs where it was called.
 * Calling the method directly just runs it.
 *
 * <p>The method returns void, and is neither static, protected, varargs nor overloaded by another
 * RPC. An override inherits its role.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface ClientRpc {
  /** Returns whether calls run exactly once and in order (the default), or at most once. */
  boolean reliable() default true;
}
