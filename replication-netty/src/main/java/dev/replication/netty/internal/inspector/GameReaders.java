package dev.replication.netty.internal.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.replication.NetServer;
import io.netty.channel.EventLoop;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The servers that the page can choose among, by name. A lone server has the empty name. */
final class GameReaders {
  private final Supplier<Map<String, NetServer>> servers;
  private final EventLoop loop;
  private final Map<NetServer, GameReader> readers = new ConcurrentHashMap<>();

  GameReaders(Supplier<Map<String, NetServer>> servers, EventLoop loop) {
    this.servers = servers;
    this.loop = loop;
  }

  Reply names() {
    return Reply.ok(
        "application/json", Json.of(List.copyOf(servers.get().keySet())).getBytes(UTF_8));
  }

  @Nullable GameReader find(String name) {
    Map<String, NetServer> running = servers.get();
    readers.keySet().retainAll(running.values());
    NetServer server = running.get(name);
    return server == null
        ? null
        : readers.computeIfAbsent(server, key -> new GameReader(key, loop));
  }

  /** Safe from any thread. */
  void stopWatching() {
    readers.values().forEach(GameReader::stopWatching);
  }
}
