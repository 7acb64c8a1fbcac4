package dev.replication.netty.internal.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.replication.Actor;
import dev.replication.NetConnection;
import dev.replication.NetCounter;
import dev.replication.NetServer;
import dev.replication.NetStats;
import dev.replication.PlayerController;
import dev.replication.Vec3;
import dev.replication.internal.inspection.Inspection;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * All that the page shows of one moment. The game's thread only copies; the inspector's encodes.
 *
 * <pre>
 * reply = int32 length; that much JSON; row*                       big-endian
 * row   = float64 guid, x, y; uint16 index into "classes"; uint8 held by the chosen client
 * </pre>
 */
final class Snapshot {
  private static final int ROW_BYTES = 27;

  private final Map<String, Object> json = new LinkedHashMap<>();
  private final NetStats stats;
  private final long[] guids;
  private final double[] places;
  private final Class<?>[] types;
  private final long[] held;

  /** A client is named by the guid of its first controller. */
  Snapshot(
      NetServer server,
      Inspection inspection,
      Duration countingSince,
      long clientGuid,
      long actorGuid) {
    stats = server.stats();
    List<Actor> actors = server.actors(Actor.class);
    guids = new long[actors.size()];
    places = new double[2 * actors.size()];
    types = new Class<?>[actors.size()];
    for (int i = 0; i < guids.length; i++) {
      Actor actor = actors.get(i);
      Vec3 location = actor.location();
      guids[i] = actor.netGuid();
      places[2 * i] = location.x();
      places[2 * i + 1] = location.y();
      types[i] = actor.getClass();
    }
    List<NetConnection> connections = server.connections();
    List<Object> clients = new ArrayList<>();
    NetConnection chosen = null;
    for (int i = 0; i < connections.size(); i++) {
      clients.add(client(connections.get(i), stats.connections().get(i)));
      if (connections.get(i).controller().netGuid() == clientGuid) {
        chosen = connections.get(i);
      }
    }
    held = chosen == null ? new long[0] : inspection.heldGuids(chosen);
    json.put("seconds", server.serverTime().toNanos() / 1e9);
    json.put("countingSince", countingSince.toNanos() / 1e9);
    json.put("clients", clients);
    if (server.find(actorGuid).orElse(null) instanceof Actor actor) {
      json.put(
          "actor",
          Map.of(
              "name",
              Inspection.nameOf(actor),
              "facts",
              facts(actor),
              "fields",
              inspection.fields(actor)));
      if (chosen != null) {
        json.put("explanation", server.explain(actor, chosen).toString());
      }
    }
  }

  /** Returns how long the page waits: longer for a large world, whose copy costs the game more. */
  long restMillis() {
    return Math.max(250, guids.length / 100);
  }

  /** The {@code run} tells the page when guids have begun to name other objects. */
  Reply toReply(String run, Map<String, String> rpcDirections) {
    json.put("run", run);
    json.put("restMillis", restMillis());
    json.put("rpcDirections", rpcDirections);
    Arrays.sort(held);
    Map<Class<?>, Integer> classes = new LinkedHashMap<>();
    ByteBuffer rows = ByteBuffer.allocate(guids.length * ROW_BYTES);
    for (int i = 0; i < guids.length; i++) {
      rows.putDouble((double) guids[i]).putDouble(places[2 * i]).putDouble(places[2 * i + 1]);
      rows.putShort(classes.computeIfAbsent(types[i], type -> classes.size()).shortValue());
      rows.put((byte) (Arrays.binarySearch(held, guids[i]) >= 0 ? 1 : 0));
    }
    json.put("classes", classes.keySet().stream().map(Inspection::nameOf).toList());
    addStats();
    byte[] text = Json.of(json).getBytes(UTF_8);
    ByteBuffer body = ByteBuffer.allocate(Integer.BYTES + text.length + rows.capacity());
    body.putInt(text.length).put(text).put(rows.array());
    return Reply.ok("application/octet-stream", body.array());
  }

  private void addStats() {
    Map<Object, Object> stages = new LinkedHashMap<>();
    for (NetStats.Stage stage : NetStats.Stage.values()) {
      stages.put(stage.name().toLowerCase(Locale.ROOT), millis(stats.frameTime(stage)));
    }
    Map<Object, Object> counters = new LinkedHashMap<>();
    for (NetCounter counter : NetCounter.values()) {
      counters.put(counter, stats.count(counter));
    }
    json.put("stageMillis", stages);
    json.put("longestFrameMillis", millis(stats.longestFrameTime()));
    json.put("counters", counters);
    json.put(
        "costs",
        Map.of(
            "fields", stats.bytesByField(),
            "classes", stats.bytesByClass(),
            "rpcs", stats.bytesByRpc()));
  }

  private static Map<String, Object> client(NetConnection connection, NetStats.Connection figures) {
    Map<String, Object> client = new LinkedHashMap<>();
    client.put("guid", connection.controller().netGuid());
    client.put("name", Inspection.nameOf(connection.controller().viewTarget()));
    client.put("address", Inspection.printable(figures.address().toString()));
    client.put("roundTripMillis", millis(figures.roundTripTime()));
    client.put("loss", figures.loss());
    client.put("sent", figures.bytesSentPerSecond());
    client.put("received", figures.bytesReceivedPerSecond());
    client.put("budgetUse", figures.budgetUse());
    client.put("held", figures.heldActors());
    client.put("pending", figures.pendingActors());
    client.put("viewers", connection.controllers().stream().map(Snapshot::viewer).toList());
    return client;
  }

  private static Map<String, Object> viewer(PlayerController controller) {
    Actor target = controller.viewTarget();
    Vec3 location = target.location();
    return Map.of("x", location.x(), "y", location.y(), "yaw", target.rotation().yaw());
  }

  private static Map<String, Object> facts(Actor actor) {
    Vec3 at = actor.location();
    Actor owner = actor.owner();
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("location", String.format(Locale.ROOT, "%.1f, %.1f, %.1f", at.x(), at.y(), at.z()));
    facts.put("owner", owner == null ? "none" : Inspection.nameOf(owner));
    facts.put("cull distance", Double.toString(actor.cullDistance()));
    facts.put("dormancy", actor.dormancy());
    return facts;
  }

  private static double millis(Duration time) {
    return time.toNanos() / 1e6;
  }
}
