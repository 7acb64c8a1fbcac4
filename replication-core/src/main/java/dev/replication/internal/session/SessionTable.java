package dev.replication.internal.session;

import dev.replication.NetCounter;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2LongLinkedOpenHashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a server remembers about its clients. A session is half open until its first data
 * packet, then open until either end closes it, and lingers if this end did. The first and last
 * stage are bounded here, in number and age; the acceptor bounds the one between.
 */
final class SessionTable {
  static final int MAX_HALF_OPEN = 2_048;
  static final long HALF_OPEN_NANOS = 60_000_000_000L;
  static final int MAX_LINGERING = 1_024;
  static final long LINGER_NANOS = 15_000_000_000L;

  /** A hello that has been answered. A refusal has no session. */
  @SuppressWarnings("ArrayRecordComponent") // resent as is, never compared
  private record HalfOpen(byte[] reply, @Nullable ServerSession session, long sinceNanos) {}

  private final EndpointIo io;
  private final Int2ObjectMap<ServerSession> byId = new Int2ObjectOpenHashMap<>();
  private final Map<Attempt, HalfOpen> halfOpen = new LinkedHashMap<>();
  private final FairQueue halfOpenByHost = new FairQueue();
  private final Set<Attempt> completed = new HashSet<>();
  private final Object2LongLinkedOpenHashMap<ServerSession> lingeringSince =
      new Object2LongLinkedOpenHashMap<>();

  SessionTable(EndpointIo io) {
    this.io = io;
  }

  int sessionCount() {
    return byId.size();
  }

  @Nullable ServerSession find(int connectionId) {
    return byId.get(connectionId);
  }

  /** Takes an id that is free, and random so that strangers cannot make the server decrypt. */
  int claimId() {
    int id;
    do {
      id = io.random.nextInt();
    } while (byId.containsKey(id) || (io.sharedPort != null && !io.sharedPort.claim(id)));
    return id;
  }

  void releaseId(int connectionId) {
    byId.remove(connectionId);
    if (io.sharedPort != null) {
      io.sharedPort.release(connectionId);
    }
  }

  boolean isCompleted(Attempt attempt) {
    return completed.contains(attempt);
  }

  byte @Nullable [] replyTo(Attempt attempt) {
    HalfOpen known = halfOpen.get(attempt);
    return known == null ? null : known.reply();
  }

  void addHalfOpen(Attempt attempt, byte[] reply, @Nullable ServerSession session) {
    halfOpen.put(attempt, new HalfOpen(reply, session, io.nowNanos));
    halfOpenByHost.add(attempt);
    if (session != null) {
      byId.put(session.connectionId, session);
    }
    if (halfOpen.size() > MAX_HALF_OPEN) {
      abandon(halfOpenByHost.takeFromGreediest());
    }
  }

  void open(ServerSession session) {
    removeHalfOpen(session.attempt);
    completed.add(session.attempt);
  }

  void linger(ServerSession session) {
    lingeringSince.put(session, io.nowNanos);
    if (lingeringSince.size() > MAX_LINGERING) {
      remove(lingeringSince.firstKey());
    }
  }

  void remove(ServerSession session) {
    releaseId(session.connectionId);
    removeHalfOpen(session.attempt);
    completed.remove(session.attempt);
    lingeringSince.removeLong(session);
  }

  void expire() {
    while (!halfOpen.isEmpty()) {
      Map.Entry<Attempt, HalfOpen> oldest = halfOpen.entrySet().iterator().next();
      if (io.nowNanos - oldest.getValue().sinceNanos() < HALF_OPEN_NANOS) {
        break;
      }
      abandon(oldest.getKey());
    }
    while (!lingeringSince.isEmpty()
        && io.nowNanos - lingeringSince.getLong(lingeringSince.firstKey()) >= LINGER_NANOS) {
      remove(lingeringSince.firstKey());
    }
  }

  private void abandon(Attempt attempt) {
    ServerSession session = removeHalfOpen(attempt);
    if (session != null) {
      releaseId(session.connectionId);
      io.count(NetCounter.HANDSHAKES_DROPPED);
    }
  }

  private @Nullable ServerSession removeHalfOpen(Attempt attempt) {
    halfOpenByHost.remove(attempt);
    HalfOpen removed = halfOpen.remove(attempt);
    return removed == null ? null : removed.session();
  }
}
