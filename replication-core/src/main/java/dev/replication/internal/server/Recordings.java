package dev.replication.internal.server;

import dev.replication.internal.interest.Interest;
import dev.replication.internal.replay.Recorder;
import dev.replication.internal.replay.RecordingWriter;
import dev.replication.internal.snapshot.Snapshots;
import dev.replication.internal.world.Level;
import dev.replication.internal.world.World;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** A server's recordings. With none, each step is one test of an empty list. */
final class Recordings {
  private final World world;
  private final Snapshots snapshots;
  private final Interest interest;
  private final ServerLevels levels;
  private final List<Recorder> recorders = new ArrayList<>();

  /** Those asked for since the flush began, perhaps by a hook in the middle of it. */
  private final List<Recorder> starting = new ArrayList<>();

  Recordings(World world, Snapshots snapshots, Interest interest, ServerLevels levels) {
    this.snapshots = snapshots;
    this.world = world;
    this.interest = interest;
    this.levels = levels;
  }

  RecordingWriter start(Path file, Set<String> groups) throws IOException {
    requireOpen();
    try {
      return start(
          Files.newOutputStream(file, StandardOpenOption.CREATE_NEW), file.toString(), groups);
    } catch (FileAlreadyExistsException exists) {
      throw new FileAlreadyExistsException(
          file.toString(), null, "a recording never replaces a file. Move it, or use a new name.");
    } catch (NoSuchFileException noFolder) {
      throw new NoSuchFileException(
          file.toString(), null, "its folder does not exist. Create that first.");
    }
  }

  RecordingWriter start(OutputStream out, String name, Set<String> groups) {
    requireOpen();
    Recorder recorder = new Recorder(world, snapshots, interest, out, name, groups);
    starting.add(recorder);
    return recorder.writer();
  }

  void beginFlush(String map) {
    if (recorders.isEmpty() && starting.isEmpty()) {
      return;
    }
    recorders.addAll(starting);
    starting.clear();
    recorders.removeIf(Recorder::reportIfFinished);
    List<Level> loaded = levels.loaded();
    recorders.forEach(recorder -> recorder.beginFrame(map, loaded));
  }

  void finishFlush(long timeNanos) {
    for (int i = 0; i < recorders.size(); i++) {
      recorders.get(i).finishFrame(timeNanos, levels::goneFrom);
    }
  }

  /** Finishes every file, waiting a bounded time for each. */
  void close() {
    recorders.addAll(starting);
    starting.clear();
    for (Recorder recorder : recorders) {
      try {
        recorder.writer().stopAndWait();
      } catch (UncheckedIOException failed) {
        world.errors().report(null, "NetServer.record", Objects.requireNonNull(failed.getCause()));
      }
    }
    recorders.clear();
  }

  private void requireOpen() {
    if (world.isClosed()) {
      throw new IllegalStateException("Cannot record: the server is closed. Make a new one.");
    }
  }
}
