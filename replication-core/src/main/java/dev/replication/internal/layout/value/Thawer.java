package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One thaw of one value. It decides which instances may be written into.
 *
 * <p>Nothing can tell whether an instance that the game made is shared: it may be a constant, or
 * stand in two fields. So a thaw fills only the instances that the last thaw of the same field
 * made, each once, and those in final fields. It replaces any other.
 */
public final class Thawer {
  static final Object[] NONE = {};

  private static final int UNSHARED_SHORTS = 64;

  private record Thawed(Codec codec, Object live) {}

  private final Consumer<Runnable> callbacks;
  private final Object[] ownedBefore;
  private final @Nullable List<Object> owned;
  private @Nullable Set<Object> fillable;
  private @Nullable Set<Object> pinned;
  private @Nullable IdentityHashMap<Node, Thawed> immutables;
  private int shortCount;
  private int mutableCount;

  /** Whether some set or map finds its keys by what may be an object's replicated fields. */
  boolean keysByState;

  /** Whether the type allows a key to refer to an object. */
  boolean keysMayRefer;

  private Thawer() {
    callbacks = ignored -> {};
    ownedBefore = NONE;
    owned = null;
  }

  /**
   * Makes one for a value that is thawed again and again.
   *
   * @param ownedBefore what {@link #owned} returned last time, if there was one
   * @param callbacks takes element callbacks, to be run once the whole packet is applied
   */
  public Thawer(Object @Nullable [] ownedBefore, Consumer<Runnable> callbacks) {
    this.callbacks = callbacks;
    this.ownedBefore = ownedBefore == null ? NONE : ownedBefore;
    owned = new ArrayList<>();
  }

  /** Returns one for a value that is thawed once and then left to the game. */
  static Thawer once() {
    return new Thawer();
  }

  /** Returns the mutable instances in the value, which the next thaw may fill. */
  public Object[] owned() {
    return owned == null ? NONE : owned.toArray(NONE);
  }

  /** Returns whether the value must be thawed again when an object that it refers to changes. */
  public boolean hasKeysByState() {
    return keysMayRefer && keysByState;
  }

  /** Notes the instance in a final field, and returns false if another final field has it too. */
  public boolean pin(Object instance) {
    if (pinned == null) {
      pinned = Collections.newSetFromMap(new IdentityHashMap<>(4));
    }
    return pinned.add(instance);
  }

  /** Returns a thawer for one element of a collection that thaws its elements separately. */
  Thawer forElement(Object[] ownedByElement) {
    Thawer inner = new Thawer(ownedByElement, callbacks);
    inner.keysMayRefer = keysMayRefer;
    return inner;
  }

  /** Returns whether an instance may be filled. If so, it may not be filled a second time. */
  boolean take(@Nullable Object existing) {
    if (existing == null || ownedBefore.length == 0) {
      return false;
    }
    if (fillable == null) {
      fillable = Collections.newSetFromMap(new IdentityHashMap<>(ownedBefore.length));
      Collections.addAll(fillable, ownedBefore);
    }
    return fillable.remove(existing);
  }

  /** Notes a mutable instance that is part of the result. */
  <T> T own(T instance) {
    mutableCount++;
    if (owned != null) {
      owned.add(instance);
    }
    return instance;
  }

  /**
   * {@link ShortValues} share their frozen forms. Many of them share their live ones too, if those
   * are immutable.
   */
  Object thawShort(Codec codec, Node node, @Nullable Object existing) {
    Thawed known = immutables == null ? null : immutables.get(node);
    if (known != null && known.codec == codec) {
      return known.live;
    }
    int mutableBefore = mutableCount;
    Object live = codec.thawValue(node, existing, this);
    if (mutableCount == mutableBefore
        && ++shortCount > UNSHARED_SHORTS
        && shortCount < 4 << ShortValues.BITS) {
      immutables = immutables == null ? new IdentityHashMap<>() : immutables;
      immutables.put(node, new Thawed(codec, live));
    }
    return live;
  }

  void later(Runnable callback) {
    callbacks.accept(callback);
  }

  @Nullable Object thawElement(Codec codec, @Nullable Object resolved, @Nullable Object old) {
    try {
      return codec.thaw(resolved, old, this);
    } catch (RuntimeException failure) {
      throw Refusal.of(failure).within(SequenceCodec.STEP, null);
    }
  }

  /** Thaws into the value of a final field of {@code owner}, or refuses. */
  void fillFinal(
      Codec codec, @Nullable Object resolved, @Nullable Object existing, Class<?> owner) {
    if (resolved == null && existing == null) {
      return;
    }
    if (existing != null && resolved != null) {
      boolean alone = pin(existing) && (take(existing) || !Constants.contain(existing, owner));
      if (alone && codec.fillValue(resolved, own(existing), this)) {
        return;
      }
      if (resolved.equals(new LocalReferences(NetLimits.DEFAULT).resolvedFormOf(codec, existing))) {
        return;
      }
      if (!alone) {
        throw new Refusal(
            "is final, and holds a constant or another field's value, which must not be overwritten. Remove final, or give it a value of its own.");
      }
    }
    throw new Refusal(
        "is final, and what arrived cannot be filled into its value, which is null, immutable or of another length. Remove final, or give it a mutable value of the same shape on both ends.");
  }
}
