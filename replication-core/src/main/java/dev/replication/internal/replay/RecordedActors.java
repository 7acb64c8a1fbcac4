package dev.replication.internal.replay;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.rpc.CallRecorder;
import dev.replication.internal.state.ActorFlag;
import dev.replication.internal.state.ActorShadow;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.Audience;
import dev.replication.internal.state.ComponentState;
import dev.replication.internal.state.Conditions;
import dev.replication.internal.state.Holdings;
import dev.replication.internal.state.Level;
import dev.replication.internal.state.ObjectState;
import dev.replication.internal.state.Shadow;
import dev.replication.internal.state.SlotSet;
import dev.replication.internal.state.World;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The actors that a recording holds, and this flush's entries about them. Nothing is ever lost on
 * the way to a file, so each actor is written against the last time that it was written.
 */
final class RecordedActors implements Holdings, CallRecorder {
  private static final class Track {
    final ActorState actor;
    long writtenTick;
    int writtenConditions;

    /** The components that the file knows. */
    final LongOpenHashSet components = new LongOpenHashSet(0);

    /** Those of them that were visible when last written, and those that ever were. */
    final LongOpenHashSet visible = new LongOpenHashSet(0);

    final LongOpenHashSet initialized = new LongOpenHashSet(0);

    Track(ActorState actor) {
      this.actor = actor;
    }
  }

  private static final int KEPT_BYTES = 1 << 16;

  private final World world;
  private final Audience audience;
  private final EntryWriter entries;
  private final RecordingWriter writer;
  private final List<@Nullable Track> tracks = new ArrayList<>();
  private final IntArrayList freeSlots = new IntArrayList();

  // A frame is these in order, so a call finds its state, and runs before its actor ends.
  private final BitWriter states = new BitWriter();
  private final BitWriter calls = new BitWriter();
  private final BitWriter endings = new BitWriter();

  RecordedActors(World world, Audience audience, EntryWriter entries, RecordingWriter writer) {
    this.world = world;
    this.audience = audience;
    this.entries = entries;
    this.writer = writer;
  }

  /** Writes what has changed, and moves this flush's entries to {@code frame}. */
  void finishFrame(BitWriter frame) {
    SlotSet pending = audience.pending();
    pending.addAll(audience.moving());
    for (int slot = pending.next(0); slot >= 0; slot = pending.next(slot + 1)) {
      pending.remove(slot);
      write(track(slot));
    }
    for (BitWriter part : List.of(states, calls, endings)) {
      frame.writeBytes(part.array(), 0, part.byteLength());
      part.resetAndShrinkTo(KEPT_BYTES);
    }
  }

  /** Lets go of every actor. */
  void abandon() {
    for (Track track : tracks) {
      if (track != null) {
        track.actor.removeHolder(audience);
      }
    }
    tracks.clear();
  }

  @Override
  public int slotLimit() {
    return tracks.size();
  }

  @Override
  public @Nullable ActorState actorAt(int slot) {
    Track track = tracks.get(slot);
    return track == null ? null : track.actor;
  }

  @Override
  public int open(ActorState actor) {
    if (freeSlots.isEmpty()) {
      freeSlots.add(tracks.size());
      tracks.add(null);
    }
    int slot = freeSlots.popInt();
    tracks.set(slot, new Track(actor));
    actor.addHolder(audience, slot);
    audience.pending().add(slot);
    return slot;
  }

  @Override
  public void close(int slot) {
    Track track = track(slot);
    ActorState actor = track.actor;
    boolean tornOff = actor.has(ActorFlag.TORN_OFF);
    if (tornOff || actor.isEnded()) {
      write(track);
      Level level = actor.level();
      // An actor of an unloaded level ends with that level's own entry.
      int ended = level != null && level.isUnloaded() ? Entry.LEFT : Entry.DESTROYED;
      Entry.begin(endings, tornOff ? Entry.TORN_OFF : ended, actor.guid());
    } else if (track.writtenTick > 0) {
      Entry.begin(states, Entry.LEFT, actor.guid());
    }
    actor.removeHolder(audience);
    audience.pending().remove(slot);
    tracks.set(slot, null);
    freeSlots.add(slot);
  }

  /** Values are written whole, so the server need keep no older version for a recording. */
  @Override
  public long baselineTick(int slot) {
    return Long.MAX_VALUE;
  }

  @Override
  public long lastServedTick(int slot) {
    return track(slot).writtenTick;
  }

  @Override
  public void refreshConditions(int slot) {
    if (Conditions.of(track(slot).actor, audience) != track(slot).writtenConditions) {
      audience.pending().add(slot);
    }
  }

  @Override
  public void record(ObjectState target, RpcMethod method, @Nullable Object[] arguments) {
    int conditions = Conditions.of(Objects.requireNonNull(target.root()), audience);
    if (!(target instanceof ComponentState part) || part.isVisibleTo(audience, conditions)) {
      try {
        entries.writeCall(calls, target.guid(), method, arguments);
      } catch (RuntimeException error) {
        writer.fail(method + " could not be stored: " + error, error);
      }
    }
  }

  /** Whatever goes wrong in here ends the recording, and not the server's flush. */
  private void write(Track track) {
    try {
      writeActor(track);
    } catch (RuntimeException error) {
      writer.fail("a " + track.actor.className() + " could not be stored: " + error, error);
    }
  }

  private void writeActor(Track track) {
    ActorState actor = track.actor;
    ActorShadow shadow = Objects.requireNonNull(actor.shadow());
    int conditions = Conditions.of(actor, audience);
    long since = track.writtenTick;
    if (since == 0) {
      SceneObject.describe(states, actor.guid(), shadow.layout().declared().classId(), null);
    }
    entries.writeFields(states, actor.guid(), shadow, conditions, track.writtenConditions, since);
    if (shadow.rosterChangedAt() > since && !track.components.isEmpty()) {
      writeRemovedComponents(track);
    }
    writeComponents(track, actor, conditions);
    track.writtenTick = world.tick();
    track.writtenConditions = conditions;
  }

  private void writeRemovedComponents(Track track) {
    LongOpenHashSet removed = new LongOpenHashSet(track.components);
    track.actor.allComponents().forEach(component -> removed.remove(component.guid()));
    for (long guid : removed.toLongArray()) {
      Entry.begin(states, Entry.DESTROYED, guid);
      track.components.remove(guid);
      track.visible.remove(guid);
      track.initialized.remove(guid);
    }
  }

  private void writeComponents(Track track, ObjectState parent, int conditions) {
    for (int i = 0; i < parent.children().size(); i++) {
      ComponentState component = parent.children().get(i);
      Shadow shadow = component.shadow();
      if (shadow != null && writeComponent(track, component, shadow, conditions)) {
        writeComponents(track, component, conditions);
      }
    }
  }

  /** Returns whether the file knows the component. */
  private boolean writeComponent(
      Track track, ComponentState component, Shadow shadow, int conditions) {
    long guid = component.guid();
    boolean known = track.components.contains(guid);
    boolean visible =
        component.isVisibleTo(audience, known ? conditions : conditions | Conditions.INITIAL);
    if (!known && !visible && !component.isDefault()) {
      return false;
    }
    track.components.add(guid);
    boolean wasVisible = visible ? !track.visible.add(guid) : track.visible.remove(guid);
    boolean first = visible && track.initialized.add(guid);
    if (!known || first) {
      SceneObject.describe(
          states,
          guid,
          shadow.layout().declared().classId(),
          new SceneObject.Place(
              component.parent().guid(),
              component.isDefault(),
              visible,
              component.name(),
              component.ordinal()));
    }
    if (visible) {
      int knownConditions = wasVisible ? track.writtenConditions : 0;
      entries.writeFields(
          states, guid, shadow, conditions, knownConditions, first ? 0 : track.writtenTick);
    }
    return true;
  }

  private Track track(int slot) {
    return Objects.requireNonNull(tracks.get(slot));
  }
}
