package dev.replication.internal.interest;

import dev.replication.internal.state.Audience;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The connections that take part, in the order of joining. */
final class Watchers {
  private final List<Watcher> all = new ArrayList<>();
  private final IdentityHashMap<Audience, Watcher> byAudience = new IdentityHashMap<>();

  void add(Audience audience) {
    if (!byAudience.containsKey(audience)) {
      Watcher watcher = new Watcher(audience);
      byAudience.put(audience, watcher);
      all.add(watcher);
    }
  }

  void remove(Watcher watcher) {
    byAudience.remove(watcher.audience);
    all.remove(watcher);
  }

  @Nullable Watcher find(Audience audience) {
    return byAudience.get(audience);
  }

  int size() {
    return all.size();
  }

  Watcher get(int i) {
    return all.get(i);
  }
}
