package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A live value cannot be frozen or thawed. The path to it is gathered as the stack unwinds, so that
 * values without a fault pay nothing for it.
 */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private record Step(String name, @Nullable Object container) {}

  /** Outermost first. */
  private final transient Deque<Step> steps = new ArrayDeque<>();

  /** How far the innermost value that has unwound so far was frozen. */
  transient @Nullable Object attempt;

  private boolean mayBeCycle;

  /** Makes one whose message follows the path: what is wrong, then the fix. */
  Refusal(String problem) {
    this(problem, null);
  }

  Refusal(String problem, @Nullable Throwable cause) {
    super(problem, cause, false, false);
  }

  static Refusal tooDeep(NetLimits limits) {
    Refusal refusal =
        new Refusal(
            "is nested more than "
                + limits.maxNesting()
                + " deep. Flatten it, or raise NetLimits.maxNesting on both ends.");
    refusal.mayBeCycle = true;
    return refusal;
  }

  /** Wraps what the game's code, or a value of the wrong class, made the library throw. */
  static Refusal of(Exception failure) {
    return failure instanceof Refusal refusal
        ? refusal
        : new Refusal("cannot replicate, because of " + failure, failure);
  }

  /** Notes that the fault lies at {@code step} of {@code container}. */
  Refusal within(String step, @Nullable Object container) {
    steps.addFirst(new Step(step, container));
    return this;
  }

  /** Notes how far freezing got, so that the next try can start from there and make no garbage. */
  Refusal after(@Nullable Object frozenSoFar) {
    attempt = frozenSoFar;
    return this;
  }

  ValueException at(String member) {
    StringBuilder path = new StringBuilder(member);
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Step step : steps) {
      if (mayBeCycle && step.container != null && !seen.add(step.container)) {
        return new ValueException(
            path
                + ": is a cycle, since it leads back to a value that holds it. Mark the link"
                + " @NotReplicated, or make the values NetObjects, which may refer to each other.");
      }
      path.append(step.name);
    }
    ValueException exception = new ValueException(path + ": " + getMessage());
    exception.attempt = attempt;
    if (getCause() != null) {
      exception.initCause(getCause());
    }
    return exception;
  }
}
