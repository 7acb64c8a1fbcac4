package dev.replication.internal.layout;

import dev.replication.ReplicatedList;
import dev.replication.ReplicatedMap;
import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.layout.value.LocalReferences;
import dev.replication.internal.layout.value.ReferenceWord;
import dev.replication.internal.layout.value.Resolver;
import dev.replication.internal.layout.value.Thawer;
import dev.replication.internal.layout.value.ValueCodec;
import dev.replication.internal.support.ErrorSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a client last received for one object's fields, and the steps that hand it to the game.
 *
 * <p>A field passes through three stages: <em>received</em>, then <em>applied</em> (resolved and
 * written into the object), then <em>notified</em>. Each stage has its own copy and the object is
 * never read back, so a write on the client can neither cause nor suppress a RepNotify. All three
 * start as the constructor's values. Used only by the thread that ticks.
 */
public final class ReceivedFields {
  private static final int EVER_RECEIVED = 1;
  private static final int AWAITS_APPLY = 2;
  private static final int AWAITS_NOTIFY = 4;
  private static final int AWAITS_RESOLVE = 8;
  private static final int HAS_KEYS_BY_STATE = 16;
  private static final int AWAITS_REKEY = 32;
  private static final long[] NO_WORDS = {};
  private static final @Nullable Object[] NO_OBJECTS = {};

  private record ElementCallback(RepField field, Runnable action) {}

  private final RepLayout layout;
  private final Object target;
  private final byte[] flags;

  // Words and frozen values are kept by slot; resolved references and values by field index.
  private final long[] words;
  private final long[] notifiedWords;
  private final @Nullable Object[] frozen;
  private final @Nullable Object[] applied;
  private final @Nullable Object[] notified;

  /** By slot, the instances in a value that may be filled in place. */
  private final @Nullable Object[] owned;

  private @Nullable List<ElementCallback> elementCallbacks;
  private boolean written;
  private boolean keysDue;
  private boolean mentionsChanged;
  private boolean notifiesDue;
  private boolean stopped;

  /** Starts from the values that {@code target} has now, which are its constructor's. */
  public ReceivedFields(RepLayout layout, Object target, Freezer freezer) {
    this.layout = layout;
    this.target = target;
    flags = new byte[layout.fieldCount()];
    words = new long[layout.wordCount()];
    frozen = layout.valueCount() == 0 ? NO_OBJECTS : new Object[layout.valueCount()];
    owned = frozen.length == 0 ? NO_OBJECTS : new Object[frozen.length];
    applied = new Object[layout.fieldCount()];
    LocalReferences initial = new LocalReferences(freezer.limits());
    for (int i = 0; i < flags.length; i++) {
      RepField field = layout.field(i);
      if (field.isReference()) {
        Object referent = field.access().get(target);
        words[field.slot()] = referent == null ? 0 : freezer.guidOf(referent);
        applied[i] = referent;
      } else if (field.isWord()) {
        words[field.slot()] = field.currentWord(target, initial);
      } else if (field.repNotify() != null) {
        applied[i] = initial.resolvedFormOf(field.codec(), field.access().get(target));
      }
    }
    notifiedWords = layout.hasNotifies() ? words.clone() : NO_WORDS;
    notified = layout.hasNotifies() ? applied.clone() : NO_OBJECTS;
  }

  /** Notes a valid word for the next {@link #apply}. */
  public void receiveWord(RepField field, long word) {
    if (field.isReference()) {
      mentionsChanged |= word != words[field.slot()] || !has(field.index(), EVER_RECEIVED);
    }
    words[field.slot()] = word;
    set(field.index(), EVER_RECEIVED | AWAITS_APPLY);
  }

  /** Notes a frozen value for the next {@link #apply}. */
  public void receiveValue(RepField field, @Nullable Object value) {
    mentionsChanged |= value != frozen[field.slot()] && field.hasReferences();
    frozen[field.slot()] = value;
    set(field.index(), EVER_RECEIVED | AWAITS_APPLY);
  }

  /** Notes either, given as a frozen value. */
  public void receive(FrozenField field, @Nullable Object value) {
    if (field.field().isWord()) {
      receiveWord(field.field(), field.shape().wordOf(value));
    } else {
      receiveValue(field.field(), value);
    }
  }

  /** Returns the word last received, which at first is the constructor's. */
  public long word(RepField field) {
    return words[field.slot()];
  }

  /** Notes that an object arrived or left, so that the next {@link #apply} resolves again. */
  public void referencesChanged() {
    awaitResolve(true);
  }

  /** The same, but leaves the values, which may be large, to a later {@link #referencesChanged}. */
  public void directReferencesChanged() {
    awaitResolve(false);
  }

  /**
   * Notes that an object which this one refers to has other fields, and returns whether a set or
   * map here may therefore have a key in the wrong place. If so, {@link #applyKeyed} mends it.
   */
  public boolean referentWritten() {
    for (int i = 0; i < flags.length; i++) {
      if (has(i, HAS_KEYS_BY_STATE)) {
        set(i, AWAITS_REKEY);
        keysDue = true;
      }
    }
    return keysDue;
  }

  /** Returns whether {@link #forEachReference} may visit other guids than when it last ran. */
  public boolean mentionsChanged() {
    return mentionsChanged;
  }

  /** Visits each guid in what was received, perhaps more than once, and never 0. */
  public void forEachReference(LongConsumer visitor) {
    mentionsChanged = false;
    for (int i = 0; i < flags.length; i++) {
      RepField field = layout.field(i);
      if (!has(i, EVER_RECEIVED) || !field.hasReferences()) {
        continue;
      }
      if (!field.isWord()) {
        field.codec().forEachReference(frozen[field.slot()], visitor);
      } else if (words[field.slot()] != 0) {
        visitor.accept(words[field.slot()]);
      }
    }
  }

  /**
   * Writes into the object what was received, or resolves differently, since the last call. Sets
   * and maps whose keys may be objects wait for {@link #applyKeyed}.
   */
  public void apply(Resolver resolver, ErrorSink errors) {
    written = false;
    applyDue(false, resolver, errors);
  }

  /** Returns whether the last {@link #apply} wrote any field. */
  public boolean wasWritten() {
    return written;
  }

  /** Returns whether {@link #applyKeyed} has work to do. */
  public boolean hasKeysDue() {
    return keysDue;
  }

  /**
   * Writes the remaining fields, once all objects have those by which keys are hashed or ordered.
   * Returns whether any of them has to hear of {@link #referentWritten}.
   */
  public boolean applyKeyed(Resolver resolver, ErrorSink errors) {
    keysDue = false;
    applyDue(true, resolver, errors);
    return IntStream.range(0, flags.length).anyMatch(i -> has(i, HAS_KEYS_BY_STATE));
  }

  /**
   * Puts back what was last applied wherever the game has written something else, and runs no
   * callback. Collections that have callbacks of their own are left alone.
   */
  @SuppressWarnings("ReferenceEquality") // Freezing returns the old value itself if it is equal.
  public void undoLocalWrites(Freezer freezer) {
    for (int i = 0; i < flags.length; i++) {
      RepField field = layout.field(i);
      if (!has(i, EVER_RECEIVED) || has(i, AWAITS_APPLY)) {
        continue;
      }
      if (field.isReference()) {
        field.access().set(target, applied[i]);
      } else if (field.isWord()) {
        field.setWord(target, words[field.slot()]);
      } else {
        Object live = field.access().get(target);
        Object received = frozen[field.slot()];
        if (!(live instanceof ReplicatedList<?> || live instanceof ReplicatedMap<?, ?>)
            && field.codec().freeze(live, received, freezer) != received) {
          write(field, applied[i], callback -> {});
        }
      }
    }
  }

  /** Runs the RepNotifies that are due, in field order, and then the element callbacks. */
  public void runNotifies(ErrorSink errors) {
    if (notifiesDue) {
      notifiesDue = false;
      for (int i = 0; i < flags.length && !stopped; i++) {
        if (has(i, AWAITS_NOTIFY)) {
          clear(i, AWAITS_NOTIFY);
          runNotify(layout.field(i), errors);
        }
      }
    }
    List<ElementCallback> callbacks = elementCallbacks;
    if (callbacks != null) {
      elementCallbacks = null;
      for (ElementCallback callback : callbacks) {
        if (stopped) {
          return;
        }
        try {
          callback.action().run();
        } catch (Throwable error) {
          errors.report(target, callback.field().qualifiedName(), error);
        }
      }
    }
  }

  /** Runs no further callback, even if one is running now: it may have ended the object. */
  public void stopNotifying() {
    stopped = true;
  }

  private void awaitResolve(boolean valuesToo) {
    for (int i = 0; i < flags.length; i++) {
      RepField field = layout.field(i);
      if (has(i, EVER_RECEIVED) && field.hasReferences() && (valuesToo || field.isWord())) {
        set(i, AWAITS_RESOLVE);
      }
    }
  }

  private void applyDue(boolean keyedToo, Resolver resolver, ErrorSink errors) {
    for (int i = 0; i < flags.length; i++) {
      if (!has(i, AWAITS_APPLY | AWAITS_RESOLVE | AWAITS_REKEY)) {
        continue;
      }
      RepField field = layout.field(i);
      if (!keyedToo && !field.isWord() && field.codec().hasReferencesInKeys()) {
        keysDue = true;
        continue;
      }
      boolean received = has(i, AWAITS_APPLY);
      boolean rekey = has(i, AWAITS_REKEY);
      clear(i, AWAITS_APPLY | AWAITS_RESOLVE | AWAITS_REKEY);
      try {
        if (applyField(field, received, resolver)) {
          written = true;
          if (field.repNotify() != null) {
            set(i, AWAITS_NOTIFY);
            notifiesDue = true;
          }
        } else if (rekey) {
          write(field, applied[i], action -> queue(field, action));
        }
      } catch (Throwable error) {
        errors.report(target, field.qualifiedName(), error);
      }
    }
  }

  /** Returns whether the field was written. */
  private boolean applyField(RepField field, boolean received, Resolver resolver) {
    if (!field.isWord()) {
      return applyValue(field, received, resolver);
    }
    long word = words[field.slot()];
    if (field.wordCodec() instanceof ReferenceWord reference) {
      Object referent = reference.resolve(word, resolver);
      if (!received && referent == applied[field.index()]) {
        return false;
      }
      field.access().set(target, referent);
      applied[field.index()] = referent;
    } else {
      field.setWord(target, word);
    }
    return true;
  }

  private boolean applyValue(RepField field, boolean received, Resolver resolver) {
    ValueCodec codec = field.codec();
    Object resolved = codec.resolve(frozen[field.slot()], resolver);
    if (!received && Objects.equals(resolved, applied[field.index()])) {
      return false;
    }
    write(field, resolved, action -> queue(field, action));
    applied[field.index()] = resolved;
    return true;
  }

  private void write(RepField field, @Nullable Object resolved, Consumer<Runnable> callbacks) {
    Thawer thawer = new Thawer((Object[]) owned[field.slot()], callbacks);
    Object existing = field.access().get(target);
    if (field.access().isFinal()) {
      if (owned[field.slot()] == null) {
        pinOtherFinals(field, thawer);
      }
      field.codec().fill(resolved, existing, target.getClass(), thawer);
    } else {
      field.access().set(target, field.codec().thawOver(resolved, existing, thawer));
    }
    Object[] instances = thawer.owned();
    owned[field.slot()] = instances.length == 0 ? null : instances;
    clear(field.index(), HAS_KEYS_BY_STATE);
    set(field.index(), thawer.hasKeysByState() ? HAS_KEYS_BY_STATE : 0);
  }

  /** Of final fields that hold one instance, only the first may write into it. */
  private void pinOtherFinals(RepField field, Thawer thawer) {
    for (int i = 0; i < field.index(); i++) {
      RepField other = layout.field(i);
      Object instance =
          other.access().isFinal() && has(i, EVER_RECEIVED) ? other.access().get(target) : null;
      if (instance != null) {
        thawer.pin(instance);
      }
    }
  }

  private void runNotify(RepField field, ErrorSink errors) {
    Notify notify = Objects.requireNonNull(field.repNotify());
    try {
      if (field.isWord() && !field.isReference()) {
        long old = notifiedWords[field.slot()];
        notifiedWords[field.slot()] = words[field.slot()];
        if (notify.always() || old != words[field.slot()]) {
          notify.run(target, notify.takesOldValue() ? field.wordCodec().box(old) : null);
        }
      } else {
        Object old = notified[field.index()];
        Object now = applied[field.index()];
        notified[field.index()] = now;
        if (notify.always() || !(field.isWord() ? old == now : Objects.equals(old, now))) {
          notify.run(target, notify.takesOldValue() ? liveCopy(field, old) : null);
        }
      }
    } catch (Throwable error) {
      errors.report(target, notify.qualifiedName(), error);
    }
  }

  private static @Nullable Object liveCopy(RepField field, @Nullable Object resolved) {
    return field.isWord() ? resolved : field.codec().thaw(resolved);
  }

  private void queue(RepField field, Runnable action) {
    if (elementCallbacks == null) {
      elementCallbacks = new ArrayList<>();
    }
    elementCallbacks.add(new ElementCallback(field, action));
  }

  private boolean has(int index, int flag) {
    return (flags[index] & flag) != 0;
  }

  private void set(int index, int flag) {
    flags[index] = (byte) (flags[index] | flag);
  }

  private void clear(int index, int flag) {
    flags[index] = (byte) (flags[index] & ~flag);
  }
}
