package dev.replication;

import java.io.Serializable;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * The shapes of the method references that {@code NetObject.netRequest} takes, as {@link Rpc} has
 * those of {@code rpc}. A game never names these types. For more than three arguments, use a
 * record.
 */
public final class Request {
  private Request() {}

  /** A method with no parameters that answers at once. */
  @FunctionalInterface
  public interface Of0<R extends @Nullable Object> extends Serializable {
    /** Runs the method here. */
    R call();
  }

  /** A method with no parameters that answers later. */
  @FunctionalInterface
  public interface Later0<R extends @Nullable Object> extends Serializable {
    /** Runs the method here. */
    CompletionStage<R> call();
  }

  /** A method with one parameter that answers at once. */
  @FunctionalInterface
  public interface Of1<A extends @Nullable Object, R extends @Nullable Object>
      extends Serializable {
    /** Runs the method here. */
    R call(A a);
  }

  /** A method with one parameter that answers later. */
  @FunctionalInterface
  public interface Later1<A extends @Nullable Object, R extends @Nullable Object>
      extends Serializable {
    /** Runs the method here. */
    CompletionStage<R> call(A a);
  }

  /** A method with two parameters that answers at once. */
  @FunctionalInterface
  public interface Of2<
          A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object>
      extends Serializable {
    /** Runs the method here. */
    R call(A a, B b);
  }

  /** A method with two parameters that answers later. */
  @FunctionalInterface
  public interface Later2<
          A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object>
      extends Serializable {
    /** Runs the method here. */
    CompletionStage<R> call(A a, B b);
  }

  /** A method with three parameters that answers at once. */
  @FunctionalInterface
  public interface Of3<
          A extends @Nullable Object,
          B extends @Nullable Object,
          C extends @Nullable Object,
          R extends @Nullable Object>
      extends Serializable {
    /** Runs the method here. */
    R call(A a, B b, C c);
  }

  /** A method with three parameters that answers later. */
  @FunctionalInterface
  public interface Later3<
          A extends @Nullable Object,
          B extends @Nullable Object,
          C extends @Nullable Object,
          R extends @Nullable Object>
      extends Serializable {
    /** Runs the method here. */
    CompletionStage<R> call(A a, B b, C c);
  }
}
