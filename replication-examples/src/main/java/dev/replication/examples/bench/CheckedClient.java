package dev.replication.examples.bench;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What one client of a baseline has decoded, kept to prove that its bytes say everything. */
final class CheckedClient {
  final int viewer;
  private final Map<Integer, Replica> replicas = new HashMap<>();

  private CheckedClient(int viewer) {
    this.viewer = viewer;
  }

  static List<CheckedClient> firstAndLast(Scenario scenario) {
    return IntStream.of(0, scenario.viewers() - 1).distinct().mapToObj(CheckedClient::new).toList();
  }

  Replica spawn(int id) {
    Replica replica = new Replica();
    replicas.put(id, replica);
    return replica;
  }

  Replica replica(int id) {
    Replica replica = replicas.get(id);
    if (replica == null) {
      throw new IllegalStateException("Client " + viewer + " got news of unknown actor " + id);
    }
    return replica;
  }

  void despawn(int id) {
    replicas.remove(id);
  }

  void verify(Workload workload) {
    for (int id = 0; id < workload.scenario.actors(); id++) {
      Replica replica = replicas.get(id);
      boolean visible = workload.sees(viewer, id);
      boolean agrees = replica == null ? !visible : visible && replica.matches(workload, id);
      if (!agrees) {
        throw new IllegalStateException("Client " + viewer + " differs on actor " + id);
      }
    }
  }

  static final class Replica {
    int x;
    int y;
    int z;
    int yaw;
    int health;
    int team;
    String name = "";

    private boolean matches(Workload workload, int id) {
      return x == workload.x[id]
          && y == workload.y[id]
          && z == workload.z[id]
          && yaw == workload.yaw[id]
          && health == workload.health[id]
          && team == workload.team[id]
          && name.equals(Workload.name(id));
    }
  }
}
