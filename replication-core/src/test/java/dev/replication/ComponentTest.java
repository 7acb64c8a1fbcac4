package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComponentTest extends Scenario {
  static class Part extends ActorComponent {
    @Replicated @RepNotify int wear;
    @Replicated final List<String> marks = new ArrayList<>();

    @Replicated(condition = RepCondition.INITIAL_ONLY)
    int serial;

    final List<String> trace = new ArrayList<>();

    void onRepWear() {
      trace.add("wear " + wear);
    }

    @Override
    protected void beginPlay() {
      trace.add("begin");
    }

    @Override
    protected void endPlay(EndPlayReason reason) {
      trace.add("end " + reason);
    }
  }

  static class Turret extends ActorComponent {
    final Part barrel = addComponent(new Part());
  }

  /** Not registered, and declares nothing replicated. */
  static class Hitbox extends ActorComponent {}

  static class Tank extends Actor {
    final Part left = addComponent(new Part());
    final Part right = addComponent(new Part());
    final Part engine = addComponent("engine", new Part());
    final Turret turret = addComponent(new Turret());
    final Hitbox hitbox = addComponent(new Hitbox());
    @Replicated int version;
    @Replicated ActorComponent selected;
    Runnable beforeCompare = () -> {};

    @Override
    protected void preReplication() {
      beforeCompare.run();
    }
  }

  static final NetTypes TYPES = NetTypes.of(Tank.class, Part.class, Turret.class);

  @OnEachLink
  void constructorComponentsAreMatchedAndNeverDoubled(LinkConditions link) {
    start(TYPES, link);
    Tank tank = server.spawn(new Tank());
    tank.left.wear = 1;
    tank.right.wear = 2;
    tank.engine.wear = 3;
    tank.turret.barrel.wear = 4;
    converge();

    Tank replica = alice.replicaOf(tank);
    assertThat(replica.netComponents(Part.class))
        .containsExactly(replica.left, replica.right, replica.engine);
    assertThat(replica.netComponents(Part.class))
        .extracting(part -> part.wear)
        .containsExactly(1, 2, 3);
    assertThat(replica.turret.barrel.trace).containsExactly("wear 4", "begin");
    assertThat(replica.right.netGuid()).isEqualTo(tank.right.netGuid());
  }

  @OnEachLink
  void laterComponentIsCreatedAndRemovedWithItsSubObjects(LinkConditions link) {
    start(TYPES, link);
    Tank tank = spawnSettled(new Tank());
    Turret second = tank.addComponent(new Turret());
    second.barrel.wear = 5;
    second.barrel.serial = 77;
    Part sight = second.addComponent("sight", new Part());
    converge();
    Turret replica = alice.replicaOf(second);
    assertThat(replica.netComponents(Part.class))
        .containsExactly(replica.barrel, alice.replicaOf(sight));
    assertThat(replica.barrel.serial).isEqualTo(77);

    tank.removeComponent(second);
    converge();

    assertThat(replica.barrel.trace).containsExactly("wear 5", "begin", "end DESTROYED");
    assertThat(alice.replicaOf(tank).netComponents(Turret.class)).hasSize(1);
    assertThat(alice.has(sight)).isFalse();
  }

  @OnEachLink
  void removedConstructorComponentIsGoneForLateJoiners(LinkConditions link) {
    start(TYPES, link);
    Tank tank = spawnSettled(new Tank());
    tank.right.wear = 2;
    tank.removeComponent(tank.left);
    tank.turret.removeComponent(tank.turret.barrel);

    for (TestClient client : List.of(alice, joinSettled())) {
      Tank replica = client.replicaOf(tank);
      assertThat(replica.netComponents(Part.class)).containsExactly(replica.right, replica.engine);
      assertThat(replica.right.wear).isEqualTo(2);
      assertThat(replica.turret.netComponents(Part.class)).isEmpty();
    }
  }

  @OnEachLink
  void componentsChangedBetweenConstructorAndSpawnArrive(LinkConditions link) {
    start(TYPES, link);
    Tank tank = new Tank();
    tank.removeComponent(tank.left);
    tank.right.wear = 2;
    tank.addComponent(new Part()).wear = 9;
    spawnSettled(tank);

    assertThat(alice.replicaOf(tank).right.wear).isEqualTo(2);
    assertThat(alice.replicaOf(tank).netComponents(Part.class))
        .extracting(part -> part.wear)
        .containsExactly(2, 0, 9);
  }

  @OnEachLink
  void namedComponentIsReplacedWithinOneTick(LinkConditions link) {
    start(TYPES, link);
    Tank tank = spawnSettled(new Tank());
    tank.removeComponent(tank.engine);
    tank.addComponent("engine", new Part()).wear = 8;

    for (TestClient client : List.of(alice, joinSettled())) {
      assertThat(client.replicaOf(tank).netComponents(Part.class))
          .extracting(part -> part.wear)
          .containsExactly(0, 0, 8);
    }
    assertThat(alice.replicaOf(tank).engine.trace).containsExactly("begin", "end DESTROYED");
  }

  @OnEachLink
  void actorAndComponentsUpdateAsOneWhileComponentsComeAndGo(LinkConditions link) {
    start(TYPES, link);
    Tank tank = spawnSettled(new Tank());
    Tank replica = alice.replicaOf(tank);
    Part extra = null;
    int newest = 0;
    for (int version = 1; version <= 300; version++) {
      tank.version = version;
      tank.turret.barrel.wear = version / 2;
      if (version % 7 == 0) {
        extra = tank.addComponent(new Part());
        tank.selected = extra;
      } else if (version % 7 == 5 && extra != null) {
        tank.removeComponent(extra);
      } else if (version % 7 < 5 && extra != null) {
        extra.marks.add("dent");
      }
      world.tick();

      assertThat(replica.version).isGreaterThanOrEqualTo(newest);
      newest = replica.version;
      boolean hasExtra = newest >= 7 && newest % 7 < 5;
      assertThat(replica.turret.barrel.wear).isEqualTo(newest / 2);
      assertThat(replica.netComponents(Part.class)).hasSize(hasExtra ? 4 : 3);
      assertThat(replica.selected != null).isEqualTo(hasExtra);
      if (hasExtra) {
        assertThat(((Part) replica.selected).marks).hasSize(newest % 7);
      }
    }
    converge();
  }

  @OnEachLink
  void unreplicatedConstructorComponentCanBeReferredToAndCatchesUpWhenTurnedOn(
      LinkConditions link) {
    start(TYPES, link);
    Tank tank = new Tank();
    tank.engine.setReplicates(false);
    tank.engine.wear = 6;
    tank.selected = tank.engine;
    Tank replica = alice.replicaOf(spawnSettled(tank));
    assertThat(replica.selected).isSameAs(replica.engine);
    assertThat(replica.engine.wear).isZero();

    tank.engine.setReplicates(true);
    converge();

    assertThat(replica.engine.wear).isEqualTo(6);
  }

  @OnEachLink
  void unregisteredComponentIsEachEndsOwnAffair(LinkConditions link) {
    start(TYPES, link);
    Tank tank = new Tank();
    tank.hitbox.setReplicates(false);
    Tank replica = alice.replicaOf(spawnSettled(tank));

    assertThat(replica.netComponents(Hitbox.class)).containsExactly(replica.hitbox);
  }

  @OnEachLink
  void referenceToAnUnregisteredComponentIsReportedOnceWithTheFix(LinkConditions link) {
    startCollectingErrors(TYPES, link);
    Tank tank = new Tank();
    tank.selected = tank.hitbox;
    tank.version = 3;
    Tank replica = alice.replicaOf(spawnSettled(tank));

    assertThat(errors).singleElement().asString().contains("Hitbox.class", "NetTypes");
    assertThat(replica.version).isEqualTo(3);
  }

  @Test
  void replicatingComponentUnderAnUnregisteredOneIsRefusedAndCanGoElsewhere() {
    start(TYPES, LinkConditions.PERFECT);
    Tank tank = spawnSettled(new Tank());
    Part part = new Part();
    assertThatThrownBy(() -> tank.hitbox.addComponent(part))
        .hasMessageContainingAll("Part", "Hitbox.class");

    tank.addComponent(part);
    converge();

    assertThat(alice.has(part)).isTrue();
  }

  @OnEachLink
  void componentAddedInPreReplicationArrives(LinkConditions link) {
    start(TYPES, link);
    Tank tank = spawnSettled(new Tank());
    tank.beforeCompare =
        () -> {
          tank.beforeCompare = () -> {};
          tank.removeComponent(tank.left);
          tank.addComponent(new Part()).wear = 4;
        };
    converge();

    assertThat(alice.replicaOf(tank).netComponents(Part.class))
        .extracting(part -> part.wear)
        .containsExactly(0, 0, 4);
  }

  @OnEachLink
  void clientsOwnComponentSurvivesChangesOnTheServer(LinkConditions link) {
    start(TYPES, link);
    Tank tank = spawnSettled(new Tank());
    Part local = alice.replicaOf(tank).addComponent(new Part());
    tank.addComponent(new Part());
    world.settle();
    assertThat(local.trace).containsExactly("begin");

    tank.destroy();
    converge();

    assertThat(local.trace).containsExactly("begin", "end DESTROYED");
  }

  @OnEachLink
  void componentsComeBackWithTheirActor(LinkConditions link) {
    start(TYPES, link);
    Tank tank = server.spawn(new Tank());
    Part extra = tank.addComponent(new Part());
    converge();
    Part first = alice.replicaOf(extra);
    tank.setNetHidden(true);
    converge();
    extra.marks.add("rust");
    tank.setNetHidden(false);
    converge();

    assertThat(first.trace).containsExactly("begin", "end IRRELEVANT");
    assertThat(alice.replicaOf(extra).marks).containsExactly("rust");
  }

  @OnEachLink
  void hundredsOfComponentsArriveTogether(LinkConditions link) {
    start(TYPES, link);
    Tank tank = spawnSettled(new Tank());
    for (int i = 0; i < 600; i++) {
      tank.turret.addComponent(new Part()).wear = i;
    }
    Turret replica = alice.replicaOf(tank.turret);
    world.runUntil(() -> replica.netComponents(Part.class).size() > 1);

    assertThat(replica.netComponents(Part.class)).hasSize(601);
    converge();
  }

  @Test
  void componentsNestedPastTheLimitAreRefusedAndNoClientIsDropped() {
    start(TYPES, LinkConditions.PERFECT);
    Tank tank = spawnSettled(new Tank());
    NetObject deepest = tank;
    for (int depth = 0; depth < NetLimits.DEFAULT.maxNesting(); depth++) {
      deepest = deepest.addComponent(new Part());
    }
    NetObject parent = deepest;
    converge();

    assertThat(alice.has(deepest)).isTrue();
    assertThatThrownBy(() -> parent.addComponent(new Part()))
        .hasMessageContainingAll("Part", "maxNesting");
    converge();
  }

  @Test
  void proxyCannotRemoveTheServersComponent() {
    start(TYPES, LinkConditions.PERFECT);
    Tank replica = alice.replicaOf(spawnSettled(new Tank()));

    assertThatThrownBy(() -> replica.removeComponent(replica.left))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("removeComponent");
  }

  @OnEachLink
  void aResendAfterARemovalNeverShowsTheActorNewerThanTheRemovedComponent(LinkConditions link) {
    start(TYPES, link);
    Tank tank = new Tank();
    tank.setNetUpdateFrequency(0.1);
    spawnSettled(tank);
    Tank replica = alice.replicaOf(tank);
    tank.version = 1;
    tank.engine.wear = 7;
    tank.forceNetUpdate();
    loseOneTick();

    tank.removeComponent(tank.engine);
    world.runUntil(() -> replica.version == 1);

    assertThat(replica.netComponents(Part.class)).containsExactly(replica.left, replica.right);
  }
}
