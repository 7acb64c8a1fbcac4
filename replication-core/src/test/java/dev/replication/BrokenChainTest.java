package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.replication.testing.LinkConditions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A link to a destroyed actor reads null at once, so no cycle can run through it. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BrokenChainTest extends Scenario {
  private Radio top;
  private Radio middle;
  private Radio bottom;

  @BeforeEach
  void makeAChain() {
    start(Radio.TYPES, LinkConditions.PERFECT);
    top = Radio.ownedBy(alice);
    middle = server.spawn(new Radio());
    bottom = server.spawn(new Radio());
    middle.setOwner(top);
    middle.setAttachParent(top);
    middle.setUsesOwnerRelevancy(true);
    bottom.setOwner(middle);
    bottom.setAttachParent(middle);
    bottom.setUsesOwnerRelevancy(true);
    converge();
    world.setConditions(Worlds.LOSSY);
  }

  @ParameterizedTest(name = "after a flush: {0}")
  @ValueSource(booleans = {false, true})
  void whatWasBelowTheDestroyedActorMayGoAboveTheRest(boolean afterAFlush) {
    middle.destroy();
    if (afterAFlush) {
      world.tick();
    }

    top.setOwner(bottom);
    top.setAttachParent(bottom);
    top.setUsesOwnerRelevancy(true);

    assertThat(bottom.owner()).isNull();
    assertThat(top.owningConnection()).isEmpty();
    converge();
    assertThat(alice.replicaOf(top).owner()).isSameAs(alice.replicaOf(bottom));
    assertThat(alice.replicaOf(top).attachParent()).isSameAs(alice.replicaOf(bottom));
    assertThat(alice.replicaOf(top).isLocallyOwned()).isFalse();
  }

  @Test
  void lastCallOfTheDestroyedActorStillRuns() {
    Radio replica = alice.replicaOf(middle);
    middle.rpc(middle::toAll, 5);
    middle.destroy();

    top.setOwner(bottom);
    bottom.setOwner(alice.controllerOnServer());
    converge();

    assertThat(replica.numbers).containsExactly(5);
    assertThat(top.owningConnection()).contains(alice.connection());
  }

  @Test
  void destroyedActorAsTheOwnerOfItsOwnOwnerIsNoOwner() {
    middle.destroy();

    top.setOwner(middle);
    top.setAttachParent(middle);

    assertThat(top.owner()).isNull();
    assertThat(top.attachParent()).isNull();
    assertThat(top.owningConnection()).isEmpty();
    converge();
  }

  @Test
  void cycleOfLiveActorsIsStillRefusedAfterwards() {
    middle.destroy();
    top.setOwner(bottom);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> bottom.setOwner(top))
        .withMessageContaining("cycle");
    converge();
  }
}
