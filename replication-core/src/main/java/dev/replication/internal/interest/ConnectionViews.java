package dev.replication.internal.interest;

import dev.replication.internal.world.Connection;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The connections that take part, in the order of joining. */
final class ConnectionViews {
  private final List<ConnectionView> all = new ArrayList<>();
  private final IdentityHashMap<Connection, ConnectionView> byAudience = new IdentityHashMap<>();

  void add(Connection connection) {
    if (!byAudience.containsKey(connection)) {
      ConnectionView view = new ConnectionView(connection);
      byAudience.put(connection, view);
      all.add(view);
    }
  }

  void remove(ConnectionView view) {
    byAudience.remove(view.connection);
    all.remove(view);
  }

  @Nullable ConnectionView find(Connection connection) {
    return byAudience.get(connection);
  }

  int size() {
    return all.size();
  }

  ConnectionView get(int i) {
    return all.get(i);
  }
}
