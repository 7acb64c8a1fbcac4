package dev.replication.internal.replay;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Reads a channel on the game's thread. An interrupt of that thread would close a file's channel
 * for good, so it is held back until the read is done.
 */
final class ChannelReader {
  private interface Read {
    long run() throws IOException;
  }

  /** What to open again if an interrupt comes in the middle of a read. */
  private final @Nullable Path file;

  private SeekableByteChannel channel;

  ChannelReader(SeekableByteChannel channel, @Nullable Path file) {
    this.channel = channel;
    this.file = file;
  }

  long size() throws IOException {
    return uninterrupted(() -> channel.size());
  }

  /** Fills a new buffer from an offset on, and returns false if the channel ends first. */
  boolean fill(ByteBuffer bytes, long offset) throws IOException {
    while (bytes.hasRemaining()) {
      if (uninterrupted(() -> channel.position(offset + bytes.position()).read(bytes)) < 0) {
        return false;
      }
    }
    return true;
  }

  boolean isOpen() {
    return channel.isOpen();
  }

  void close() throws IOException {
    channel.close();
  }

  private long uninterrupted(Read read) throws IOException {
    boolean interrupted = false;
    try {
      while (true) {
        interrupted |= Thread.interrupted();
        try {
          return read.run();
        } catch (ClosedByInterruptException closed) {
          if (file == null) {
            throw closed;
          }
          channel = Files.newByteChannel(file);
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
