package dev.replication.internal.layout;

import dev.replication.ReplicatedList;
import dev.replication.ReplicatedMap;
import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.layout.value.Resolver;
import dev.replication.internal.layout.value.ValueCodec;
import dev.replication.internal.layout.value.ValueException;
import dev.replication.internal.support.ErrorSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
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

  private @Nullable List<ElementCallback> elementCallbacks;
  private boolean referencesChanged;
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
    applied = new Object[layout.fieldCount()];
    InitialValues initial = new InitialValues(freezer);
    for (int i = 0; i < flags.length; i++) {
      RepField field = layout.field(i);
      if (field.isReference()) {
        Object referent = field.access().get(target);
        words[field.slot()] = referent == null ? 0 : freezer.guidOf(referent);
        applied[i] = referent;
      } else if (field.isWord()) {
        words[field.slot()] = field.currentWord(target, initial);
      } else if (field.repNotify() != null) {
        applied[i] = initial.resolvedValueOf(field, target);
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

  /** Returns the word last received, which at first is the constructor's. */
  public long word(RepField field) {
    return words[field.slot()];
  }

  /** Notes that an object arrived or left, so that the next {@link #apply} resolves again. */
  public void referencesChanged() {
    referencesChanged = true;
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

  /** Writes into the object what was received, or resolves differently, since the last call. */
  public void apply(Resolver resolver, ErrorSink errors) {
    boolean resolveAgain = referencesChanged;
    referencesChanged = false;
    for (int i = 0; i < flags.length; i++) {
      boolean received = has(i, AWAITS_APPLY);
      if (received || (resolveAgain && has(i, EVER_RECEIVED) && layout.field(i).hasReferences())) {
        RepField field = layout.field(i);
        clear(i, AWAITS_APPLY);
        try {
          if (applyField(field, received, resolver) && field.repNotify() != null) {
            set(i, AWAITS_NOTIFY);
            notifiesDue = true;
          }
        } catch (Throwable error) {
          errors.report(target, field.qualifiedName(), error);
        }
      }
    }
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
      } else if (field.isWord() && field.wordCodec() instanceof EnumWord constants) {
        field.access().set(target, constants.box(words[field.slot()]));
      } else if (field.isWord()) {
        field.access().setRaw(target, field.wordCodec().toRaw(words[field.slot()]));
      } else {
        Object live = field.access().get(target);
        Object received = frozen[field.slot()];
        if (!(live instanceof ReplicatedList<?> || live instanceof ReplicatedMap<?, ?>)
            && field.codec().freeze(live, received, freezer) != received) {
          Object restored = field.codec().thaw(applied[i], live, callback -> {});
          if (!field.access().isFinal()) {
            field.access().set(target, restored);
          }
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

  /** Returns whether the field was written. */
  private boolean applyField(RepField field, boolean received, Resolver resolver) {
    if (!field.isWord()) {
      return applyValue(field, received, resolver);
    }
    WordCodec codec = field.wordCodec();
    long word = words[field.slot()];
    if (codec instanceof ReferenceWord reference) {
      Object referent = reference.resolve(word, resolver);
      if (!received && referent == applied[field.index()]) {
        return false;
      }
      field.access().set(target, referent);
      applied[field.index()] = referent;
    } else if (codec instanceof EnumWord) {
      field.access().set(target, codec.box(word));
    } else {
      field.access().setRaw(target, codec.toRaw(word));
    }
    return true;
  }

  private boolean applyValue(RepField field, boolean received, Resolver resolver) {
    ValueCodec codec = field.codec();
    Object resolved = codec.resolve(frozen[field.slot()], resolver);
    if (!received && codec.same(resolved, applied[field.index()])) {
      return false;
    }
    Object existing = field.access().get(target);
    Consumer<Runnable> callbacks = action -> queue(field, action);
    Object live =
        field.access().isFinal()
            ? codec.thaw(resolved, existing, callbacks)
            : codec.thawInOrder(resolved, existing, callbacks);
    if (live != existing) {
      if (field.access().isFinal()) {
        throw new ValueException(
            field.qualifiedName()
                + ": it is final, and the server's value does not fit into this client's in place."
                + " Remove final, or give it a mutable value of the same shape on both ends.");
      }
      field.access().set(target, live);
    }
    applied[field.index()] = resolved;
    return true;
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
        if (notify.always() || !(field.isWord() ? old == now : field.codec().same(old, now))) {
          notify.run(target, notify.takesOldValue() ? liveCopy(field, old) : null);
        }
      }
    } catch (Throwable error) {
      errors.report(target, notify.qualifiedName(), error);
    }
  }

  private static @Nullable Object liveCopy(RepField field, @Nullable Object resolved) {
    return field.isWord() ? resolved : field.codec().thaw(resolved, null, ignored -> {});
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
