package dev.replication.internal.driver;

import static dev.replication.internal.driver.VectorJson.array;
import static dev.replication.internal.driver.VectorJson.object;

import dev.replication.ActorComponent;
import dev.replication.NetClient;
import dev.replication.NetMode;
import dev.replication.NetObject;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.RequestFailedException;
import dev.replication.internal.layout.RepLayoutCache;
import dev.replication.internal.packet.Lane;
import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.send.SendConnection;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * A server and one client, written down as a test vector: the bytes that each link hands over, and
 * after each frame what changed in the client's objects.
 */
final class VectorRecorder implements AutoCloseable {
  private static final ThreadLocal<VectorRecorder> CURRENT = new ThreadLocal<>();
  private static final Set<String> ZEROS = Set.of("0", "\"0\"", "false", "null", "[0,0,0]");
  private static final int LAST_GUID = 200;
  private static final HexFormat HEX = HexFormat.of();

  final TestWorld world;
  final NetServer server;
  final TestClient player;
  final NetClient client;

  private final RepLayoutCache layouts;
  private final List<String> steps = new ArrayList<>();
  private final List<String> calls = new ArrayList<>();
  private final Map<Long, String> ends = new TreeMap<>();
  private Map<Long, Map<String, String>> shown = Map.of();
  private boolean heard;

  /** Starts a world with a seed of its own, as the files must not follow -Dseed, and joins it. */
  VectorRecorder(NetTypes types, Consumer<NetServer.Builder> setup, Set<String> forms) {
    CURRENT.set(this);
    layouts = RepLayoutCache.of(types);
    world = TestWorld.builder(types).seed(1).frame(Duration.ofMillis(50)).server(setup).build();
    server = world.server();
    player = world.startJoining(builder -> {});
    client = player.client();
    PacketLink link = LinkTap.shakeHands(world, client);
    LinkTap.install(link, new Direction("server"));
    LinkTap.install(link, new WireCensus(client, forms));
    while (!client.isConnected()) {
      tick(1);
    }
    LinkTap.install(((SendConnection) player.connection()).link(), new Direction("client"));
  }

  /** Notes that an RPC ran, unless it is the server's own run of a multicast. */
  static void ran(NetObject target, String rpc, Object... arguments) {
    if (target.netDriver().netMode() == NetMode.CLIENT) {
      CURRENT.get().calls.add(VectorJson.of(Arrays.asList(target, rpc, arguments)));
    }
  }

  /** Notes why the client's replica of an actor ended. */
  static void ended(NetObject actor, Object reason) {
    if (actor.netDriver().netMode() == NetMode.CLIENT) {
      CURRENT.get().ends.put(actor.netGuid(), VectorJson.of(reason));
    }
  }

  /** Has the client call an RPC of the server. */
  void callServer(NetObject original, String rpc, Object... arguments) {
    note("clientCalls", Arrays.asList(original, rpc, arguments));
    player.replicaOf(original).rpc(rpc, arguments);
  }

  /** Has the client ask a hero to craft something, and lists the outcome as a call of "answer". */
  void craft(VectorGame.Hero original, String name) {
    note("clientCalls", List.of(original, "craft", List.of(name)));
    VectorGame.Hero hero = player.replicaOf(original);
    hero.netRequest(hero::craft, name)
        .whenComplete(
            (item, error) ->
                ran(
                    hero,
                    "answer",
                    error instanceof RequestFailedException failed ? failed.reason() : item));
  }

  void note(String key, Object value) {
    steps.add(object(Map.of(key, VectorJson.of(value))));
  }

  void tick(int frames) {
    for (int i = 0; i < frames; i++) {
      world.tick();
      noteChanges();
    }
  }

  /** Explains the next steps, makes a change, and runs until it is acknowledged on a good link. */
  void step(String what, Runnable change) {
    note("note", what);
    change.run();
    tick(3);
  }

  /** Checks that the client ends up with the server's state, and returns the file. */
  String finish() {
    tick(40);
    world.assertConverged();
    return """
        {
        "hash": "%016x",
        "schema": "%s",
        "steps": [
        %s
        ]}
        """
        .formatted(layouts.hash(), HEX.formatHex(layouts.describe()), String.join(",\n", steps));
  }

  @Override
  public void close() {
    world.close();
    CURRENT.remove();
  }

  private void noteChanges() {
    Map<Long, Map<String, String>> now = objectsOfClient();
    Map<Long, String> changed = new TreeMap<>();
    now.forEach(
        (guid, properties) -> {
          Map<String, String> old = shown.getOrDefault(guid, Map.of());
          Map<String, String> news = new LinkedHashMap<>(properties);
          news.entrySet().removeIf(e -> isNoNews(old.get(e.getKey()), e.getValue()));
          if (!news.isEmpty()) {
            changed.put(guid, object(news));
          }
        });
    for (long guid : shown.keySet()) {
      if (!now.containsKey(guid)) {
        changed.put(guid, "null");
      }
    }
    shown = now;

    Map<String, String> expected = new LinkedHashMap<>();
    expected.put("objects", object(changed));
    expected.put("calls", array(calls));
    expected.put("ends", object(ends));
    expected.values().removeIf(Set.of("{}", "[]")::contains);
    if (heard || !expected.isEmpty()) {
      steps.add(object(Map.of("expect", object(expected))));
    }
    heard = false;
    calls.clear();
    ends.clear();
  }

  private static boolean isNoNews(String old, String value) {
    return old == null ? ZEROS.contains(value) : old.equals(value);
  }

  private Map<Long, Map<String, String>> objectsOfClient() {
    Map<Long, Map<String, String>> objects = new TreeMap<>();
    List<NetObject> found = new ArrayList<>();
    for (long guid = 1; guid <= LAST_GUID; guid++) {
      client.find(guid).ifPresent(found::add);
    }
    found.forEach(object -> objects.put(object.netGuid(), VectorJson.propertiesOf(object)));
    for (NetObject parent : found) {
      for (ActorComponent child : parent.netComponents(ActorComponent.class)) {
        if (found.contains(child)) {
          objects.get(child.netGuid()).put("parent", VectorJson.of(parent));
        }
      }
    }
    return objects;
  }

  private final class Direction implements LinkTap.Observer {
    private final String sender;

    Direction(String sender) {
      this.sender = sender;
    }

    @Override
    public void payload(long packetNumber, byte[] payload, boolean kept) {
      heard = true;
      steps.add(
          "{\"from\":\"%s\", \"packet\":%s, \"ack\":%s, \"payload\":\"%s\"}"
              .formatted(sender, packetNumber, kept, HEX.formatHex(payload)));
    }

    @Override
    public void message(Lane lane, byte[] message) {
      heard = true;
      String key =
          lane == Lane.ORDERED ? "\"ordered\"" : "\"lane\":" + lane.ordinal() + ", \"bulk\"";
      steps.add("{\"from\":\"%s\", %s:\"%s\"}".formatted(sender, key, HEX.formatHex(message)));
    }
  }
}
