package dev.replication.internal.rpc;

import dev.replication.RequestFailedException.Reason;
import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.World;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs a server's RPCs that have an answer, and brings those from other threads to its own. */
public final class Answers {
  /** Whoever waits for one answer. It is told exactly once, on the thread that ticks. */
  interface Asker {
    void answered(@Nullable Object value);

    void failed(Reason reason, @Nullable Throwable cause);
  }

  private final World world;

  /** Those on the server itself, who must hear of its close. A client hears of that anyway. */
  private final Set<Asker> waitingHere = new LinkedHashSet<>();

  private final Queue<AtomicReference<@Nullable Runnable>> completed =
      new ConcurrentLinkedQueue<>();

  Answers(World world) {
    this.world = world;
  }

  /** Passes on the answers whose stages have completed. */
  public void takeCompleted() {
    for (int left = completed.size(); left > 0 && !completed.isEmpty(); left--) {
      finishOnce(completed.remove());
    }
  }

  /** Fails the server's own requests that still wait. */
  public void close() {
    takeCompleted();
    List<Asker> all = List.copyOf(waitingHere);
    waitingHere.clear();
    all.forEach(asker -> asker.failed(Reason.DISCONNECTED, null));
  }

  void run(
      ObjectState target,
      RpcMethod method,
      @Nullable Object[] arguments,
      Asker asker,
      boolean isHere) {
    Object result;
    try {
      result = method.invoke(target.object(), arguments);
      if (method.answersLater()) {
        Objects.requireNonNull(result, "It returned null in the place of a CompletionStage.");
      }
    } catch (Throwable error) {
      finish(target, method, asker, null, error);
      return;
    }
    if (!(result instanceof CompletionStage<?> stage)) {
      finish(target, method, asker, result, null);
      return;
    }
    if (isHere) {
      waitingHere.add(asker);
    }
    AtomicReference<@Nullable Runnable> ending = new AtomicReference<>();
    var unused =
        stage.whenComplete(
            (value, error) -> {
              ending.set(() -> finish(target, method, asker, value, error));
              completed.add(ending);
            });
    finishOnce(ending); // One that is complete already answers as promptly as a value does.
  }

  private static void finishOnce(AtomicReference<@Nullable Runnable> ending) {
    Runnable finish = ending.getAndSet(null);
    if (finish != null) {
      finish.run();
    }
  }

  private void finish(
      ObjectState target,
      RpcMethod method,
      Asker asker,
      @Nullable Object value,
      @Nullable Throwable error) {
    waitingHere.remove(asker);
    if (error == null) {
      asker.answered(value);
      return;
    }
    Throwable wrapped = error instanceof CompletionException ? error.getCause() : null;
    Throwable cause = wrapped != null ? wrapped : error;
    world.errors().report(target.object(), method.qualifiedName(), cause);
    asker.failed(Reason.THREW, cause);
  }
}
