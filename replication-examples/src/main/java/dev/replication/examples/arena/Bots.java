package dev.replication.examples.arena;

import dev.replication.NetClient;
import dev.replication.Transport;
import java.util.ArrayList;
import java.util.List;

/** Several bots, each on a connection of its own. */
final class Bots implements AutoCloseable {
  static final int MAX = 64;

  final List<Bot> all = new ArrayList<>();

  void add(NetClient.Builder builder, Transport transport) {
    all.add(new Bot(all.size(), builder, transport));
  }

  /** Lets each bot play a frame. */
  void tick() {
    all.forEach(Bot::tick);
  }

  /** Keeps the connections going while the bots do nothing. */
  void idle() {
    all.forEach(bot -> bot.client.tick(() -> {}));
  }

  boolean haveJoined() {
    return all.stream().allMatch(bot -> bot.client.fighter() != null);
  }

  /** Fails with the reason if any bot has lost its connection. */
  void checkConnected() {
    all.forEach(bot -> CommandException.checkConnected(bot.client.net));
  }

  @Override
  public void close() {
    all.forEach(bot -> bot.client.close());
  }
}
