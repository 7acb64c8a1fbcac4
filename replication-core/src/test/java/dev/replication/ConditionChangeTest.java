package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Conditions that turn true or false while packets are being lost. */
class ConditionChangeTest {
  static class Dossier extends ActorComponent {
    @Replicated int value;
  }

  static class Safe extends Actor {
    final Dossier dossier = addComponent(new Dossier());

    @Replicated(condition = RepCondition.OWNER_ONLY)
    @RepNotify
    int code;

    @Replicated(condition = RepCondition.OWNER_ONLY)
    byte[] papers = {};

    @Replicated int dents;
    final List<Integer> codesSeen = new ArrayList<>();
    Runnable beforeCompare = () -> {};

    void onRepCode() {
      codesSeen.add(code);
    }

    @Override
    protected void preReplication() {
      beforeCompare.run();
    }

    @MulticastRpc
    void rattle() {}
  }

  private final TestWorld world =
      Worlds.start(NetTypes.of(Safe.class, Dossier.class), Worlds.LOSSY);
  private final TestClient alice = world.join();
  private final TestClient bob = world.join();
  private final Safe safe = world.server().spawn(new Safe());

  @AfterEach
  void close() {
    world.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "large", "with calls", "slow", "dormant"})
  void oldOwnerNeverGetsAValueWrittenAfterTheChange(String kind) {
    safe.setNetUpdateFrequency(kind.equals("slow") ? 4 : 1_000);
    safe.setDormancy(kind.equals("dormant") ? NetDormancy.DORMANT_ALL : NetDormancy.AWAKE);
    Map<TestClient, List<Integer>> allowed =
        Map.of(alice, new ArrayList<>(), bob, new ArrayList<>());
    Random random = new Random(Worlds.SEED);
    TestClient owner = alice;
    for (int code = 1; code <= 400; code++) {
      owner = random.nextInt(6) > 0 ? owner : owner == alice ? bob : alice;
      safe.setOwner(owner.controllerOnServer());
      safe.code = code;
      safe.dents = code / 3;
      allowed.get(owner).add(code);
      if (kind.equals("large") && code % 7 == 0) {
        safe.papers = new byte[3_000];
        random.nextBytes(safe.papers);
      } else if (kind.equals("with calls") && code % 4 == 0) {
        safe.rpc(safe::rattle);
      }
      world.tick();
    }
    safe.forceNetUpdate();
    world.settle();

    allowed.forEach(
        (client, codes) ->
            assertThat(client.replicaOf(safe).codesSeen).isNotEmpty().isSorted().isSubsetOf(codes));
    assertThat(owner.replicaOf(safe).code).isEqualTo(400);
    world.assertConverged();
  }

  @Test
  void changeFurtherUpTheOwnerChainReachesADormantActor() {
    Safe vault = world.server().spawn(new Safe());
    safe.setOwner(vault);
    safe.code = 7;
    safe.setDormancy(NetDormancy.DORMANT_ALL);
    vault.setDormancy(NetDormancy.DORMANT_ALL);
    world.settle();

    vault.setOwner(alice.controllerOnServer());
    world.settle();

    assertThat(alice.replicaOf(safe).code).isEqualTo(7);
    assertThat(alice.replicaOf(safe).isLocallyOwned()).isTrue();
    assertThat(bob.replicaOf(safe).code).isZero();
  }

  @Test
  void conditionSetAtRunTimeAppliesToThatObjectAlone() {
    Safe other = world.server().spawn(new Safe());
    safe.code = 7;
    other.code = 7;
    world.settle();

    safe.setNetCondition("code", RepCondition.NONE);
    world.settle();
    safe.code = 8;
    safe.setNetCondition("code", RepCondition.NEVER);
    world.settle();

    assertThat(bob.replicaOf(safe).codesSeen).containsExactly(7);
    assertThat(bob.replicaOf(other).codesSeen).isEmpty();
  }

  @Test
  void preReplicationMayWriteAndChangeConditionsForTheSameFlush() {
    world.settle();
    safe.beforeCompare =
        () -> {
          safe.code++;
          safe.setNetCondition("code", safe.code % 2 == 0 ? RepCondition.NONE : RepCondition.NEVER);
        };
    world.run(Duration.ofSeconds(10));

    assertThat(bob.replicaOf(safe).codesSeen).isNotEmpty().allMatch(code -> code % 2 == 0);
  }

  @Test
  void ownerChangedInPreReplicationWithholdsThatFlushesValue() {
    safe.setOwner(alice.controllerOnServer());
    world.settle();
    safe.beforeCompare =
        () -> {
          safe.code = 7;
          safe.setOwner(bob.controllerOnServer());
        };
    world.settle();

    assertThat(alice.replicaOf(safe).code).isZero();
    assertThat(bob.replicaOf(safe).code).isEqualTo(7);
  }

  @Test
  void joiningAGroupBringsAComponentThatHasRestedForMinutes() {
    safe.dossier.setNetGroup("red");
    safe.dossier.value = 7;
    world.run(Duration.ofMinutes(2));
    world.setConditions(LinkConditions.PERFECT);
    world.settle();

    alice.connection().joinGroup("red");
    world.tick();

    assertThat(alice.replicaOf(safe).dossier.value).isEqualTo(7);
    alice.connection().leaveGroup("red");
    safe.dossier.value = 8;
    world.settle();
    assertThat(alice.replicaOf(safe).dossier.value).isEqualTo(7);
    assertThat(bob.replicaOf(safe).dossier.value).isZero();
  }

  @Test
  void unknownFieldIsNamed() {
    assertThatThrownBy(() -> safe.setNetCondition("cod", RepCondition.NONE))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("Safe", "cod");
  }
}
