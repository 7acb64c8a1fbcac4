package dev.replication.examples.soak;

import dev.replication.Actor;
import dev.replication.NetDriver;
import dev.replication.NetObject;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Hears the callbacks of one driver, and checks that every beginPlay has one endPlay. */
final class Witness {
  /** Takes an RPC that has run. */
  interface CallListener {
    void called(Actor target, int serial, @Nullable Thing about);
  }

  /** The library constructs replicas, so they find their witness through their driver. */
  private static final Map<NetDriver, Witness> BY_DRIVER = new ConcurrentHashMap<>();

  private final Set<NetObject> playing = Collections.newSetFromMap(new IdentityHashMap<>());
  private final NetDriver driver;
  private final CallListener calls;

  private Witness(NetDriver driver, CallListener calls) {
    this.driver = driver;
    this.calls = calls;
  }

  static Witness watch(NetDriver driver, CallListener calls) {
    Witness witness = new Witness(driver, calls);
    BY_DRIVER.put(driver, witness);
    return witness;
  }

  static Witness of(NetObject object) {
    return Objects.requireNonNull(BY_DRIVER.get(object.netDriver()), "a callback after close");
  }

  void began(NetObject object) {
    Violation.unless(playing.add(object), "%s began twice", object);
  }

  void ended(NetObject object) {
    Violation.unless(playing.remove(object), "%s ended twice, or never began", object);
  }

  void called(NetObject target, int serial, @Nullable Thing about) {
    Violation.unless(
        target instanceof Player || playing.contains(target),
        "call %s ran on %s, which is not in play",
        serial,
        target);
    calls.called(target instanceof Part part ? part.actor() : (Actor) target, serial, about);
  }

  /** Stops watching a driver that has been closed. */
  void dismiss() {
    BY_DRIVER.remove(driver);
  }

  void checkAllEnded() {
    Violation.unless(playing.isEmpty(), "%s began and never ended", playing);
  }
}
