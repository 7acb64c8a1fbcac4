package dev.replication;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The shapes of the method references that {@code NetObject.rpc} takes, so that the compiler checks
 * a call's arguments. Write {@code rpc(this::shoot, target)}; a game never names these types.
 *
 * <p>Arguments are boxed, so a {@code float} parameter needs {@code 1f}, not {@code 1}. The
 * interfaces are serializable only because that reveals the method's name: nothing is serialized.
 */
public final class Rpc {
  private Rpc() {}

  /** A method with no parameters. */
  @FunctionalInterface
  public interface Of0 extends Serializable {
    /** Runs the method here. */
    void call();
  }

  /** A method with one parameter. */
  @FunctionalInterface
  public interface Of1<A extends @Nullable Object> extends Serializable {
    /** Runs the method here. */
    void call(A a);
  }

  /** A method with two parameters. */
  @FunctionalInterface
  public interface Of2<A extends @Nullable Object, B extends @Nullable Object>
      extends Serializable {
    /** Runs the method here. */
    void call(A a, B b);
  }

  /** A method with three parameters. */
  @FunctionalInterface
  public interface Of3<
          A extends @Nullable Object, B extends @Nullable Object, C extends @Nullable Object>
      extends Serializable {
    /** Runs the method here. */
    void call(A a, B b, C c);
  }

  /** A method with four parameters. */
  @FunctionalInterface
  public interface Of4<
          A extends @Nullable Object,
          B extends @Nullable Object,
          C extends @Nullable Object,
          D extends @Nullable Object>
      extends Serializable {
    /** Runs the method here. */
    void call(A a, B b, C c, D d);
  }

  /** A method with five parameters. */
  @FunctionalInterface
  public interface Of5<
          A extends @Nullable Object,
          B extends @Nullable Object,
          C extends @Nullable Object,
          D extends @Nullable Object,
          E extends @Nullable Object>
      extends Serializable {
    /** Runs the method here. */
    void call(A a, B b, C c, D d, E e);
  }

  /** A method with six parameters. */
  @FunctionalInterface
  public interface Of6<
          A extends @Nullable Object,
          B extends @Nullable Object,
          C extends @Nullable Object,
          D extends @Nullable Object,
          E extends @Nullable Object,
          F extends @Nullable Object>
      extends Serializable {
    /** Runs the method here. */
    void call(A a, B b, C c, D d, E e, F f);
  }
}
