package dev.replication.examples.soak;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns actions into calls on a game's server and clients. */
final class Director {
  private static final int MAX_THINGS = 16;
  private static final int MAX_SEATS = 4;
  private static final int MAX_RUN_FRAMES = 40;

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
      case RUN -> run(action.choice() % MAX_RUN_FRAMES);
      case CHANGE_MAP -> game.lobby.changeMap("map " + fresh);
      case SPAWN -> spawn(action);
      case TOGGLE_SERVER_LEVEL -> toggleLevel();
      case JOIN -> join(action.choice() % 3 != 0);
      case LEAVE, DISTURB, CHANGE_PATH, TOGGLE_CLIENT_LEVEL, CALL_SERVER, STEER, SPLIT_SCREEN -> {
        Seat seat = Action.pick(game.seats(), action.subject());
        if (seat != null) {
          performAtSeat(action, seat);
        }
      }
      case POSSESS, SET_VIEW_TARGET, JOIN_GROUP, SET_BUDGET -> {
        Player player = Action.pick(game.lobby.players(), action.subject());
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
              thing,
              choice % 2 == 0 ? Action.pick(game.lobby.players(), other) : thingOrNull(other));
      case ATTACH -> Settings.attach(thing, choice % 3 == 0 ? null : thingOrNull(other));
      case INSTIGATE -> thing.setInstigator(thingOrNull(other));
      case KEEP -> thing.setKeptOnLogout(choice % 2 == 0);
      case SET_GAIT -> thing.gait = gait(choice);
      case VETO -> {
        Lurker lurker = Action.pick(game.server.actors(Lurker.class), other);
        if (lurker != null) {
          lurker.unseenBy = choice;
        }
      }
      case SET_MOVEMENT_CONDITION -> Settings.setMovementCondition(thing, choice);
      case CALL_PART -> callPart(thing, other, choice);
      case SET_CONDITION -> Settings.setCondition(thing, choice);
      case SET_GROUP -> Settings.setGroup(thing, other, choice);
      case HIDE -> Settings.hide(thing, choice);
      case SET_DORMANCY -> Settings.setDormancy(thing, other, choice);
      case SET_FREQUENCY -> Settings.setFrequency(thing, choice);
      case CALL_CLIENTS -> callClients(thing, thingOrNull(other), choice);
      default -> edit(action, thing);
    }
  }

  private void edit(Action action, Thing thing) {
    int other = action.other();
    int choice = action.choice();
    switch (action.kind()) {
      case WRITE -> Edits.write(thing, other, choice, fresh);
      case REPEAT -> Edits.repeat(thing, other, choice);
      case MOVE -> Edits.move(thing, other, choice);
      case EDIT_COLLECTION -> Edits.editCollection(thing, other, choice, fresh);
      case REFER -> Edits.refer(thing, thingOrNull(other), other, choice);
      case EDIT_PARTS -> Edits.editParts(thing, other, choice, fresh);
      case WRITE_LARGE -> Edits.writeLarge(thing, other, choice, fresh);
      default -> throw new IllegalArgumentException(action + " is no edit.");
    }
    thing.noteWrite();
  }

  private void performForPlayer(Action action, Player player) {
    switch (action.kind()) {
      case JOIN_GROUP ->
          game.seat(player.seat)
              .ifPresent(seat -> Settings.toggleGroup(seat, player, action.choice()));
      case SET_VIEW_TARGET ->
          player.setViewTarget(action.choice() % 2 == 0 ? thingOrNull(action.other()) : null);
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
      case LEAVE -> {
        seat.players.forEach(player -> player.setKeptOnLogout(action.other() % 3 != 0));
        game.leave(seat, action.choice() % 4 == 3);
      }
      case STEER -> seat.steering = action.choice() % 4;
      case SPLIT_SCREEN -> seat.toggleSplitScreen(action.choice() % 2 == 0);
      case DISTURB -> game.disturb(seat, action.other(), action.choice());
      case CHANGE_PATH -> game.changePath(seat, action.other(), action.choice());
      case TOGGLE_CLIENT_LEVEL -> seat.toggleLevel();
      default -> callServer(seat, action.other(), action.choice());
    }
  }

  private void spawn(Action action) {
    if (game.chronicle.things().size() < MAX_THINGS) {
      Thing thing =
          game.spawn(
              action.subject() % 4 == 3
                  ? new Lurker()
                  : action.subject() % 8 == 2 ? new Runner() : new Thing());
      thing.score = fresh;
      thing.gait = gait(action.subject() / 8);
      Edits.place(thing, action.other(), action.choice());
    }
  }

  /** Nearly half of all things rest, as a lost update shows only when no other follows it. */
  private static Gait gait(int choice) {
    Gait[] gaits = Gait.values();
    return choice % 11 < gaits.length ? gaits[choice % 11] : Gait.REST;
  }

  private void run(int frames) {
    for (int i = 0; i < frames; i++) {
      game.tick();
    }
  }

  private void join(boolean resumes) {
    if (game.seats().size() < MAX_SEATS) {
      game.join(resumes);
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
    Call call = new Call(fresh, variant != 2 && variant != 4, Snapshot.guidOf(about));
    game.calls.toClients(call, thing, about, ownerOnly);
    switch (variant) {
      case 0 -> thing.rpc(thing::announce, fresh, about);
      case 1 ->
          thing.rpc(
              thing::deliver,
              fresh,
              about,
              Edits.noise(fresh, choice < 900 ? choice % 50 : 9 * choice));
      case 2 -> thing.rpc(thing::flash, fresh, about);
      case 3 -> thing.rpc(thing::whisper, fresh, about);
      default -> thing.rpc(thing::nudge, fresh, about);
    }
  }

  /** Calls on a part, which may have been added in this frame and may be removed in it. */
  @SuppressWarnings("NullAway") // It does not read nullable bounds of type parameters.
  private void callPart(Thing thing, int other, int choice) {
    if (choice % 3 == 0) {
      Edits.addPart(thing, thing, fresh);
    }
    List<Part> parts = Part.below(thing);
    Part part = parts.get(parts.size() - 1 - other / 2 % (other % 2 == 0 ? 1 : parts.size()));
    Thing about = thingOrNull(other);
    Call call = new Call(fresh, choice % 5 != 0, Snapshot.guidOf(about));

    game.calls.toClients(call, thing, about, false);
    if (call.reliable) {
      part.rpc(part::spark, fresh, about);
    } else {
      part.rpc(part::flicker, fresh, about);
    }
    if (choice % 4 == 0) {
      Edits.removePart(thing, part);
    }
    thing.noteWrite();
  }

  @SuppressWarnings("NullAway") // It does not read nullable bounds of type parameters.
  private void callServer(Seat seat, int other, int choice) {
    Terminal client = seat.client;
    if (client.controllers().isEmpty()) {
      return;
    }
    List<Long> things = client.things();
    long about = Objects.requireNonNullElse(Action.pick(things, other), 0L);
    Long own = Action.pick(things.stream().filter(client::owns).toList(), choice / 3);
    Call call = new Call(fresh, own == null || choice % 3 != 2, about);
    game.calls.toServer(call, seat);
    if (own == null || choice % 3 == 0) {
      seat.toServer.owe(call);
      client.call(client.controllers().get(0), "request", fresh, about);
    } else {
      client.call(own, call.reliable ? "command" : "steer", fresh, about);
    }
  }

  private @Nullable Thing thingOrNull(int number) {
    return number % 7 == 6 ? null : Action.pick(game.chronicle.things(), number);
  }
}
