package dev.replication.internal.replay;

import dev.replication.NetConnection;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.snapshot.ActorRow;
import dev.replication.internal.snapshot.ComponentRow;
import dev.replication.internal.snapshot.Snapshots;
import dev.replication.internal.support.SlotSet;
import dev.replication.internal.world.ActorFlag;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.Conditions;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.Level;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.OutgoingCall;
import dev.replication.internal.world.World;
import it.unimi.dsi.fastutil.ints.Int2ObjectArrayMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The actors that a recording holds, and this flush's entries about them. Nothing is ever lost on
 * the way to a file, so each actor is written against the last time that it was written.
 */
final class RecordedActors extends Connection {
  private static final class Track {
    final ActorState actor;
    long writtenTick;
    int writtenConditions;

    final Int2ObjectMap<byte[]> largeValues = new Int2ObjectArrayMap<>();

    /** The components that the file knows, by guid. */
    final Long2ObjectMap<Part> parts = new Long2ObjectLinkedOpenHashMap<>(0);

    Track(ActorState actor) {
      this.actor = actor;
    }
  }

  private static final class Part {
    final Int2ObjectMap<byte[]> largeValues = new Int2ObjectArrayMap<>();
    boolean visible;
    boolean everVisible;
  }

  private static final int KEPT_BYTES = 1 << 16;

  private final Snapshots snapshots;
  private final EntryWriter entries;
  private final RecordingWriter writer;
  private final List<@Nullable Track> tracks = new ArrayList<>();
  private final IntArrayList freeSlots = new IntArrayList();

  // A frame is these in order, so a call finds its state, and runs before its actor ends.
  private final BitWriter states = new BitWriter();
  private final BitWriter calls = new BitWriter();
  private final BitWriter endings = new BitWriter();

  RecordedActors(World world, Snapshots snapshots, EntryWriter entries, RecordingWriter writer) {
    super(world);
    this.snapshots = snapshots;
    this.entries = entries;
    this.writer = writer;
  }

  /** Writes what has changed, and moves this flush's entries to {@code frame}. */
  void finishFrame(BitWriter frame) {
    SlotSet pending = pending();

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
        track.actor.removeHolder(this);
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
    actor.addHolder(this, slot);
    pending().add(slot);
    return slot;
  }

  /** The actor may have become a secret, so nothing more is written about it, not even its end. */
  @Override
  public void close(int slot) {
    if (track(slot).writtenTick > 0) {
      Entry.begin(states, Entry.LEFT, track(slot).actor.guid());
    }
    release(slot);
  }

  @Override
  public void depart(int slot) {
    ActorState actor = track(slot).actor;
    write(track(slot));
    Level level = actor.level();
    // An actor of an unloaded level ends with that level's own entry.
    int ended = level != null && level.isUnloaded() ? Entry.LEFT : Entry.DESTROYED;
    Entry.begin(endings, actor.has(ActorFlag.TORN_OFF) ? Entry.TORN_OFF : ended, actor.guid());
    release(slot);
  }

  private void release(int slot) {
    track(slot).actor.removeHolder(this);
    pending().remove(slot);
    tracks.set(slot, null);
    freeSlots.add(slot);
  }

  @Override
  public NetConnection handle() {
    throw new IllegalStateException("A recording has no players.");
  }

  @Override
  public boolean isReplay() {
    return true;
  }

  @Override
  public long lastServedTick(int slot) {
    return track(slot).writtenTick;
  }

  @Override
  public void refreshConditions(int slot) {
    if (Conditions.of(track(slot).actor, this) != track(slot).writtenConditions) {
      pending().add(slot);
    }
  }

  @Override
  public void call(int slot, OutgoingCall call) {
    ObjectState target = call.target();
    RpcMethod method = call.method();
    int conditions = Conditions.of(call.actor(), this);
    if (snapshots.isVisibleTo(target, this, conditions)) {
      try {
        entries.writeCall(calls, target.guid(), method, call.arguments(world().limits()));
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
    ActorRow row = snapshots.at(actor.index());
    int conditions = Conditions.of(actor, this);
    long since = track.writtenTick;
    if (since == 0) {
      SceneObject.describe(states, actor.guid(), row.layout().declared().classId(), null);
      writeRemovedDefaults(actor);
    }
    entries.writeFields(
        states, actor.guid(), track.largeValues, row, conditions, track.writtenConditions, since);
    for (ComponentRow part : row.components()) {
      ComponentRow parent = part.parent();
      if (parent == null || track.parts.containsKey(parent.component().guid())) {
        writeComponent(track, part, conditions);
      }
    }
    if (row.componentRemovedAt() > since && !track.parts.isEmpty()) {
      writeRemovedComponents(track, row);
    }
    track.writtenTick = world().tick();
    track.writtenConditions = conditions;
  }

  /** One that has had calls ends after this frame's. */
  private void writeRemovedComponents(Track track, ActorRow row) {
    LongSet removed = new LongLinkedOpenHashSet(track.parts.keySet());
    for (ComponentRow part : row.components()) {
      long guid = part.component().guid();
      if (removed.remove(guid) && part.isLeaving()) {
        Entry.begin(endings, Entry.DESTROYED, guid);
        track.parts.remove(guid);
      }
    }
    for (long guid : removed.toLongArray()) {
      Entry.begin(states, Entry.DESTROYED, guid);
      track.parts.remove(guid);
    }
  }

  /** Lets a player tell a removed default component from one that a later release has added. */
  private void writeRemovedDefaults(ObjectState parent) {
    for (ComponentState component : parent.defaultComponents()) {
      RepLayout layout = component.layout();
      if (layout != null && component.isEnded() && !parent.children().contains(component)) {
        new SceneObject.Removed(layout.classId(), component.name(), component.ordinal())
            .write(states, parent.guid());
      }
    }
  }

  private void writeComponent(Track track, ComponentRow row, int conditions) {
    ComponentState component = row.component();
    long guid = component.guid();
    boolean known = track.parts.containsKey(guid);
    boolean visible = row.isVisibleTo(this, known ? conditions : conditions | Conditions.INITIAL);
    if (!known && !visible && !component.isDefault()) {
      return;
    }
    Part part = track.parts.computeIfAbsent(guid, any -> new Part());
    boolean first = visible && !part.everVisible;
    if (!known || first) {
      SceneObject.describe(
          states,
          guid,
          row.layout().declared().classId(),
          new SceneObject.Place(
              component.parent().guid(),
              component.isDefault(),
              visible,
              component.name(),
              component.ordinal()));
    }
    if (!known) {
      writeRemovedDefaults(component);
    }
    if (visible) {
      int knownConditions = part.visible ? track.writtenConditions : 0;
      entries.writeFields(
          states,
          guid,
          part.largeValues,
          row,
          conditions,
          knownConditions,
          first ? 0 : track.writtenTick);
    }
    part.visible = visible;
    part.everVisible |= visible;
  }

  private Track track(int slot) {
    return Objects.requireNonNull(tracks.get(slot));
  }
}
