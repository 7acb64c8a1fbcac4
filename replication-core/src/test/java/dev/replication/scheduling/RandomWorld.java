package dev.replication.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Actor;
import dev.replication.NetDormancy;
import dev.replication.PlayerController;
import dev.replication.ReplicationGraph;
import dev.replication.Vec3;
import dev.replication.scheduling.Scene.Guarded;
import dev.replication.scheduling.Scene.Prop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A world that changes at random in every way that bears on relevancy and scheduling. */
final class RandomWorld implements AutoCloseable {
  /** Where the actors stand: around {@code centre}, up to {@code radius} away on each axis. */
  record Shape(String name, double centre, double radius, double height) {}

  private static final int ACTORS = 120;
  private static final double[] CULL_DISTANCES = {
    0, 15, 2_000, 15_000, 16_384, 15_000_000, Double.POSITIVE_INFINITY
  };
  private static final List<String> GROUPS = List.of("red", "blue");

  final Scene scene;
  final List<Scene.Player> players = new ArrayList<>();
  final List<Prop> props = new ArrayList<>();
  private final Random random;
  private final Shape shape;
  private final Map<Actor, String> groupOfActor = new HashMap<>();
  private final Map<PlayerController, Set<String>> joined = new HashMap<>();
  private final Map<PlayerController, Set<Actor>> added = new HashMap<>();
  private final Map<PlayerController, Set<Actor>> vetoed = new HashMap<>();

  RandomWorld(long seed, Shape shape, Duration relevantTimeout) {
    this.shape = shape;
    random = new Random(seed);
    ReplicationGraph graph =
        (viewer, candidates) -> setOf(added, viewer.controller()).forEach(candidates);
    scene = new Scene(server -> server.relevantTimeout(relevantTimeout).replicationGraph(graph));
    for (int i = 0; i < 3; i++) {
      players.add(scene.join());
      players.get(i).pawn().setLocation(anywhere());
    }
    while (props.size() < ACTORS) {
      spawn();
    }
  }

  boolean isRelevant(Actor actor, Scene.Player player) {
    PlayerController key = player.controller();
    return new BruteForceRelevancy(player, groupOfActor, setOf(joined, key), setOf(added, key))
        .isRelevant(actor, setOf(vetoed, key));
  }

  /** Moves the pawns and a third of the props, and makes a few other changes. */
  void change() {
    players.forEach(player -> walk(player.pawn()));
    for (int i = 0; i < props.size(); i += 3) {
      walk(props.get(i));
    }
    changeProp(any(props));
    if (random.nextInt(8) == 0) {
      changePlayer(any(players));
    }
  }

  /** Writes to some props, and changes when they are compared. */
  void changeState() {
    for (int i = 0; i < 10; i++) {
      any(props).value = random.nextLong();
    }
    Prop prop = any(props);
    switch (random.nextInt(4)) {
      case 0 -> prop.setDormancy(any(List.of(NetDormancy.values())));
      case 1 -> prop.setNetUpdateFrequency(1 + random.nextInt(60));
      case 2 -> prop.setMinNetUpdateFrequency(1 + random.nextInt(5));
      default -> {
        PlayerController sleeper = any(players).controller();
        prop.dormantFor = viewer -> viewer.controller() == sleeper;
      }
    }
  }

  @Override
  public void close() {
    scene.close();
  }

  private void changeProp(Prop prop) {
    boolean on = random.nextInt(3) == 0;
    switch (random.nextInt(14)) {
      case 0 -> prop.setAlwaysRelevant(on);
      case 1 -> prop.setNetHidden(on);
      case 2 -> prop.setOnlyRelevantToOwner(on);
      case 3 -> prop.setReplicates(!on);
      case 4 -> prop.setCullDistance(CULL_DISTANCES[random.nextInt(CULL_DISTANCES.length)]);
      case 5 -> prop.setInstigator(anyActorOrNone());
      case 6 -> unlessCycle(() -> prop.setAttachParent(anyActorOrNone()));
      case 7 -> {
        unlessCycle(() -> prop.setOwner(anyActorOrNone()));
        prop.setUsesOwnerRelevancy(!on);
      }
      case 8 -> {
        String group = on ? any(GROUPS) : null;
        prop.setNetGroup(group);
        groupOfActor.compute(prop, (actor, old) -> group);
      }
      case 9 -> {
        prop.destroy();
        props.remove(prop);
        spawn();
      }
      case 10 -> toggle(setOf(added, any(players).controller()), any(props.subList(0, 10)));
      case 11 -> {
        if (prop instanceof Guarded) {
          toggle(setOf(vetoed, any(players).controller()), prop);
        }
      }
      case 12 -> followEachOther(prop, any(props));
      default -> prop.setLocation(anywhere());
    }
  }

  private void changePlayer(Scene.Player player) {
    switch (random.nextInt(4)) {
      case 0 -> player.pawn().setLocation(anywhere());
      case 1 -> player.controller().setViewTarget(random.nextInt(3) == 0 ? any(props) : null);
      case 2 -> player.controller().eye = random.nextInt(4) == 0 ? anywhere() : null;
      default -> {
        String group = any(GROUPS);
        if (toggle(setOf(joined, player.controller()), group)) {
          player.connection().joinGroup(group);
        } else {
          player.connection().leaveGroup(group);
        }
      }
    }
  }

  /** Makes the one kind of cycle that is allowed: along an owner and back along an attachment. */
  private static void followEachOther(Prop first, Prop second) {
    first.setUsesOwnerRelevancy(true);
    unlessCycle(() -> first.setOwner(second));
    unlessCycle(() -> second.setAttachParent(first));
  }

  private static void unlessCycle(Runnable link) {
    try {
      link.run();
    } catch (IllegalArgumentException refused) {
      assertThat(refused).hasMessageContaining("cycle");
    }
  }

  private void spawn() {
    Prop prop = random.nextInt(3) == 0 ? new Guarded() : new Prop();
    if (prop instanceof Guarded guarded) {
      guarded.visibleTo = viewer -> !setOf(vetoed, viewer.controller()).contains(guarded);
    }
    prop.setLocation(anywhere());
    props.add(scene.server.spawn(prop));
  }

  private void walk(Actor actor) {
    double step = shape.radius() / 50;
    actor.setLocation(actor.location().plus(new Vec3(upTo(step), upTo(step), 0)));
  }

  private Vec3 anywhere() {
    return new Vec3(
        shape.centre() + upTo(shape.radius()),
        shape.centre() + upTo(shape.radius()),
        upTo(shape.height()));
  }

  private double upTo(double limit) {
    return (random.nextDouble() * 2 - 1) * limit;
  }

  private @Nullable Actor anyActorOrNone() {
    return switch (random.nextInt(8)) {
      case 0, 1, 2 -> null;
      case 3 -> any(players).pawn();
      case 4 -> any(players).controller();
      default -> any(props);
    };
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static <T> boolean toggle(Set<T> set, T element) {
    return !set.remove(element) && set.add(element);
  }

  private static <T> Set<T> setOf(Map<PlayerController, Set<T>> sets, PlayerController player) {
    return sets.computeIfAbsent(player, key -> new HashSet<>());
  }
}
