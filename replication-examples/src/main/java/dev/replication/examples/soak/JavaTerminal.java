package dev.replication.examples.soak;

import dev.replication.Actor;
import dev.replication.NetClient;
import dev.replication.PlayerController;
import dev.replication.testing.SimulatedLink;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The library's Java client. */
final class JavaTerminal implements Terminal {
  final TestClient end;

  private final TestWorld world;
  private final int seat;
  private final NetClient client;
  private final Witness witness;
  private final MapLoader maps = new MapLoader();
  private int lastInput;
  private @Nullable Keep keep;

  JavaTerminal(Game game, int seat, Map<String, String> options, CallListener calls) {
    this.seat = seat;
    world = game.world;
    end = world.startJoining(builder -> options.forEach(builder.listener(maps)::option));
    client = end.client();
    witness =
        Witness.watch(
            client,
            (target, serial, about) ->
                calls.called(Sight.of((Thing) target), serial, Snapshot.guidOf(about)));
  }

  @Override
  public SimulatedLink link() {
    return end.link();
  }

  @Override
  public boolean isConnected() {
    return client.isConnected();
  }

  @Override
  public void tick(Duration frame, int steering) {
    maps.tick();
    client.tickDispatch();
    if (steering != 0) {
      steer(frame, steering);
    }
    client.tickFlush();
    Violation.unless(
        client.disconnectReason().isEmpty(), "seat %s lost: %s", seat, client.disconnectReason());
  }

  @Override
  public void steer(Duration frame, int steering) {
    for (PlayerController player : client.controllers()) {
      if (player.pawn() instanceof Runner runner && !runner.hasAuthority()) {
        lastInput++;
        runner.moves.submit(new Runner.Move(seat, lastInput, lastInput * steering % 360), frame);
      }
    }
  }

  @Override
  public boolean holds(long guid) {
    return client.find(guid).isPresent();
  }

  @Override
  public List<Long> controllers() {
    return client.controllers().stream().map(Actor::netGuid).toList();
  }

  @Override
  public List<Long> things() {
    return client.actors(Thing.class).stream().map(Actor::netGuid).filter(id -> id > 0).toList();
  }

  @Override
  public boolean owns(long guid) {
    return thing(guid).isLocallyOwned();
  }

  @Override
  public Sight sightOf(long guid) {
    return Sight.of(thing(guid));
  }

  @Override
  public void call(long target, String rpc, int serial, long about) {
    client.find(target).orElseThrow().rpc(rpc, serial, about == 0 ? null : thing(about));
  }

  @Override
  public void destroy(long guid) {
    thing(guid).destroy();
  }

  @Override
  public boolean hasMap(String map) {
    return maps.has(map);
  }

  @Override
  public boolean hasLevel() {
    return keep != null && keep.isLoaded();
  }

  @Override
  public void toggleLevel() {
    if (hasLevel()) {
      client.unloadLevel(Keep.NAME);
    } else {
      keep = new Keep(client);
    }
  }

  @Override
  public boolean toggleSecondPlayer(Map<String, String> options) {
    if (client.controllers().size() == 1) {
      client.addLocalPlayer(options, new byte[0]);
    } else {
      client.removeLocalPlayer(client.controllers().get(1));
    }
    return true;
  }

  @Override
  public void leave() {
    world.leave(end);
    witness.dismiss();
    witness.checkAllEnded();
  }

  @Override
  public void close() {
    witness.dismiss();
  }

  private Thing thing(long guid) {
    return (Thing) client.find(guid).orElseThrow();
  }
}
