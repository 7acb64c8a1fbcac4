package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Owner chains, possession, and the role that each copy of an actor has. */
class OwnershipAndRolesTest {
  private final TestWorld world = Worlds.start(Radio.TYPES, Worlds.LOSSY);
  private final TestClient alice = world.join();
  private final TestClient bob = world.join();
  private final Radio radio = world.server().spawn(new Radio());

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void possessionEvictsTheOtherControllerAndLeavesThePreviousPawnUnowned() {
    Radio previous = world.server().spawn(new Radio());
    alice.controllerOnServer().possess(previous);
    bob.controllerOnServer().possess(radio);
    world.settle();

    alice.controllerOnServer().possess(radio);
    world.settle();

    assertThat(previous.owner()).isNull();
    assertThat(previous.controller()).isNull();
    assertThat(radio.owningConnection()).contains(alice.connection());
    assertThat(bob.client().controller().pawn()).isNull();
    assertThat(alice.replicaOf(radio).controller()).isSameAs(alice.client().controller());
    assertThat(alice.replicaOf(radio).netRole()).isEqualTo(NetRole.AUTONOMOUS_PROXY);
    assertThat(alice.replicaOf(previous).netRole()).isEqualTo(NetRole.SIMULATED_PROXY);
    assertThat(bob.replicaOf(radio).netRole()).isEqualTo(NetRole.SIMULATED_PROXY);
    assertThat(bob.replicaOf(radio).isLocallyOwned()).isFalse();
  }

  @Test
  void ownedActorIsAutonomousOnlyWhenAskedAndOnlyAtItsOwner() {
    radio.setOwner(alice.controllerOnServer());
    radio.setDormancy(NetDormancy.DORMANT_ALL);
    world.settle();
    assertThat(alice.replicaOf(radio).netRole()).isEqualTo(NetRole.SIMULATED_PROXY);
    assertThat(radio.remoteNetRole()).isEqualTo(NetRole.SIMULATED_PROXY);

    radio.setAutonomousProxy(true);
    world.settle();

    assertThat(radio.netRole()).isEqualTo(NetRole.AUTHORITY);
    assertThat(radio.remoteNetRole()).isEqualTo(NetRole.AUTONOMOUS_PROXY);
    assertThat(alice.replicaOf(radio).netRole()).isEqualTo(NetRole.AUTONOMOUS_PROXY);
    assertThat(alice.replicaOf(radio).remoteNetRole()).isEqualTo(NetRole.AUTHORITY);
    assertThat(bob.replicaOf(radio).netRole()).isEqualTo(NetRole.SIMULATED_PROXY);
  }

  @Test
  void controllerGoesToItsOwnerAloneEvenWhenAlwaysRelevantOrWatched() {
    alice.controllerOnServer().setAlwaysRelevant(true);
    bob.controllerOnServer().setViewTarget(alice.controllerOnServer());
    alice.controllerOnServer().setOwner(bob.controllerOnServer());
    world.settle();

    assertThat(bob.client().actors(PlayerController.class)).hasSize(1);
    assertThat(alice.client().controller().netRole()).isEqualTo(NetRole.AUTONOMOUS_PROXY);
  }

  @Test
  void cyclesOfOwnersAndAttachmentsAreRefusedAtTheCall() {
    Radio other = world.server().spawn(new Radio());
    other.setOwner(radio);
    other.setAttachParent(radio);

    assertThatThrownBy(() -> radio.setOwner(other)).hasMessageContaining("cycle");
    assertThatThrownBy(() -> radio.setOwner(radio)).hasMessageContaining("cycle");
    assertThatThrownBy(() -> radio.setAttachParent(other)).hasMessageContaining("cycle");
    assertThat(radio.owner()).isNull();
  }

  @Test
  void destroyingTheMiddleOfAChainDisownsTheRest() {
    Radio middle = Radio.ownedBy(alice);
    radio.setOwner(middle);
    world.settle();

    middle.destroy();
    world.settle();

    assertThat(radio.owningConnection()).isEmpty();
    assertThat(alice.replicaOf(radio).rpc("toServer", 1)).isFalse();
  }

  @Test
  void clientCannotTakeAnActorBySettingItsOwner() {
    world.settle();
    Radio replica = bob.replicaOf(radio);

    replica.setOwner(bob.client().controller());
    replica.rpc(replica::toServer, 1);
    replica.station = 9;
    world.settle();

    assertThat(radio.numbers).isEmpty();
    assertThat(radio.station).isZero();
    assertThat(radio.owner()).isNull();
  }

  @Test
  void clientSpawnsOnlyActorsThatDoNotReplicate() {
    assertThatThrownBy(() -> alice.client().spawn(new Radio()))
        .hasMessageContaining("setReplicates(false)");

    Radio local = new Radio();
    local.setReplicates(false);
    alice.client().spawn(local);
    world.settle();

    assertThat(local.netRole()).isEqualTo(NetRole.AUTHORITY);
    assertThat(local.remoteNetRole()).isEqualTo(NetRole.NONE);
    assertThat(world.server().actors(Radio.class)).containsExactly(radio);
  }

  @Test
  void argumentFromAClientResolvesOnlyToWhatItStillHolds() {
    Radio mine = Radio.ownedBy(alice);
    Radio vanishing = world.server().spawn(new Radio());
    world.settle();
    Radio replica = alice.replicaOf(mine);

    replica.rpc(replica::showServer, alice.replicaOf(radio));
    replica.rpc(replica::showServer, alice.replicaOf(radio).antenna);
    replica.rpc(replica::showServer, alice.replicaOf(vanishing));
    vanishing.setNetHidden(true);
    world.settle();

    assertThat(mine.shown).containsExactly(radio, radio.antenna, null);
  }
}
