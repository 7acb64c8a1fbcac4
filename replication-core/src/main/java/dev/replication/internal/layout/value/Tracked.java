package dev.replication.internal.layout.value;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The state that a self-tracking collection shares with its codec. Owned by the ticking thread. */
abstract class Tracked<L> {
  /**
   * Replaced and never changed, so that callbacks go to those who listened when a state arrived.
   */
  List<L> listeners = List.of();

  /** On a server: the frozen form, or null if there was a change since. */
  @Nullable Object frozen;

  /** On a client: the resolved entries that were last applied. */
  @Nullable Object[] applied = Node.NO_PARTS;

  /** On a client: what their values were thawed to, which local edits do not disturb. */
  @Nullable Object[] appliedValues = Node.NO_PARTS;

  /** Makes the next freeze look at the elements. */
  public final void markChanged() {
    frozen = null;
  }

  /** Adds a listener. */
  public final void addListener(L listener) {
    Objects.requireNonNull(listener, "listener");
    listeners = Stream.concat(listeners.stream(), Stream.of(listener)).toList();
  }

  /** Removes a listener. */
  public final void removeListener(L listener) {
    listeners = listeners.stream().filter(other -> !other.equals(listener)).toList();
  }

  /** Queues a call for each listener apart, so that one that throws costs the others nothing. */
  final void tell(Consumer<Runnable> callbacks, Consumer<L> event) {
    for (L listener : listeners) {
      callbacks.accept(() -> event.accept(listener));
    }
  }

  /** Returns for each resolved entry the index of the applied one with its key, or else -1. */
  final int[] sourcesOf(@Nullable Object[] entries) {
    int[] sources = new int[entries.length];
    Arrays.fill(sources, -1);
    for (Run run : new PartsDiff(applied, entries, true).runs()) {
      for (int i = 0; i < run.length(); i++) {
        sources[run.to() + i] = run.from() + i;
      }
    }
    return sources;
  }

  /** Returns the indexes of the applied entries that are not among {@code sources}. */
  final BitSet removedBy(int[] sources) {
    BitSet removed = new BitSet();
    removed.set(0, applied.length);
    Arrays.stream(sources).filter(source -> source >= 0).forEach(removed::clear);
    return removed;
  }

  /** Returns whether an entry's value is that of the applied entry at {@code source}. */
  final boolean isUnchanged(@Nullable Object entry, int source) {
    return source >= 0
        && Objects.equals(EntryCodec.valueOf(entry), EntryCodec.valueOf(applied[source]));
  }

  /** Thaws the value of each entry, into the object that its key had before where that can be. */
  final @Nullable Object[] thawValues(
      Codec codec, @Nullable Object[] entries, int[] sources, Consumer<Runnable> callbacks) {
    ElementThawer thawer = new ElementThawer(codec, callbacks);
    @Nullable Object[] values = new Object[entries.length];
    for (int i = 0; i < entries.length; i++) {
      Object value = EntryCodec.valueOf(entries[i]);
      Object old = sources[i] < 0 ? null : appliedValues[sources[i]];
      values[i] =
          isUnchanged(entries[i], sources[i])
              ? thawer.refresh(value, old)
              : thawer.thaw(value, old);
    }
    return values;
  }

  /** Returns an applied value as it was: a copy, if the object has since been filled in place. */
  final @Nullable Object oldValue(Codec codec, int source) {
    return codec.fillsInPlace()
        ? codec.thaw(EntryCodec.valueOf(applied[source]), null, ignored -> {})
        : appliedValues[source];
  }
}
