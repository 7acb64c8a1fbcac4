package dev.replication.examples.arena;

import dev.replication.Actor;
import dev.replication.NetClient;
import dev.replication.NetServer;
import dev.replication.PlayerController;
import java.util.List;
import java.util.Optional;

/** Compares what a client holds with what the server says that it should. */
final class StateCheck {
  /** Locations travel in steps of 0.01. */
  private static final double TOLERANCE = 0.02;

  private StateCheck() {}

  /** Returns the first difference, or empty if the client matches. */
  static Optional<String> difference(NetServer server, NetClient client) {
    PlayerController player = client.controller();
    if (player == null) {
      return Optional.of("not connected");
    }
    int expected = 0;
    for (Actor original : server.actors(Actor.class)) {
      if (original instanceof PlayerController && original.netGuid() != player.netGuid()) {
        continue;
      }
      expected++;
      String label = original.getClass().getSimpleName() + " " + original.netGuid();
      if (!(client.find(original.netGuid()).orElse(null) instanceof Actor replica)) {
        return Optional.of(label + " is missing");
      }
      Actor owner = original.owner();
      boolean owned = owner != null && owner.netGuid() == player.netGuid();
      List<?> allowed = fields(original, owned);
      List<?> held = fields(replica, true);
      if (!held.equals(allowed)) {
        return Optional.of(label + " has " + held + ", not " + allowed);
      }
      if (replica.location().distanceTo(original.location()) > TOLERANCE) {
        return Optional.of(label + " is at " + replica.location() + ", not " + original.location());
      }
    }
    int held = replicasHeld(client);
    return held == expected ? Optional.empty() : Optional.of(held + " actors, not " + expected);
  }

  static int replicasHeld(NetClient client) {
    return client.actors(Actor.class).size() - client.actors(Effect.class).size();
  }

  /** Without its secrets, a fighter has the ammunition and inventory that it was built with. */
  private static List<?> fields(Actor actor, boolean withSecrets) {
    if (actor instanceof Fighter f) {
      Fighter secrets = withSecrets ? f : new Fighter();
      return List.of(f.name, f.team, f.health, f.kills, f.deaths, secrets.ammo, secrets.inventory);
    } else if (actor instanceof Match match) {
      return List.of(match.redScore, match.blueScore, match.chat);
    } else if (actor instanceof Chest chest) {
      return List.of(chest.open);
    }
    return actor instanceof Rocket rocket ? List.of(rocket.team) : List.of();
  }
}
