package dev.replication.examples.fleet;

import dev.replication.Destination;
import dev.replication.examples.Main;
import dev.replication.examples.bench.Fork;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A {@code fleet serve} in a JVM of its own, as an orchestrator sees it. */
final class ServerProcess implements AutoCloseable {
  final String name;

  private final Ledger ledger;
  private final Process process;
  private final Thread reader = new Thread(this::read);
  private final Thread exitHook = new Thread(this::close);
  private final CompletableFuture<Destination> listening = new CompletableFuture<>();

  ServerProcess(String name, Path keys, URI backend, Ledger ledger) throws IOException {
    this.name = name;
    this.ledger = ledger;
    ProcessBuilder command =
        Fork.command(
            List.of("-Xmx128m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"),
            Main.class,
            List.of("fleet", "serve", "--port=0", "--keys=" + keys, "--backend=" + backend));
    command.environment().remove("AGONES_SDK_HTTP_PORT");
    process = command.redirectOutput(ProcessBuilder.Redirect.PIPE).start();
    Runtime.getRuntime().addShutdownHook(exitHook);
    reader.start();
  }

  /** Waits until it listens. */
  Destination destination() {
    return listening.orTimeout(1, TimeUnit.MINUTES).join();
  }

  /** Sends SIGTERM. {@code Process.destroy} would also close the pipe that is still to be read. */
  void terminate() {
    process.toHandle().destroy();
  }

  /** Sends SIGKILL, and waits for the end. */
  void kill() throws InterruptedException {
    process.toHandle().destroyForcibly();
    process.waitFor();
    reader.join();
    ledger.killed(name, Instant.now());
  }

  boolean hasExited() {
    return !process.isAlive() && !reader.isAlive();
  }

  @Override
  public void close() {
    process.toHandle().destroyForcibly();
  }

  private void read() {
    process
        .inputReader()
        .lines()
        .forEach(
            line -> {
              if (line.startsWith(ServeCommand.LISTENING)) {
                listening.complete(Backend.parse(line.substring(ServeCommand.LISTENING.length())));
              } else if (line.startsWith(Visit.PREFIX)) {
                ledger.add(name, Visit.parse(line));
              }
            });
    listening.completeExceptionally(new IllegalStateException(name + " ended before it listened."));
  }
}
