package dev.replication.scheduling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.replication.Actor;
import dev.replication.NetDormancy;
import dev.replication.NetExplanation;
import dev.replication.NetExplanation.Reason;
import dev.replication.RepCondition;
import dev.replication.scheduling.Scene.Pouch;
import dev.replication.scheduling.Scene.Prop;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ExplainTest {
  private final Scene scene = new Scene();
  private final Scene.Player alice = scene.join();

  @AfterEach
  void close() {
    scene.close();
  }

  @Test
  void farActorIsExplainedWithItsDistance() {
    Prop prop = scene.spawnAt(new Prop(), 20_000, 0);
    scene.tick(1);

    assertThat(explain(prop).reason()).isEqualTo(Reason.OUT_OF_RANGE);
    assertThat(explain(prop))
        .hasToString(
            "Prop#"
                + prop.netGuid()
                + " is not relevant to this connection, because it is 20,000.0 from the nearest viewer, beyond its cull distance of 15,000.0. It is not being sent. Withheld: secret (OWNER_ONLY).");
  }

  @Test
  void attachedActorNamesTheParentThatDecides() {
    Prop cart = scene.spawnAt(new Prop(), 0, 0);
    cart.setNetGroup("red");
    Prop cargo = scene.spawnAt(new Prop(), 0, 0);
    cargo.setAttachParent(cart);

    assertThat(explain(cargo).reason()).isEqualTo(Reason.NOT_IN_GROUP);
    assertThat(explain(cargo).decidedBy()).isSameAs(cart);
    assertThat(explain(cargo).toString()).contains("follows Prop#" + cart.netGuid(), "\"red\"");
  }

  @Test
  void withheldFieldsAndComponentsAreListedWithTheirCause() {
    Prop prop = scene.spawnAt(new Prop(), 0, 0);
    prop.addComponent("belt", new Pouch());
    Pouch stash = prop.addComponent("stash", new Pouch());
    stash.setNetGroup("thieves");
    scene.tick(1);

    assertThat(explain(prop).withheldFields())
        .containsExactly(
            entry("secret", RepCondition.OWNER_ONLY), entry("belt.gold", RepCondition.OWNER_ONLY));
    assertThat(explain(prop).withheldComponents()).containsExactly(stash);

    prop.setOwner(alice.controller());
    assertThat(explain(prop).withheldFields()).isEmpty();
  }

  @Test
  void dormantActorIsPendingBetweenItsFlushAndTheTick() {
    Prop prop = scene.spawnAt(new Prop(), 0, 0);
    prop.setDormancy(NetDormancy.DORMANT_ALL);
    scene.tick(2);
    assertThat(explain(prop).isHeld()).isTrue();
    assertThat(explain(prop).isDormant()).isTrue();
    assertThat(explain(prop).isPending()).isFalse();

    prop.flushDormancy();
    assertThat(explain(prop).isPending()).isTrue();
  }

  @Test
  void lingeringActorIsHeldThoughNotRelevant() {
    Prop prop = scene.spawnAt(new Prop(), 0, 0);
    scene.tick(1);
    prop.setLocation(20_000, 0, 0);
    scene.tick(1);

    assertThat(explain(prop).isHeld()).isTrue();
    assertThat(explain(prop).toString()).contains("until the relevant timeout");
  }

  @Test
  void actorsThatCannotBeSentAtAllAreExplainedToo() {
    Prop local = scene.spawnAt(new Prop(), 0, 0);
    local.setReplicates(false);
    Prop destroyed = scene.spawnAt(new Prop(), 0, 0);
    destroyed.destroy();
    Prop inLevel = new Prop();
    scene.server.loadLevel("keep", Map.of("door", inLevel));
    scene.tick(1);

    assertThat(explain(new Prop()).reason()).isEqualTo(Reason.NOT_SPAWNED);
    assertThat(explain(local).reason()).isEqualTo(Reason.NOT_REPLICATED);
    assertThat(explain(destroyed).reason()).isEqualTo(Reason.DESTROYED);
    assertThat(explain(inLevel).reason()).isEqualTo(Reason.LEVEL_NOT_LOADED);
  }

  private NetExplanation explain(Actor actor) {
    return scene.server.explain(actor, alice.connection());
  }
}
