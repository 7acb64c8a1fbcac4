package dev.replication.netty;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Actor;
import dev.replication.NetClient;
import dev.replication.NetDriver;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.Replicated;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A server or a client on loopback in a JVM of its own, so that a test can kill it. */
final class PeerProcess implements AutoCloseable {
  static final NetTypes TYPES = NetTypes.of(Crate.class);
  static final Duration PATIENCE = Duration.ofMinutes(2);

  static class Crate extends Actor {
    @Replicated int weight;
  }

  private final Process process;
  private final Path output;

  /** Starts a main class with Netty's leak detector at its strictest. */
  PeerProcess(Path output, Class<?> mainClass, String... arguments) throws IOException {
    this(output, System.getProperty("java.class.path"), mainClass, arguments);
  }

  PeerProcess(Path output, String classPath, Class<?> mainClass, String... arguments)
      throws IOException {
    this.output = output;
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of("-Xmx256m", "-XX:TieredStopAtLevel=1", "-Dio.netty.leakDetection.level=paranoid"));
    command.addAll(List.of("-cp", classPath, mainClass.getName()));
    command.addAll(List.of(arguments));
    process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
  }

  /** With no argument serves and prints its port; with a port joins. Ends by itself in any case. */
  public static void main(String[] arguments) {
    try (NetDriver driver =
        arguments.length == 0 ? serve() : join(Integer.parseInt(arguments[0]))) {
      tickUntil(() -> false, driver);
    }
  }

  static UdpTransport bindLoopback() {
    return UdpTransport.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
  }

  static UdpTransport connectLoopback(int port) {
    return UdpTransport.connect(InetAddress.getLoopbackAddress().getHostAddress(), port);
  }

  static void tickUntil(BooleanSupplier condition, NetDriver... drivers) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw new AssertionError("The condition did not come true in " + PATIENCE + ".");
      }
      for (NetDriver driver : drivers) {
        driver.tickFlush();
      }
      LockSupport.parkNanos(500_000);
    }
  }

  private static NetServer serve() {
    UdpTransport transport = bindLoopback();
    NetServer server = NetDriver.server(TYPES).listen(transport);
    server.spawn(new Crate());
    System.out.println("port " + transport.localAddress().getPort() + ";");
    return server;
  }

  private static NetClient join(int port) {
    return NetDriver.client(TYPES).connect(connectLoopback(port));
  }

  String output() {
    try {
      return Files.readString(output);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  int awaitExit() throws InterruptedException {
    assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("the process ends").isTrue();
    return process.exitValue();
  }

  void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
  }
}
