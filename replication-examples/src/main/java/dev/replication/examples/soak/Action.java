package dev.replication.examples.soak;

import java.util.Collections;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step of a game. The numbers pick among whatever exists when the step is taken, so any list of
 * actions is a valid game, and stays one as it shrinks.
 *
 * @param subject picks the thing or the client that acts
 * @param other picks a second one
 * @param choice picks the variant
 */
record Action(Kind kind, int subject, int other, int choice) {
  /** The numbers lie below this. */
  static final int RANGE = 1_000;

  enum Kind {
    TICK(90),
    RUN(3),
    SPAWN(10),
    WRITE(30),
    REPEAT(25),
    MOVE(20),
    SET_GAIT(12),
    EDIT_COLLECTION(25),
    REFER(10),
    EDIT_PARTS(12),
    WRITE_LARGE(3),
    DESTROY(4),
    TEAR_OFF(1),
    SET_OWNER(8),
    ATTACH(5),
    INSTIGATE(3),
    KEEP(2),
    POSSESS(3),
    SET_VIEW_TARGET(2),
    SET_CONDITION(6),
    SET_MOVEMENT_CONDITION(4),
    SET_GROUP(4),
    JOIN_GROUP(4),
    HIDE(5),
    VETO(5),
    SET_DORMANCY(7),
    SET_FREQUENCY(4),
    SET_BUDGET(1),
    CALL_CLIENTS(20),
    CALL_PART(8),
    CALL_SERVER(12),
    STEER(6),
    TOGGLE_CLIENT_LEVEL(2),
    TOGGLE_SERVER_LEVEL(1),
    CHANGE_MAP(1),
    JOIN(2),
    SPLIT_SCREEN(2),
    LEAVE(1),
    DISTURB(2),
    CHANGE_PATH(3);

    final int weight;

    Kind(int weight) {
      this.weight = weight;
    }
  }

  /** Each kind as often as its weight says. */
  static final List<Kind> DECK =
      Stream.of(Kind.values())
          .flatMap(kind -> Collections.nCopies(kind.weight, kind).stream())
          .toList();

  static Action draw(RandomGenerator random) {
    return new Action(
        DECK.get(random.nextInt(DECK.size())),
        random.nextInt(RANGE),
        random.nextInt(RANGE),
        random.nextInt(RANGE));
  }

  static <T> @Nullable T pick(List<T> options, int number) {
    return options.isEmpty() ? null : options.get(number % options.size());
  }
}
