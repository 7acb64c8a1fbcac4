package dev.replication.internal.layout.value;

import dev.replication.ReplicatedMap;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** A {@link ReplicatedMap}, which travels as any other map does, or the like. */
class TrackedCodec extends SequenceCodec {
  final EntryCodec entries;

  TrackedCodec(EntryCodec entries) {
    super(entries);
    this.entries = entries;
  }

  Tracked<?> insideOf(Object live) {
    return TrackedMap.of(live);
  }

  Object create() {
    return new ReplicatedMap<>();
  }

  @Override
  final Collection<?> elementsOf(Object live) {
    return insideOf(live).cells();
  }

  @Override
  final Object freezeValue(Object live, @Nullable Object previous, Freezer freezer, int depth) {
    Tracked<?> tracked = insideOf(live);
    Bounds.checkDepth(depth, freezer.limits());
    Bounds.checkCount(tracked.size(), freezer.limits());
    Node frozen;
    try {
      frozen = tracked.freeze(this, previous, freezer, depth + 1);
    } catch (RuntimeException failure) {
      throw Refusal.of(failure).within(STEP, live).after(null);
    }
    return Bounds.checkSize(frozen, freezer);
  }

  @Override
  final Object thawValue(Object resolved, @Nullable Object existing, Thawer thawer) {
    Object live = existing != null && thawer.take(existing) ? existing : create();
    if (existing != null && live != existing) {
      inherit(live, existing);
    }
    fillValue(resolved, live, thawer);
    return thawer.own(live);
  }

  @Override
  final boolean fillValue(Object resolved, Object target, Thawer thawer) {
    new TrackedUpdate(entries, insideOf(target), (Node) resolved, thawer).apply();
    return true;
  }

  /**
   * Those listeners that the new one has already are from the same constructor as the old one's
   * first.
   */
  @Override
  final void inherit(Object fresh, Object replaced) {
    Tracked<Object> heir = Containers.cast(insideOf(fresh));
    insideOf(replaced).listeners.stream().skip(heir.listeners.size()).forEach(heir::addListener);
  }
}
