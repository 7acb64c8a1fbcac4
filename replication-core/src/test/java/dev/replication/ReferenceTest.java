package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ReferenceTest extends Scenario {
  record Order(String verb, Unit target) {}

  static class Unit extends Actor {
    @RepNotify Unit target;
    @RepNotify final List<Unit> squad = new ArrayList<>();
    @RepNotify Order order;
    @Replicated final Set<Unit> seen = new HashSet<>();
    @Replicated final Map<Unit, Integer> threat = new HashMap<>();
    @Replicated final ReplicatedList<Unit> followers = new ReplicatedList<>();
    @Replicated byte[] ballast;
    final List<String> trace = new ArrayList<>();

    void onRepTarget(Unit old) {
      trace.add("target " + name(old) + " to " + name(target));
    }

    void onRepSquad() {
      trace.add("squad " + squad.stream().map(Unit::name).toList());
    }

    void onRepOrder() {
      trace.add("order " + name(order.target));
    }

    static String name(Unit unit) {
      return unit == null ? "null" : "unit";
    }
  }

  static final NetTypes TYPES = NetTypes.of(Unit.class);

  @OnEachLink
  void cycleInDifferentPacketsNotifiesOnceOnEachSide(LinkConditions link) {
    start(TYPES, link);
    Unit x = server.spawn(new Unit());
    Unit y = server.spawn(new Unit());
    x.target = y;
    y.target = x;
    y.ballast = new byte[20_000];
    new Random(Worlds.SEED).nextBytes(y.ballast);
    TestClient bob = joinSettled();

    assertThat(bob.replicaOf(x).target).isSameAs(bob.replicaOf(y));
    assertThat(bob.replicaOf(y).target).isSameAs(bob.replicaOf(x));
    assertThat(bob.replicaOf(x).trace).containsExactly("target null to unit");
    assertThat(bob.replicaOf(y).trace).containsExactly("target null to unit");
  }

  @OnEachLink
  void referenceResolvesLeavesAndReturnsAnywhereInAValue(LinkConditions link) {
    start(TYPES, link);
    Unit spy = server.spawn(new Unit());
    spy.setNetHidden(true);
    Unit guard = server.spawn(new Unit());
    guard.target = spy;
    guard.squad.add(spy);
    guard.order = new Order("follow", spy);
    guard.seen.add(spy);
    guard.threat.put(spy, 9);
    guard.followers.add(spy);
    converge();
    Unit replica = alice.replicaOf(guard);
    assertThat(replica.trace).containsExactly("order null", "squad [null]");

    for (int visit = 0; visit < 2; visit++) {
      replica.trace.clear();
      spy.setNetHidden(false);
      converge();
      Unit visible = alice.replicaOf(spy);
      assertThat(replica.trace)
          .containsExactly("order unit", "squad [unit]", "target null to unit");
      assertThat(replica.seen).containsExactly(visible);
      assertThat(replica.threat).containsExactly(entry(visible, 9));
      assertThat(replica.followers).containsExactly(visible);

      replica.trace.clear();
      spy.setNetHidden(true);
      converge();
      assertThat(replica.trace)
          .containsExactly("order null", "squad [null]", "target unit to null");
      assertThat(replica.seen).isEmpty();
      assertThat(replica.threat).isEmpty();
      assertThat(replica.followers).containsExactly((Unit) null);
    }
  }

  @OnEachLink
  void changeBetweenTwoAbsentObjectsIsNoChange(LinkConditions link) {
    start(TYPES, link);
    Unit guard = spawnSettled(new Unit());
    for (int i = 0; i < 2; i++) {
      guard.target = server.spawn(new Unit());
      guard.target.setLocation(FAR_AWAY);
      converge();
    }

    assertThat(alice.replicaOf(guard).trace).isEmpty();
  }

  @OnEachLink
  void guidOfADestroyedActorNeverMeansANewOne(LinkConditions link) {
    start(TYPES, link);
    Unit guard = server.spawn(new Unit());
    Unit victim = server.spawn(new Unit());
    guard.target = victim;
    converge();
    victim.destroy();
    Set<Long> guids = new HashSet<>(Set.of(victim.netGuid()));
    for (int i = 0; i < 50; i++) {
      assertThat(guids.add(server.spawn(new Unit()).netGuid())).isTrue();
      world.tick();
    }
    converge();

    assertThat(alice.replicaOf(guard).target).isNull();
    assertThat(server.find(victim.netGuid())).isEmpty();
  }

  @OnEachLink
  void ownerInstigatorAndAttachParentAreReferences(LinkConditions link) {
    start(TYPES, link);
    Unit boss = server.spawn(new Unit());
    boss.setLocation(FAR_AWAY);
    Unit hat = server.spawn(new Unit());
    hat.setAlwaysRelevant(true);
    hat.setOwner(boss);
    hat.setInstigator(boss);
    hat.setAttachParent(boss);
    converge();
    Unit replica = alice.replicaOf(hat);
    Supplier<List<Actor>> links =
        () -> Arrays.asList(replica.owner(), replica.instigator(), replica.attachParent());
    assertThat(links.get()).containsOnlyNulls();

    boss.setLocation(10, 0, 0);
    converge();
    assertThat(links.get()).containsOnly(alice.replicaOf(boss));
    assertThat(replica.location()).isEqualTo(Vec3.ZERO);

    boss.destroy();
    converge();
    assertThat(links.get()).containsOnlyNulls();
  }

  @OnEachLink
  void ownersThatSwapPlacesConverge(LinkConditions link) {
    start(TYPES, link);
    Unit upper = server.spawn(new Unit());
    Unit lower = server.spawn(new Unit());
    for (int swap = 0; swap < 40; swap++) {
      upper.setOwner(null);
      lower.setOwner(upper);
      world.tick();
      Unit former = upper;
      upper = lower;
      lower = former;
    }
    converge();

    assertThat(alice.replicaOf(upper).owner()).isSameAs(alice.replicaOf(lower));
    assertThat(alice.replicaOf(lower).owner()).isNull();
  }

  @OnEachLink
  void unspawnedObjectIsReportedOnceAndResolvesOnceItIsSpawned(LinkConditions link) {
    startCollectingErrors(TYPES, link);
    Unit ghost = new Unit();
    Unit guard = server.spawn(new Unit());
    guard.target = ghost;
    guard.followers.add(ghost);
    guard.squad.add(ghost);
    guard.ballast = new byte[] {1};
    world.settle();
    assertThat(errors).hasSize(3).allMatch(error -> error.contains("never spawned"));
    assertThat(String.join("\n", errors)).contains("Unit.target", "Unit.followers", "Unit.squad");
    assertThat(alice.replicaOf(guard).ballast).containsExactly(1);

    spawnSettled(ghost);

    assertThat(alice.replicaOf(guard).target).isSameAs(alice.replicaOf(ghost));
    assertThat(alice.replicaOf(guard).followers).containsExactly(alice.replicaOf(ghost));
    assertThat(errors).hasSize(3);
  }

  @Test
  void destructionAndTheWriteThatReplacesTheReferenceAreOneChange() {
    start(TYPES, LinkConditions.PERFECT);
    Unit guard = server.spawn(new Unit());
    guard.target = server.spawn(new Unit());
    converge();
    alice.replicaOf(guard).trace.clear();
    guard.target.destroy();
    guard.target = server.spawn(new Unit());
    converge();

    assertThat(alice.replicaOf(guard).trace).containsExactly("target unit to unit");
  }
}
