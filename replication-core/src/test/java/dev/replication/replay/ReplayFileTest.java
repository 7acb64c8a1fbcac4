package dev.replication.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.Actor;
import dev.replication.NetLimits;
import dev.replication.NetTypes;
import dev.replication.Recording;
import dev.replication.Replay;
import dev.replication.Replicated;
import dev.replication.Worlds;
import dev.replication.testing.TestWorld;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bad files, bad disks and long recordings. */
class ReplayFileTest {
  private static final NetTypes TYPES = NetTypes.of(Counter.class);

  static class Counter extends Actor {
    @Replicated int frame = -1;
    @Replicated long noise;
  }

  @TempDir Path folder;
  private final Random random = new Random(Worlds.SEED);
  private final List<Throwable> errors = new ArrayList<>();
  private final TestWorld world =
      Spectator.world(TYPES).server(server -> server.onError(errors::add)).build();
  private final Counter counter = world.server().spawn(new Counter());

  @AfterEach
  void closeWorld() {
    world.close();
  }

  @Test
  void aSeekInAnHourReadsASmallPartOfTheFile() throws IOException {
    Path file = record(72_000);
    CountingChannel channel = new CountingChannel(Files.newByteChannel(file));

    try (Spectator viewer = new Spectator(TYPES, Replay.open(channel))) {
      for (int i = 0; i < 50; i++) {
        int frame = random.nextInt(72_000);
        viewer.seek(frame);
        assertThat(viewer.only(Counter.class).frame).isEqualTo(frame);
        assertThat(channel.bytesRead).isLessThan(40_000);
        channel.bytesRead = 0;
      }
    }
    assertThat(Files.size(file)).isGreaterThan(1_000_000);
    assertThat(channel.isOpen()).isFalse();
  }

  @Test
  void anyChangedByteIsReportedAndNeverMisread() throws IOException {
    Path file = record(50);
    byte[] whole = Files.readAllBytes(file);
    for (int place = 0; place < whole.length; place++) {
      byte[] damaged = whole.clone();
      damaged[place] ^= (byte) (1 << random.nextInt(8));
      Files.write(file, damaged);
      String message;
      try (Spectator viewer = new Spectator(TYPES, Replay.open(file))) {
        viewer.play(50);
        message = viewer.client.disconnectReason().orElseThrow().message();
      } catch (IOException refused) {
        message = refused.getMessage();
      }
      assertThat(message)
          .contains(file.toString())
          .contains(place < 8 ? "not a recording" : place < 12 ? "newer release" : "is damaged at");
    }
  }

  @Test
  void foreignEmptyAndMissingFilesAreRefused() throws IOException {
    Path text = Files.write(folder.resolve("notes"), "Some notes on the match".getBytes(UTF_8));
    Path empty = Files.createFile(folder.resolve("empty"));

    assertThatThrownBy(() -> Replay.open(text)).hasMessageContaining("notes is not a recording");
    assertThatThrownBy(() -> Replay.open(empty)).hasMessageContaining("ends after 0 bytes");
    assertThatThrownBy(() -> Replay.open(folder)).hasMessageContaining("no such file");
  }

  @Test
  void zerosLeftByAPowerCutAreTheEnd() throws IOException {
    Path file = record(50);
    Files.write(file, new byte[4_096], StandardOpenOption.APPEND);

    try (Spectator viewer = new Spectator(TYPES, Replay.open(file))) {
      viewer.play(50);
      assertThat(viewer.only(Counter.class).frame).isEqualTo(49);
    }
  }

  @Test
  void aRecordingOfNoFlushPlaysNothing() throws IOException {
    try (Spectator viewer = new Spectator(TYPES, Replay.open(record(0)))) {
      viewer.seek(3);
      assertThat(viewer.replay.duration()).isZero();
      assertThat(viewer.client.actors(Actor.class)).isEmpty();
    }
  }

  @Test
  void anInterruptedThreadStillFinishesOpensAndPlaysAFile() throws IOException {
    Path file = folder.resolve("count.replay");
    world.server().record(file);
    run(100);
    Thread.currentThread().interrupt();
    try {
      world.server().close();
      for (Replay replay : List.of(Replay.open(file), Replay.open(Files.newByteChannel(file)))) {
        try (Spectator viewer = new Spectator(TYPES, replay)) {
          viewer.play(100);
          assertThat(viewer.only(Counter.class).frame).isEqualTo(99);
        }
      }
    } finally {
      assertThat(Thread.interrupted()).as("the game's interrupt is kept").isTrue();
    }
    assertThat(errors).isEmpty();
  }

  @Test
  void interruptsInTheMiddleOfReadsEndNoReplay() throws IOException {
    Thread player = Thread.currentThread();
    try (Spectator viewer = new Spectator(TYPES, Replay.open(record(500)))) {
      CompletableFuture<Void> interrupts =
          CompletableFuture.runAsync(
              () -> {
                for (int i = 0; i < 500; i++) {
                  player.interrupt();
                  LockSupport.parkNanos(100_000);
                }
              });
      try {
        do {
          int frame = random.nextInt(500);
          viewer.seek(frame);
          assertThat(viewer.only(Counter.class).frame).isEqualTo(frame);
        } while (!interrupts.isDone());
      } finally {
        interrupts.join();
        Thread.interrupted();
      }
    }
  }

  @Test
  void anExistingFileIsNeverReplaced() throws IOException {
    Path file = Files.writeString(folder.resolve("final.replay"), "precious");

    assertThatThrownBy(() -> world.server().record(file))
        .isInstanceOf(FileAlreadyExistsException.class)
        .hasMessageContaining("use a new name");
    assertThat(file).hasContent("precious");
  }

  @Test
  void aFullDiskEndsTheRecordingWithOneErrorAndTheRestPlays() throws IOException {
    ByteArrayOutputStream disk = new ByteArrayOutputStream();
    Recording recording =
        world
            .server()
            .record(
                new OutputStream() {
                  @Override
                  public void write(int next) throws IOException {
                    if (disk.size() == 2_000) {
                      throw new IOException("No space left on device");
                    }
                    disk.write(next);
                  }
                });
    run(400);

    assertThatThrownBy(recording::close).hasMessageContaining("No space left on device");
    run(3);
    assertThat(errors).singleElement().asString().contains("No space left on device");
    Path file = Files.write(folder.resolve("full.replay"), disk.toByteArray());
    try (Spectator viewer = new Spectator(TYPES, Replay.open(file))) {
      viewer.play(20);
      assertThat(viewer.only(Counter.class).frame).isEqualTo(20);
    }
  }

  @Test
  void aDiskThatHangsEndsTheRecordingWhileTheServerTicksOn() {
    CompletableFuture<Void> disk = new CompletableFuture<>();
    NetLimits limits = NetLimits.DEFAULT.withMaxStateBytes(10_000).withMaxConnectionBytes(200_000);
    try (TestWorld small =
        Spectator.world(TYPES)
            .server(server -> server.limits(limits).onError(errors::add))
            .build()) {
      Recording recording =
          small
              .server()
              .record(
                  new OutputStream() {
                    @Override
                    public void write(int next) {
                      disk.join();
                    }
                  });
      small.run(Spectator.FRAME.multipliedBy(5_000));

      assertThat(recording.isActive()).isFalse();
      assertThat(recording.stop()).isCompletedExceptionally();
      assertThat(errors).singleElement().asString().contains("the disk is too slow");
    } finally {
      disk.complete(null);
    }
  }

  private Path record(int frames) throws IOException {
    Path file = folder.resolve("count.replay");
    Recording recording = world.server().record(file);
    run(frames);
    recording.close();
    return file;
  }

  private void run(int frames) {
    for (int i = 0; i < frames; i++) {
      counter.frame++;
      counter.noise = random.nextLong();
      world.tick();
    }
  }

  private static final class CountingChannel implements SeekableByteChannel {
    private final SeekableByteChannel file;
    long bytesRead;

    CountingChannel(SeekableByteChannel file) {
      this.file = file;
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
      int count = file.read(target);
      bytesRead += count;
      return count;
    }

    @Override
    public int write(ByteBuffer source) throws IOException {
      return file.write(source);
    }

    @Override
    public long position() throws IOException {
      return file.position();
    }

    @Override
    public SeekableByteChannel position(long position) throws IOException {
      file.position(position);
      return this;
    }

    @Override
    public long size() throws IOException {
      return file.size();
    }

    @Override
    public SeekableByteChannel truncate(long size) throws IOException {
      return file.truncate(size);
    }

    @Override
    public boolean isOpen() {
      return file.isOpen();
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }
}
