package dev.replication.internal.smooth;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a client's game keeps outside its actors, as it was before each unanswered input. */
final class EngineState {
  /** As many as there can be unanswered inputs. */
  private static final int MOST_SAVED = 2048;

  /** By input, what restores the state from before it. */
  private final TreeMap<Long, Runnable> saved = new TreeMap<>();

  private @Nullable Supplier<Runnable> saver;

  <S> void setHooks(Supplier<S> save, Consumer<S> restore) {
    saved.clear();
    saver =
        () -> {
          S state = save.get();
          return () -> restore.accept(state);
        };
  }

  void saveBefore(long input) {
    if (saver != null) {
      saved.put(input, saver.get());
      if (saved.size() > MOST_SAVED) {
        saved.pollFirstEntry();
      }
    }
  }

  /** Goes back to just after an input, which is the present if no later one has run. */
  void restore(long lastInput) {
    saved.headMap(lastInput, true).clear();
    Map.Entry<Long, Runnable> first = saved.firstEntry();
    if (saver != null) {
      (first != null ? first.getValue() : saver.get()).run();
    }
  }

  void forget() {
    saved.clear();
  }
}
