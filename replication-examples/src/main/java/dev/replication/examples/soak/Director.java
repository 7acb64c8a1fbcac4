package dev.replication.examples.soak;

import dev.replication.Actor;
import dev.replication.NetDormancy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns actions into calls on a game's server and clients. */
final class Director {
  private static final int MAX_THINGS = 16;
  private static final int MAX_SEATS = 4;

  private final Game game;
  private boolean hasLevel;
  private int fresh;

  Director(Game game) {
    this.game = game;
  }

  void perform(Action action) {
    fresh++;
    switch (action.kind()) {
      case TICK -> game.tick();
      case SPAWN -> spawn(action);
      case TOGGLE_SERVER_LEVEL -> toggleLevel();
      case JOIN -> join();
      case LEAVE, DISTURB, TOGGLE_CLIENT_LEVEL, CALL_SERVER -> {
        Seat seat = Action.pick(game.seats(), action.subject());
        if (seat != null) {
          performAtSeat(action, seat);
        }
      }
      case POSSESS, JOIN_GROUP, SET_BUDGET -> {
        Player player = Action.pick(game.players(), action.subject());
        if (player != null) {
          performForPlayer(action, player);
        }
      }
      default -> {
        Thing thing = Action.pick(game.chronicle.things(), action.subject());
        if (thing != null) {
          performOnThing(action, thing);
        }
      }
    }
  }

  private void performOnThing(Action action, Thing thing) {
    int other = action.other();
    int choice = action.choice();
    switch (action.kind()) {
      case DESTROY -> thing.destroy();
      case TEAR_OFF -> game.tearOff(thing);
      case SET_OWNER ->
          Settings.setOwner(
              thing, choice % 2 == 0 ? Action.pick(game.players(), other) : thingOrNull(other));
      case SET_CONDITION -> Settings.setCondition(thing, choice);
      case SET_GROUP -> Settings.setGroup(thing, other, choice);
      case HIDE -> Settings.hide(thing, choice);
      case SET_DORMANCY -> Settings.setDormancy(thing, choice);
      case SET_FREQUENCY -> Settings.setFrequency(thing, choice);
      case CALL_CLIENTS -> callClients(thing, thingOrNull(other), choice);
      default -> edit(action, thing);
    }
  }

  private void edit(Action action, Thing thing) {
    int other = action.other();
    int choice = action.choice();
    switch (action.kind()) {
      case WRITE -> Edits.write(thing, choice, fresh);
      case MOVE -> Edits.move(thing, other, choice);
      case EDIT_COLLECTION -> Edits.editCollection(thing, other, choice, fresh);
      case REFER -> Edits.refer(thing, thingOrNull(other), other, choice);
      case EDIT_PARTS -> Edits.editParts(thing, other, choice, fresh);
      case WRITE_LARGE -> Edits.writeLarge(thing, choice, fresh);
      default -> throw new IllegalArgumentException(action + " is no edit.");
    }
    if (thing.dormancy() == NetDormancy.DORMANT_ALL) {
      thing.flushDormancy();
    }
  }

  private void performForPlayer(Action action, Player player) {
    switch (action.kind()) {
      case JOIN_GROUP -> Settings.toggleGroup(player, action.choice());
      case SET_BUDGET -> Settings.setBudget(player, action.choice());
      default -> {
        Thing pawn = thingOrNull(action.other());
        if (pawn == null) {
          player.unpossess();
        } else {
          player.possess(pawn);
        }
      }
    }
  }

  private void performAtSeat(Action action, Seat seat) {
    switch (action.kind()) {
      case LEAVE -> game.leave(seat, action.choice() % 4 == 3);
      case DISTURB -> game.disturb(seat, action.other(), action.choice());
      case TOGGLE_CLIENT_LEVEL -> seat.toggleLevel();
      default -> callServer(seat, action.other(), action.choice());
    }
  }

  private void spawn(Action action) {
    if (game.chronicle.things().size() < MAX_THINGS) {
      Thing thing = game.spawn();
      thing.score = fresh;
      Edits.move(thing, action.other(), action.choice() / 2 * 2);
    }
  }

  private void join() {
    if (game.seats().size() < MAX_SEATS) {
      game.join();
    }
  }

  private void toggleLevel() {
    hasLevel = !hasLevel;
    if (hasLevel) {
      new Keep(game.server).things.forEach(game.chronicle::follow);
    } else {
      game.server.unloadLevel(Keep.NAME);
    }
  }

  @SuppressWarnings("NullAway") // It does not read nullable bounds of type parameters.
  private void callClients(Thing thing, @Nullable Thing about, int choice) {
    int variant = choice % 5;
    boolean ownerOnly = variant >= 3;
    Call call = new Call(fresh, variant != 2 && variant != 4, about);
    game.calls.toClients(call, thing, about, ownerOnly);
    switch (variant) {
      case 0 -> thing.rpc(thing::announce, fresh, about);
      case 1 -> thing.core.rpc(thing.core::spark, fresh, about);
      case 2 -> thing.rpc(thing::flash, fresh, about);
      case 3 -> thing.rpc(thing::whisper, fresh, about);
      default -> thing.rpc(thing::nudge, fresh, about);
    }
  }

  @SuppressWarnings("NullAway") // It does not read nullable bounds of type parameters.
  private void callServer(Seat seat, int other, int choice) {
    if (!(seat.client.controller() instanceof Player player)) {
      return;
    }
    List<Thing> replicas = seat.replicas();
    Thing about = Action.pick(replicas, other);
    Thing own = Action.pick(replicas.stream().filter(Actor::isLocallyOwned).toList(), choice / 3);
    Call call = new Call(fresh, own == null || choice % 3 != 2, about);
    game.calls.toServer(call, seat);
    if (own == null || choice % 3 == 0) {
      seat.toServer.owe(call);
      player.rpc(player::request, fresh, about);
    } else if (call.reliable) {
      own.rpc(own::command, fresh, about);
    } else {
      own.rpc(own::steer, fresh, about);
    }
  }

  private @Nullable Thing thingOrNull(int number) {
    return number % 7 == 6 ? null : Action.pick(game.chronicle.things(), number);
  }
}
