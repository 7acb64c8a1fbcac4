package dev.replication.internal.client;

import dev.replication.Disconnect;
import dev.replication.NetClient;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.match.ServerBuild;
import dev.replication.internal.wire.ToClient;
import dev.replication.internal.wire.ToServer;
import dev.replication.internal.world.World;

/** Acts on the control messages that a client gets: about its join, maps, levels and players. */
record ClientControls(
    ClientCore client, NetClient.Listener listener, ClientLevels levels, ServerClock clock) {
  void run(ToClient message, long arrivedByNanos) {
    World world = client.world;
    if (message instanceof ToClient.TypesDiffer differ) {
      client.giveUp(
          new Disconnect(
              Disconnect.Cause.TYPES_DIFFER, world.layouts().differenceFrom(differ.description())));
    } else if (message instanceof ToClient.Adapt adapt) {
      if (world.serverBuild() != null) {
        throw new MalformedDataException("the server has sent a second schema");
      }
      world.setServerBuild(
          new ServerBuild(
              world.layouts(),
              adapt.description(),
              adapt.constructed(),
              world.freezer(),
              world.errors()));
    } else if (message instanceof ToClient.Welcome welcome) {
      world.setPrecision(welcome.precision());
      clock.sample(welcome.timeMillis() * 1_000_000, arrivedByNanos);
    } else if (message instanceof ToClient.LoadMap load) {
      loadMap(load);
    } else if (message instanceof ToClient.LevelBound bound) {
      levels.bind(bound.loadId(), bound.firstGuid());
    } else if (message instanceof ToClient.LevelDiffers differs) {
      levels.differs(differs.loadId(), differs.manifest());
    } else if (message instanceof ToClient.LevelMemberGone gone) {
      levels.memberGone(gone.loadId(), gone.index());
    } else if (message instanceof ToClient.LevelUnloaded unloaded) {
      levels.serverUnloaded(unloaded.loadId());
    } else if (message instanceof ToClient.HandOff handOff) {
      client.handOff(handOff.ticket());
    } else if (message instanceof ToClient.PlayerRefused refused) {
      Disconnect why =
          new Disconnect(
              refused.full() ? Disconnect.Cause.SERVER_FULL : Disconnect.Cause.LOGIN_REFUSED,
              refused.message());
      client.guard(
          "NetClient.Listener.localPlayerRefused",
          () -> listener.localPlayerRefused(client.handle(), why));
    }
  }

  private void loadMap(ToClient.LoadMap load) {
    Runnable answer = () -> client.send(new ToServer.MapLoaded(load.serial()));
    if (load.map().isEmpty()) {
      answer.run();
    } else {
      new MapLoader(client, listener).load(load.map(), () -> client.execute(answer));
    }
  }
}
