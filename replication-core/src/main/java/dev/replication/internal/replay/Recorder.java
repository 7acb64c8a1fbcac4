package dev.replication.internal.replay;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.interest.Interest;
import dev.replication.internal.snapshot.Snapshots;
import dev.replication.internal.world.Level;
import dev.replication.internal.world.World;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One recording, as the server's tick sees it: a connection whose every flush becomes a frame. */
public final class Recorder {
  private final World world;
  private final Interest interest;

  private final RecordingWriter writer;
  private final RecordedActors actors;
  private final BitWriter frame = new BitWriter();

  /** The levels that the file knows, each with how many of its members it knows to be gone. */
  private final Map<Level, Integer> goneCounts = new LinkedHashMap<>();

  private String map = "";
  private boolean attached;

  /** Starts recording into a stream, which it owns from now on. */
  public Recorder(
      World world,
      Snapshots snapshots,
      Interest interest,
      OutputStream out,
      String name,
      Set<String> groups) {
    this.world = world;
    this.interest = interest;
    EntryWriter entries = new EntryWriter(world.layouts(), world.precision());
    writer = new RecordingWriter(name, world.limits().maxConnectionBytes());
    actors = new RecordedActors(world, snapshots, entries, writer);
    groups.forEach(group -> actors.setInGroup(group, true));

    writer.start(out, entries.catalog());
  }

  /** Returns the part that other threads may use. */
  public RecordingWriter writer() {
    return writer;
  }

  /** Starts a frame, before relevancy is updated. */
  public void beginFrame(String currentMap, Collection<Level> levels) {
    if (!writer.isActive()) {
      detach();
      return;
    }
    if (!attached) {
      attached = true;
      interest.addConnection(actors);
    }
    if (!currentMap.equals(map)) {
      map = currentMap;
      Entry.writeMap(frame, map);
    }
    for (Level level : levels) {
      if (!level.members().isEmpty() && goneCounts.putIfAbsent(level, 0) == null) {
        actors.addLevel(level, 0);
        new SceneLevel(level.firstGuid(), level.name(), level.manifest(), LongSet.of())
            .write(frame);
      }
    }
  }

  /**
   * Hands the frame to the writer.
   *
   * @param goneFrom gives the places of a level's members that are gone, or null once it is
   *     unloaded and its actors have had their last flush
   */
  public void finishFrame(long timeNanos, Function<Level, @Nullable IntArrayList> goneFrom) {
    if (!attached) {
      return;
    }
    actors.finishFrame(frame);
    goneCounts.entrySet().removeIf(known -> !followLevel(known, goneFrom.apply(known.getKey())));
    if (writer.isActive()) {
      writer.offer(timeNanos, frame.toByteArray());
    }
    frame.resetAndShrinkTo(1 << 16);
  }

  /** Returns whether the file is done with, having reported its failure if it had one. */
  public boolean reportIfFinished() {
    if (!writer.isFinished()) {
      return false;
    }
    detach();
    IOException failure = writer.failure();
    if (failure != null) {
      world.errors().report(null, "NetServer.record", failure);
    }
    return true;
  }

  private boolean followLevel(Map.Entry<Level, Integer> known, @Nullable IntArrayList gone) {
    Level level = known.getKey();
    if (gone == null) {
      Entry.begin(frame, Entry.LEVEL_UNLOADED, level.firstGuid());
      actors.removeLevel(level);
      return false;
    }
    for (int i = known.getValue(); i < gone.size(); i++) {
      Entry.begin(frame, Entry.LEVEL_MEMBER_GONE, level.firstGuid() + gone.getInt(i));
    }
    known.setValue(Math.max(known.getValue(), gone.size()));
    return true;
  }

  private void detach() {
    if (attached) {
      attached = false;
      interest.removeConnection(actors);
      actors.abandon();
    }
  }
}
