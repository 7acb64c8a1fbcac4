package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.testing.LinkConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LifetimeTest extends Scenario {
  static class Ghost extends Actor {
    @Replicated int age;
    final List<String> trace = new ArrayList<>();

    @Override
    protected void beginPlay() {
      trace.add("begin at " + age);
    }

    @Override
    protected void endPlay(EndPlayReason reason) {
      trace.add("end " + reason);
    }
  }

  static final NetTypes TYPES = NetTypes.of(Ghost.class);

  @OnEachLink
  void spawnHoldsWhatWasSetInItsTickAndDestructionSaysWhy(LinkConditions link) {
    start(TYPES, link);
    Ghost ghost = server.spawn(new Ghost());
    ghost.age = 3;
    converge();
    Ghost replica = alice.replicaOf(ghost);
    assertThatThrownBy(replica::destroy)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("destroy");

    ghost.destroy();
    ghost.destroy();
    converge();

    assertThat(ghost.trace).containsExactly("begin at 0", "end DESTROYED");
    assertThat(replica.trace).containsExactly("begin at 3", "end DESTROYED");
  }

  @OnEachLink
  void restingActorStaysUntilTheViewerLeavesAndReturnsAsANewObject(LinkConditions link) {
    start(TYPES, link);
    Ghost ghost = spawnSettled(new Ghost());
    Ghost first = alice.replicaOf(ghost);
    world.run(Duration.ofMinutes(2));
    assertThat(first.isDestroyed()).isFalse();

    alice.controllerOnServer().setLocation(FAR_AWAY);
    world.runUntil(first::isDestroyed);
    ghost.age = 1;
    alice.controllerOnServer().setLocation(Vec3.ZERO);
    converge();

    assertThat(first.trace).containsExactly("begin at 0", "end IRRELEVANT");
    assertThat(alice.replicaOf(ghost).trace).containsExactly("begin at 1");
  }

  @OnEachLink
  void flickeringActorsNeverOverlapWithTheirEarlierSelves(LinkConditions link) {
    Map<Long, Integer> lastAge = new HashMap<>();
    Set<Long> present = new HashSet<>();
    start(
        Worlds.builder(TYPES, link)
            .clients(
                end ->
                    end.listener(
                        new NetClient.Listener() {
                          @Override
                          public void actorAppeared(NetClient client, Actor actor) {
                            assertThat(present.add(actor.netGuid())).isTrue();
                            if (actor instanceof Ghost ghost) {
                              assertThat(ghost.age)
                                  .isGreaterThan(lastAge.getOrDefault(ghost.netGuid(), -1));
                            }
                          }

                          @Override
                          public void actorLeft(
                              NetClient client, Actor actor, EndPlayReason reason) {
                            assertThat(present.remove(actor.netGuid())).isTrue();
                            if (actor instanceof Ghost ghost) {
                              lastAge.put(ghost.netGuid(), ghost.age);
                            }
                          }
                        })));
    Random random = new Random(Worlds.SEED);
    for (int tick = 0; tick < 600; tick++) {
      server.spawn(new Ghost());
      for (Ghost ghost : server.actors(Ghost.class)) {
        ghost.age++;
        switch (random.nextInt(30)) {
          case 0 -> ghost.destroy();
          case 1, 2, 3, 4, 5 -> ghost.setNetHidden(!ghost.isNetHidden());
          case 6 -> ghost.setReplicates(!ghost.replicates());
          default -> {}
        }
      }
      world.tick();
    }
    converge();

    assertThat(lastAge).hasSizeGreaterThan(100);
    assertThat(present).hasSameSizeAs(alice.client().actors(Actor.class));
  }

  @Test
  void actorThatDoesNotReplicateStaysLocalAndAClientCanSpawnNoOther() {
    start(TYPES, LinkConditions.PERFECT);
    Ghost local = new Ghost();
    local.setReplicates(false);
    alice.client().spawn(local);
    world.settle();

    assertThat(server.actors(Ghost.class)).isEmpty();
    assertThatThrownBy(() -> alice.client().spawn(new Ghost()))
        .hasMessageContainingAll("Ghost", "setReplicates(false)");
    assertThatThrownBy(() -> server.spawn(local)).hasMessageContaining("already spawned");
  }
}
