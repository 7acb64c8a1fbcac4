package dev.replication.internal.replay;

import dev.replication.internal.bits.BitReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads a file's frames in order, from a keyframe on. */
final class FrameCursor {
  private final ReplayFile file;
  private long chunkOffset;
  private long nextOffset = Long.MAX_VALUE;
  private BitReader frames = new BitReader();
  private long timeNanos;
  private boolean timeIsRead;

  FrameCursor(ReplayFile file) {
    this.file = file;
  }

  /** Returns the scene at a time, and goes on from there. */
  Scene jumpTo(long targetNanos) throws IOException {
    Scene scene = new Scene(file.catalog());
    Chunk keyframe = file.keyframeFor(targetNanos);
    if (keyframe != null) {
      chunkOffset = keyframe.offset();
      nextOffset = keyframe.end();
      frames = new BitReader();
      timeIsRead = false;
      scene.apply(file.content(keyframe), Scene.Observer.NOBODY);
    }
    for (BitReader frame = next(targetNanos); frame != null; frame = next(targetNanos)) {
      scene.apply(frame, Scene.Observer.NOBODY);
    }
    return scene;
  }

  /** Returns the next frame's entries, or null if it is later than a time or there is none. */
  @Nullable BitReader next(long untilNanos) throws IOException {
    if (!timeIsRead) {
      if (frames.remainingBits() == 0 && !readChunk()) {
        return null;
      }
      timeNanos += ByteFormat.readNumber(frames);
      timeIsRead = true;
    }
    if (timeNanos > untilNanos) {
      return null;
    }
    timeIsRead = false;
    return new BitReader(ByteFormat.readBytes(frames));
  }

  /** Returns the time of the frame that {@link #next} has just returned. */
  long timeNanos() {
    return timeNanos;
  }

  /** Returns where the chunk being read starts. */
  long chunkOffset() {
    return chunkOffset;
  }

  private boolean readChunk() throws IOException {
    for (Chunk chunk = file.at(nextOffset); chunk != null; chunk = file.at(nextOffset)) {
      chunkOffset = chunk.offset();
      nextOffset = chunk.end();
      if (chunk.kind() == Chunk.FRAMES) {
        frames = file.content(chunk);
        timeNanos = 0;
        return true;
      }
    }
    nextOffset = Long.MAX_VALUE;
    return false;
  }
}
