package dev.replication.internal.session;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * Attempts grouped by host, oldest first. Hosts are served in turn and the host that holds the most
 * pays for an overflow, so a flood from one place crowds out only itself.
 */
final class FairQueue {
  private final Map<Object, Set<Attempt>> byHost = new LinkedHashMap<>();
  private int size;

  int size() {
    return size;
  }

  /** Adds an attempt, unless it is here already. */
  void add(Attempt attempt) {
    if (byHost.computeIfAbsent(attempt.host(), host -> new LinkedHashSet<>()).add(attempt)) {
      size++;
    }
  }

  void remove(Attempt attempt) {
    Set<Attempt> ofHost = byHost.get(attempt.host());
    if (ofHost != null && ofHost.remove(attempt)) {
      size--;
      if (ofHost.isEmpty()) {
        byHost.remove(attempt.host());
      }
    }
  }

  /** Takes the oldest attempt of the host whose turn it is. The queue must not be empty. */
  Attempt takeNextInTurn() {
    Attempt next = byHost.values().iterator().next().iterator().next();
    remove(next);
    Set<Attempt> rest = byHost.remove(next.host());
    if (rest != null) {
      byHost.put(next.host(), rest);
    }
    return next;
  }

  /** Takes the oldest attempt of the host that has the most. The queue must not be empty. */
  Attempt takeFromGreediest() {
    Iterator<Set<Attempt>> hosts = byHost.values().iterator();
    Set<Attempt> greediest = hosts.next();
    while (hosts.hasNext()) {
      Set<Attempt> other = hosts.next();
      if (other.size() > greediest.size()) {
        greediest = other;
      }
    }
    Attempt oldest = greediest.iterator().next();
    remove(oldest);
    return oldest;
  }
}
