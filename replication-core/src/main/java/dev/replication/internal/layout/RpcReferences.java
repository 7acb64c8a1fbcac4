package dev.replication.internal.layout;

import static java.lang.invoke.MethodType.methodType;

import dev.replication.internal.layout.value.ValueException;
import dev.replication.internal.support.Handles;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Finds the name of the method behind a reference such as {@code this::shoot}.
 *
 * <p>Each such expression has a class of its own, so the name is worked out once for that class.
 * The receiver can differ from call to call, and is read from the field that captured it.
 */
public final class RpcReferences {
  private static final String FIX =
      " Pass a reference to an RPC method of the same object, as in rpc(this::shoot, target), or"
          + " call it by name, as in rpc(\"shoot\", target).";

  /** What is known about one class of reference; the getter is null if its module is closed. */
  private record Resolved(String methodName, @Nullable MethodHandle receiverGetter) {}

  private static final ClassValue<AtomicReference<Resolved>> RESOLVED =
      new ClassValue<>() {
        @Override
        protected AtomicReference<Resolved> computeValue(Class<?> type) {
          return new AtomicReference<>();
        }
      };

  private RpcReferences() {}

  /**
   * Returns the name of the method that {@code reference} refers to.
   *
   * @throws IllegalArgumentException if it is a lambda, or is not bound to {@code expectedReceiver}
   */
  public static String methodName(Serializable reference, Object expectedReceiver) {
    AtomicReference<Resolved> cached = RESOLVED.get(reference.getClass());
    Resolved resolved = cached.get();
    if (resolved == null) {
      resolved = resolve(reference, expectedReceiver.getClass());
      cached.set(resolved);
    }
    Object receiver = receiverOf(reference, resolved.receiverGetter());
    if (receiver != expectedReceiver) {
      throw new IllegalArgumentException(
          ("%1$s.%2$s: the reference is bound to another object than the %3$s whose rpc was called."
                  + " Call it on that object, as in other.rpc(other::%2$s).")
              .formatted(
                  Names.of(receiver.getClass()),
                  resolved.methodName(),
                  Names.of(expectedReceiver.getClass())));
    }
    return resolved.methodName();
  }

  private static Resolved resolve(Serializable reference, Class<?> caller) {
    String place = Names.of(caller) + ".rpc";
    if (!(serialForm(reference, caller) instanceof SerializedLambda lambda)
        || lambda.getImplMethodName().contains("lambda$")) {
      throw new IllegalArgumentException(
          place + ": it was given a lambda or a class, whose code cannot be sent." + FIX);
    }
    String name = lambda.getImplMethodName();
    if (lambda.getCapturedArgCount() != 1) {
      throw new IllegalArgumentException(
          place + ": the reference to " + name + " is not bound to an object." + FIX);
    }
    refuseOverload(lambda, lambda.getCapturedArg(0).getClass());
    return new Resolved(name, receiverGetter(reference.getClass(), caller));
  }

  /** Only the name goes on, so a plain method must not pass for the RPC that it overloads. */
  private static void refuseOverload(SerializedLambda lambda, Class<?> receiver) {
    List<Method> rpcs =
        Hierarchy.methodsNamed(lambda.getImplMethodName(), receiver, receiver).stream()
            .filter(
                method ->
                    !Hierarchy.rpcAnnotations(method).isEmpty()
                        || Hierarchy.overriddenRpc(method).isPresent())
            .toList();
    if (!rpcs.isEmpty()
        && rpcs.stream()
            .noneMatch(rpc -> descriptorOf(rpc).equals(lambda.getImplMethodSignature()))) {
      throw new IllegalArgumentException(
          "%s: these arguments select an overload that is not an RPC. Pass those of %s."
              .formatted(Names.of(rpcs.get(0)), Names.withParameters(rpcs.get(0))));
    }
  }

  private static String descriptorOf(Method method) {
    return methodType(method.getReturnType(), method.getParameterTypes())
        .toMethodDescriptorString();
  }

  private static @Nullable MethodHandle receiverGetter(Class<?> referenceClass, Class<?> caller) {
    List<Field> captured =
        Hierarchy.fieldsOf(referenceClass).stream()
            .filter(field -> !Modifier.isStatic(field.getModifiers()))
            .toList();
    if (captured.size() != 1) {
      return null;
    }
    try {
      return ClassAccess.grantedFor(caller)
          .handle(referenceClass, lookup -> lookup.unreflectGetter(captured.get(0)))
          .asType(methodType(Object.class, Object.class));
    } catch (ValueException closed) {
      return null;
    }
  }

  private static Object receiverOf(Serializable reference, @Nullable MethodHandle getter) {
    if (getter == null) {
      return ((SerializedLambda) serialFormByStream(reference)).getCapturedArg(0);
    }
    try {
      return (Object) getter.invokeExact((Object) reference);
    } catch (Throwable thrown) {
      throw Handles.unchecked(thrown);
    }
  }

  /** Avoids the stream if it can: the JDK's cache behind that pins a plugin's class loader. */
  private static Object serialForm(Serializable reference, Class<?> caller) {
    try {
      Method writeReplace = reference.getClass().getDeclaredMethod("writeReplace");
      return ClassAccess.grantedFor(caller)
          .handle(reference.getClass(), lookup -> lookup.unreflect(writeReplace))
          .invoke(reference);
    } catch (NoSuchMethodException notAMethodReference) {
      return reference;
    } catch (ValueException closed) {
      return serialFormByStream(reference);
    } catch (Throwable thrown) {
      throw Handles.unchecked(thrown);
    }
  }

  private static Object serialFormByStream(Serializable reference) {
    try (SerialFormCatcher catcher = new SerialFormCatcher()) {
      catcher.writeObject(reference);
      return Objects.requireNonNullElse(catcher.caught, reference);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Has the JDK call a lambda's private {@code writeReplace}, which it may do in any module, and
   * stops there: no object is serialized.
   */
  private static final class SerialFormCatcher extends ObjectOutputStream {
    private @Nullable Object caught;

    SerialFormCatcher() throws IOException {
      super(OutputStream.nullOutputStream());
      enableReplaceObject(true);
    }

    @Override
    protected @Nullable Object replaceObject(Object serialForm) {
      caught = serialForm;
      return null;
    }
  }
}
