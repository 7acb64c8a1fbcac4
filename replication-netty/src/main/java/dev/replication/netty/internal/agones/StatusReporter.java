package dev.replication.netty.internal.agones;

import dev.replication.MatchHost;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps a GameServer's state and counters true to its host. Each round compares and mends, so one
 * that fails is made up for by the next.
 *
 * <p>Two parties write the counter of matches. An allocation adds one before the first player
 * comes, which reserves the room. So this never sets that count: it takes off the matches that have
 * ended, adds those that nobody allocated, and in time takes off reservations that were not used.
 */
public final class StatusReporter {
  private static final String MATCHES = "/v1beta1/counters/matches";
  private static final String PLAYERS = "/v1beta1/counters/players";

  private final Sdk sdk;
  private final MatchHost host;
  private final long reservationNanos;
  private boolean announced;
  private boolean allocated;
  private long reportedEnded;
  private long reportedPlayers = -1;

  /** The reservations that have stood all the time since {@link #unusedSinceNanos}. */
  private long unused;

  private long unusedSinceNanos;

  /** Reports on a host, whose unused reservations last for {@code reservation}. */
  public StatusReporter(Sdk sdk, MatchHost host, Duration reservation) {
    this.sdk = sdk;
    this.host = host;
    reservationNanos = reservation.toNanos();
  }

  /** Makes one round. */
  public void report() throws InterruptedException {
    if (!announced) {
      announced = publishFingerprint() && !host.isDraining() && sdk.post("/ready");
      return;
    }
    MatchHost.Load load = host.load();
    if (load.players() != reportedPlayers && patch(PLAYERS, "count", load.players())) {
      reportedPlayers = load.players();
    }
    Optional<String> counter = sdk.call("GET", MATCHES, "");
    boolean busy = load.matches() > 0 || (counter.isEmpty() && allocated);
    if (counter.isPresent()) {
      busy |= mendMatches(counter.get(), load) > 0;
    }
    // Agones scales down and replaces only the servers that are Ready.
    if (busy != allocated && !host.isDraining() && sdk.post(busy ? "/allocate" : "/ready")) {
      allocated = busy;
    }
  }

  /** Agones writes annotations in the background, and an allocation must not come back without. */
  private boolean publishFingerprint() throws InterruptedException {
    String annotation = "{\"key\":\"fingerprint\",\"value\":\"" + host.fingerprint() + "\"}";
    return sdk.call("PUT", "/metadata/annotation", annotation).isPresent()
        && sdk.call("GET", "/gameserver", "").orElse("").contains(host.fingerprint());
  }

  /** Returns how many matches are running or reserved. */
  private long mendMatches(String counter, MatchHost.Load load) throws InterruptedException {
    long count = number(counter, "count");
    long capacity = number(counter, "capacity");
    long room = host.isDraining() ? 0 : load.maxMatches();
    if (capacity > room) {
      patch(MATCHES, "capacity", room);
      return count;
    }
    long reserved = Math.max(0, count - (load.endedMatches() - reportedEnded) - load.matches());
    unused = Math.min(unused, reserved);
    if (unused > 0 && System.nanoTime() - unusedSinceNanos >= reservationNanos) {
      reserved -= unused;
      unused = 0;
    }
    if (unused == 0) {
      unused = reserved;
      unusedSinceNanos = System.nanoTime();
    }
    long wanted = Math.min(capacity, load.matches() + reserved);
    if (wanted != count && !patch(MATCHES, "countDiff", wanted - count)) {
      return count;
    }
    reportedEnded = load.endedMatches();
    return wanted;
  }

  private boolean patch(String counter, String field, long value) throws InterruptedException {
    return sdk.call("PATCH", counter, "{\"" + field + "\":\"" + value + "\"}").isPresent();
  }

  /** A counter is a flat object whose numbers are strings, and which may leave out a zero. */
  private static long number(String counter, String field) {
    Matcher found = Pattern.compile("\"" + field + "\"\\s*:\\s*\"(\\d{1,18})").matcher(counter);
    return found.find() ? Long.parseLong(found.group(1)) : 0;
  }
}
