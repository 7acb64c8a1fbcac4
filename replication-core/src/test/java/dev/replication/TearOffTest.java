package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

class TearOffTest extends Scenario {
  static class Limb extends ActorComponent {
    @Replicated int bend;
  }

  static class Body extends Actor {
    @Replicated int health = 100;
    @Replicated byte[] pose = {};
    @Replicated Body killer;
    final Limb arm = addComponent(new Limb());
    final List<String> trace = new ArrayList<>();

    @Override
    protected void onNetRoleChanged(NetRole old) {
      trace.add(netRole() + " at " + health);
    }

    @Override
    protected void endPlay(EndPlayReason reason) {
      trace.add("end " + reason);
    }
  }

  static final NetTypes TYPES = NetTypes.of(Body.class, Limb.class);

  @OnEachLink
  void clientGetsTheLastStateAndThenOwnsItsCopy(LinkConditions link) {
    start(TYPES, link);
    Body body = spawnSettled(new Body());
    Body copy = alice.replicaOf(body);
    body.tearOff();
    body.health = 0;
    body.arm.bend = 90;
    world.tick();
    body.health = 50;
    converge();

    assertThat(copy.trace).containsExactly("AUTHORITY at 0");
    assertThat(copy.health).isZero();
    assertThat(copy.arm.bend).isEqualTo(90);
    assertThat(joinSettled().has(body)).isFalse();

    body.destroy();
    converge();
    assertThat(copy.isDestroyed()).isFalse();
    copy.removeComponent(copy.arm);
    copy.destroy();
    converge();
    assertThat(copy.trace).containsExactly("AUTHORITY at 0", "end DESTROYED");
  }

  @OnEachLink
  void slowAndDormantActorsSendTheirLastStateToo(LinkConditions link) {
    start(TYPES, link);
    Body slow = server.spawn(new Body());
    slow.setNetUpdateFrequency(0.01);
    Body dormant = server.spawn(new Body());
    dormant.setDormancy(NetDormancy.DORMANT_ALL);
    converge();
    for (Body body : List.of(slow, dormant)) {
      body.health = 0;
      body.tearOff();
    }
    converge();

    assertThat(alice.client().actors(Body.class))
        .hasSize(2)
        .allMatch(copy -> copy.trace.equals(List.of("AUTHORITY at 0")));
  }

  @OnEachLink
  void destroyingInTheSameTickLeavesTheCopy(LinkConditions link) {
    start(TYPES, link);
    Body body = spawnSettled(new Body());
    Body copy = alice.replicaOf(body);
    body.health = 0;
    body.tearOff();
    body.destroy();
    converge();

    assertThat(copy.trace).containsExactly("AUTHORITY at 0");
  }

  @OnEachLink
  void actorTornOffInItsSpawnTickReachesThosePresent(LinkConditions link) {
    start(TYPES, link);
    world.settle();
    Body body = server.spawn(new Body());
    body.health = 0;
    body.tearOff();
    converge();

    assertThat(alice.client().actors(Body.class))
        .singleElement()
        .matches(copy -> copy.hasAuthority() && copy.health == 0);
  }

  @OnEachLink
  void largeLastStateArrivesBeforeTheHandOver(LinkConditions link) {
    start(TYPES, link);
    Body body = spawnSettled(new Body());
    Body copy = alice.replicaOf(body);
    body.pose = new byte[30_000];
    new Random(Worlds.SEED).nextBytes(body.pose);
    world.run(Duration.ofMillis(100));
    body.health = 0;
    body.tearOff();
    world.runUntil(copy::hasAuthority);

    assertThat(copy.trace).containsExactly("AUTHORITY at 0");
    assertThat(copy.pose).isEqualTo(body.pose);
  }

  @OnEachLink
  void levelActorIsKeptByThosePresentAndGoneForNewcomers(LinkConditions link) {
    start(TYPES, link);
    Body body = new Body();
    Body copy = new Body();
    Body late = new Body();
    server.loadLevel("morgue", Map.of("body", body));
    alice.client().loadLevel("morgue", Map.of("body", copy));
    converge();
    body.tearOff();
    converge();
    world.join().client().loadLevel("morgue", Map.of("body", late));
    converge();

    assertThat(copy.trace).containsExactly("AUTHORITY at 100");
    assertThat(late.isDestroyed()).isTrue();
  }

  @OnEachLink
  void copyOutlivesItsOwnerAndEndsWhenTheClientCloses(LinkConditions link) {
    start(TYPES, link);
    Body owner = server.spawn(new Body());
    Body body = server.spawn(new Body());
    body.setOwner(owner);
    converge();
    Body copy = alice.replicaOf(body);
    body.tearOff();
    converge();
    owner.destroy();
    converge();
    assertThat(copy.owner()).isNull();

    alice.client().close();

    assertThat(copy.trace).containsExactly("AUTHORITY at 100", "end DISCONNECTED");
  }

  @OnEachLink
  void levelUnloadedInTheTickOfATearOffEndsTheActorThoughItsSpawnWasLost(LinkConditions link) {
    start(TYPES, link);
    Body body = new Body();
    Body copy = new Body();
    body.setNetHidden(true);
    server.loadLevel("morgue", Map.of("body", body));
    alice.client().loadLevel("morgue", Map.of("body", copy));
    converge();
    body.setNetHidden(false);
    loseOneTick();

    body.tearOff();
    server.unloadLevel("morgue");
    converge();

    assertThat(copy.isDestroyed()).isTrue();
  }
}
