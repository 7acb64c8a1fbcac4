package dev.replication.examples.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.replication.NetRole;
import dev.replication.Rotator;
import dev.replication.Vec3;
import dev.replication.testing.SimulatedLink;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32;

/** The JavaScript client, which runs in Node and in step with the simulated network. */
final class ScriptTerminal implements Terminal {
  /** The process that runs terminals.js for any number of clients. */
  static final class Node implements Terminal.Factory, AutoCloseable {
    private final Gson gson = new Gson();
    private final Process process;
    private final Writer orders;
    private final BufferedReader replies;
    private int lastId;

    Node() throws IOException {
      process =
          new ProcessBuilder("node", "src/test/js/terminals.js")
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      orders = process.outputWriter(UTF_8);
      replies = process.inputReader(UTF_8);
    }

    @Override
    public Terminal join(Game game, int seat, Map<String, String> options, CallListener calls) {
      ScriptTerminal client = new ScriptTerminal(this, game.world.network().newLink(), calls);
      client.order("join", Map.of("seat", seat, "options", options, "now", client.nowMillis()));
      return client;
    }

    @Override
    public void close() {
      process.destroyForcibly();
    }

    private Reply ask(Map<String, Object> order) {
      try {
        orders.append(gson.toJson(order)).append('\n').flush();
        return gson.fromJson(replies.readLine(), Reply.class);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private record Bytes(int length, long crc) {
    static Bytes of(byte[] bytes) {
      CRC32 crc = new CRC32();
      crc.update(bytes);
      return new Bytes(bytes.length, crc.getValue());
    }
  }

  private record Called(Seen target, int serial, long about, Bytes parcel, Set<Long> held) {}

  private record Reply(
      List<String> errors,
      List<String> datagrams,
      List<Called> calls,
      List<Seen> changed,
      List<Long> things,
      Set<Long> held,
      long controller,
      String map,
      boolean hasLevel) {}

  private record Seen(
      long guid,
      int replica,
      boolean inLevel,
      boolean isRunner,
      NetRole role,
      boolean owned,
      boolean ahead,
      List<String> pose,
      List<String> servedPose,
      List<Integer> guarded,
      int score,
      int pushed,
      long wealth,
      String mass,
      boolean crouched,
      String title,
      Integer speed,
      int shade,
      List<Long> aim,
      List<Thing.Item> ranking,
      List<Thing.Item> bag,
      Map<Integer, String> notes,
      List<Integer> queue,
      Map<Integer, Thing.Item> slots,
      List<Integer> scroll,
      Bytes mural,
      List<Snapshot.PartState> parts,
      List<Long> references,
      List<Belongings.Tie> ties) {

    Sight sight() {
      Object stance = speed == null ? Belongings.Idle.INSTANCE : new Belongings.Walking(speed);
      List<Object> values =
          List.of(
              score,
              pushed,
              wealth,
              Double.valueOf(mass),
              crouched,
              List.of(Optional.ofNullable(title), stance, shade, aim.get(0), aim.get(1), ranking),
              bag,
              new HashMap<>(notes),
              queue,
              new HashMap<>(slots),
              scroll,
              List.of(mural.length, mural.crc));
      Snapshot snapshot = new Snapshot(values, parts, references, ties);
      return new Sight(
          guid,
          replica,
          inLevel,
          isRunner,
          role,
          owned,
          ahead,
          snapshot,
          poseOf(pose),
          poseOf(servedPose),
          guarded);
    }

    private static Pose poseOf(List<String> numbers) {
      double[] n = numbers.stream().mapToDouble(Double::parseDouble).toArray();
      return new Pose(
          new Vec3(n[0], n[1], n[2]), new Rotator(n[3], n[4], n[5]), new Vec3(n[6], n[7], n[8]));
    }
  }

  private final Node node;
  private final int id;
  private final SimulatedLink link;
  private final CallListener calls;
  private final Map<Long, Sight> sights = new HashMap<>();
  private Reply last;
  private Set<Long> held;

  private ScriptTerminal(Node node, SimulatedLink link, CallListener calls) {
    this.node = node;
    this.link = link;
    this.calls = calls;
    id = ++node.lastId;
  }

  @Override
  public SimulatedLink link() {
    return link;
  }

  @Override
  public boolean isConnected() {
    return last.controller != 0;
  }

  @Override
  public void tick(Duration frame, int steering) {
    List<String> datagrams = new ArrayList<>();
    link.receive(
        (from, data, offset, length, nanos) ->
            datagrams.add(
                Base64.getEncoder()
                    .encodeToString(Arrays.copyOfRange(data, offset, offset + length))));
    order(
        "tick",
        Map.of(
            "now",
            nowMillis(),
            "datagrams",
            datagrams,
            "seconds",
            frame.toNanos() / 1e9,
            "steering",
            steering));
  }

  @Override
  public void steer(Duration frame, int steering) {
    order("steer", Map.of("seconds", frame.toNanos() / 1e9, "steering", steering));
  }

  @Override
  public boolean holds(long guid) {
    return held.contains(guid);
  }

  @Override
  public List<Long> controllers() {
    return isConnected() ? List.of(last.controller) : List.of();
  }

  @Override
  public List<Long> things() {
    return last.things;
  }

  @Override
  public boolean owns(long guid) {
    return sightOf(guid).owned();
  }

  @Override
  public Sight sightOf(long guid) {
    return sights.get(guid);
  }

  @Override
  public void call(long target, String rpc, int serial, long about) {
    order("call", Map.of("target", target, "rpc", rpc, "serial", serial, "about", about));
  }

  @Override
  public void destroy(long guid) {
    order("destroy", Map.of("guid", guid));
  }

  @Override
  public boolean hasMap(String map) {
    return map.equals(last.map);
  }

  @Override
  public boolean hasLevel() {
    return last.hasLevel;
  }

  @Override
  public void toggleLevel() {
    order("toggleLevel", Map.of());
  }

  @Override
  public boolean toggleSecondPlayer(Map<String, String> options) {
    return false;
  }

  @Override
  public void leave() {
    order("leave", Map.of());
    close();
  }

  @Override
  public void close() {
    node.ask(Map.of("id", id, "verb", "close"));
    link.close();
  }

  private double nowMillis() {
    return link.nowNanos() / 1e6;
  }

  private void order(String verb, Map<String, Object> details) {
    Map<String, Object> order = new HashMap<>(details);
    order.putAll(Map.of("id", id, "verb", verb));
    last = node.ask(order);
    Violation.unless(last.errors.isEmpty(), "the script failed: %s", last.errors);
    for (String text : last.datagrams) {
      byte[] datagram = Base64.getDecoder().decode(text);
      link.send(link.serverAddress().orElseThrow(), datagram, 0, datagram.length);
    }
    for (Called call : last.calls) {
      Violation.unless(
          call.parcel == null
              || call.parcel.equals(Bytes.of(Edits.noise(call.serial, call.parcel.length))),
          "call %s was garbled",
          call.serial);
      held = call.held;
      calls.called(call.target.sight(), call.serial, call.about);
    }
    held = last.held;
    last.changed.forEach(seen -> sights.put(seen.guid, seen.sight()));
  }
}
