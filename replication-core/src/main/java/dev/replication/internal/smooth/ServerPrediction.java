package dev.replication.internal.smooth;

import dev.replication.NetCounter;
import dev.replication.RepCondition;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.Conditions;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.Lifecycle;
import dev.replication.internal.world.Placement;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A prediction's part on the server: it runs the owner's inputs, and says what came of them. */
final class ServerPrediction<I> {
  /** How long an actor that nobody controls any more goes on by itself, to fall or roll out. */
  private static final long ROLL_OUT_NANOS = 5_000_000_000L;

  /** Bounds the idle steps after the server has stalled. */
  private static final long MOST_IDLE_NANOS = 1_000_000_000;

  final ServerSpawns spawns;
  private final Predictor<I> predictor;
  private final SmoothPlay play;
  private final ActorState actor;
  private final InputQueue queue = new InputQueue();
  private @Nullable Connection owner;
  private @Nullable Input lastInput;
  private @Nullable Placement lastSent;
  private long controlledAtNanos;
  private long lostTold;
  private long leadNanos;
  private boolean inputRan;

  /** Whether {@link #lastInput} is a former owner's, which must not steer for the new one. */
  private boolean inputIsAnothers;

  ServerPrediction(Predictor<I> predictor, SmoothPlay play, ActorState actor) {
    this.predictor = predictor;
    this.play = play;
    this.actor = actor;
    spawns = new ServerSpawns(play, actor);
  }

  /** Returns whether a connection's client runs this prediction ahead. */
  boolean belongsTo(Connection connection) {
    return actor.isAutonomousAtOwner() && actor.owningConnection() == connection;
  }

  /** Queues a batch, and runs it at once if a call is to follow. Nonsense is only counted. */
  void receive(byte[] bytes, boolean atOnce) {
    noticeNewOwner();
    InputCodec.Batch batch;
    try {
      batch = predictor.codec().read(bytes);
    } catch (MalformedDataException nonsense) {
      play.world.counters().increment(NetCounter.INPUTS_DROPPED);
      return;
    }
    queue.add(batch);
    if (atOnce && !batch.inputs().isEmpty()) {
      long newest = batch.inputs().get(batch.inputs().size() - 1).number();
      runAll(() -> queue.pollUpTo(newest));
    }
  }

  /** Runs an input of the server's own. */
  void submit(Input input) {
    queue.breakSilence();
    predictor.stepper().run(input);
  }

  void afterDispatch() {
    runAll(queue::poll);
    long nowNanos = play.nowNanos();
    controlledAtNanos = owner != null ? nowNanos : controlledAtNanos;
    long idleNanos = Math.min(queue.takeIdleNanos(), MOST_IDLE_NANOS);
    if (idleNanos > 0 && lastInput != null && nowNanos - controlledAtNanos < ROLL_OUT_NANOS) {
      runIdle(lastInput, idleNanos);
    }
  }

  /** Returns what to tell the owner, or null if there is none. */
  @Nullable Outcome outcome() {
    Connection connection = actor.owningConnection();
    if (connection == null) {
      return null;
    }
    List<Body> bodies =
        predictor.stepper().bodies().stream()
            .filter(body -> body == actor || receivesMovement(connection, body))
            .map(body -> Body.of(body, connection))
            .toList();
    return new Outcome(
        queue.lastDone(), predictor.codec().format(), queue.lostCount(), bodies, spawns.list());
  }

  /** Works out the lead anew if the actor has moved, so that one at rest costs nothing. */
  long sampleLeadNanos() {
    Placement now = Placement.of(actor);
    if (!now.equals(lastSent)) {
      lastSent = now;
      // What the game moves follows the server's clock again, and gets there gradually.
      leadNanos = inputRan ? queue.leadNanos(play.nowNanos()) : leadNanos * 9 / 10;
    }
    inputRan = false;
    return leadNanos;
  }

  private void runAll(Supplier<@Nullable Input> next) {
    noticeNewOwner();
    long doneBefore = queue.lastDone();
    queue.advance(play.nowNanos());
    Input input;
    while (!predictor.component.isEnded() && (input = next.get()) != null) {
      Input running = input;
      lastInput = input;
      inputIsAnothers = false;
      inputRan = true;
      play.world.runFor(owner, () -> predictor.stepper().run(running));
      noticeNewOwner();
    }
    if (queue.lastDone() != doneBefore) {
      predictor.component.markDirty();
    }
    long lost = queue.lostCount() - lostTold;
    lostTold = queue.lostCount();
    play.world.counters().add(NetCounter.INPUTS_DROPPED, lost);
    predictor.tellOfLost(lost);
  }

  private void runIdle(Input last, long nanos) {
    Object frozen;
    try {
      frozen = predictor.idleInputAfter(last, inputIsAnothers);
    } catch (RuntimeException error) {
      lastInput = null;
      Lifecycle.report(actor, "whenIdle", error);
      return;
    }
    long millis = play.nowNanos() / 1_000_000;
    for (long left = nanos / 1_000; frozen != null && left > 0; left -= Input.MAX_MICROS) {
      if (!predictor.component.isEnded()) {
        predictor
            .stepper()
            .run(new Input(0, frozen, (int) Math.min(left, Input.MAX_MICROS), millis));
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // A connection has no equal but itself.
  private void noticeNewOwner() {
    Connection now = actor.isAutonomousAtOwner() ? actor.owningConnection() : null;
    if (now != owner || now == null) {
      inputIsAnothers |= now != null;
      owner = now;
      queue.clear();
    }
  }

  private static boolean receivesMovement(Connection connection, ActorState body) {
    RepCondition condition = body.movementConditionInForce();
    return body.holders().slotAt(connection) >= 0
        && Conditions.holds(Conditions.of(body, connection), condition);
  }
}
