package dev.replication.internal.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.Actor;
import dev.replication.MulticastRpc;
import dev.replication.NetTypeException;
import dev.replication.NetTypes;
import dev.replication.PlayerController;
import dev.replication.Replicated;
import dev.replication.ServerRpc;
import java.util.Arrays;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RepLayoutCacheTest {
  static class Door extends Actor {
    @Replicated boolean open;

    @ServerRpc
    void knock() {}
  }

  static class Lamp extends Actor {
    private Lamp() {}

    @MulticastRpc
    void flicker() {}
  }

  static class PaintedDoor extends Door {
    @ServerRpc
    @Override
    void knock() {}
  }

  static class Vault extends Door {
    @Replicated int code;
  }

  static class Scenery extends Actor {}

  private final RepLayoutCache layouts = RepLayoutCache.of(NetTypes.of(Door.class, Lamp.class));

  @Test
  void orderOfRegistrationDoesNotMatter() {
    RepLayoutCache reversed = RepLayoutCache.of(NetTypes.of(Lamp.class, Door.class, Lamp.class));

    assertThat(reversed.hash()).isEqualTo(layouts.hash());
    assertThat(reversed.classCount()).isEqualTo(3);
    assertThat(reversed.byId(layouts.layoutOf(Lamp.class).classId()).type()).isEqualTo(Lamp.class);
    assertThat(reversed.rpcById(layouts.layoutOf(Lamp.class).rpc("flicker").id()).qualifiedName())
        .isEqualTo("Lamp.flicker");
  }

  @Test
  void playerControllerIsAlwaysRegistered() {
    assertThat(layouts.layoutOf(PlayerController.class).newInstance())
        .isExactlyInstanceOf(PlayerController.class);
  }

  @Test
  void idsThatAPeerMadeUpFindNothing() {
    assertThat(layouts.byId(-1)).isNull();
    assertThat(layouts.byId(layouts.classCount())).isNull();
    assertThat(layouts.rpcById(-1)).isNull();
    assertThat(layouts.rpcById(layouts.rpcCount())).isNull();
  }

  @Test
  void subclassThatDeclaresNothingTravelsAsItsParent() {
    assertThat(layouts.layoutOf(PaintedDoor.class)).isSameAs(layouts.layoutOf(Door.class));
  }

  @Test
  void unregisteredClassWithReplicatedMembersIsRefused() {
    assertThatThrownBy(() -> layouts.find(Vault.class))
        .isInstanceOf(NetTypeException.class)
        .hasMessageContainingAll("Vault.code", "Add Vault.class");
  }

  @Test
  void classWithoutARegisteredParentHasNoLayout() {
    assertThat(layouts.find(Scenery.class)).isNull();
    assertThatThrownBy(() -> layouts.layoutOf(Scenery.class))
        .isInstanceOf(NetTypeException.class)
        .hasMessageContainingAll("Add Scenery.class", "setReplicates(false)");
  }

  @Test
  void subclassesShareTheirParentsRpc() {
    RepLayoutCache both = RepLayoutCache.of(NetTypes.of(Vault.class, PaintedDoor.class));

    assertThat(both.rpcCount()).isEqualTo(1);
    assertThat(both.layoutOf(Vault.class).rpc("knock"))
        .isSameAs(both.layoutOf(PaintedDoor.class).rpc("knock"));
  }

  @Test
  void factoryMayBuildAClientOnlySubclass() {
    assertThat(doorsFrom(PaintedDoor::new).newInstance()).isInstanceOf(PaintedDoor.class);
  }

  @Test
  void factoryThatBuildsSomethingUnfitIsNamed() {
    assertThatThrownBy(doorsFrom(() -> null)::newInstance)
        .hasMessage("Door: its factory returned null. Return a new Door.");
    assertThatThrownBy(doorsFrom(Vault::new)::newInstance)
        .hasMessageContainingAll("Vault.code", "Move them to Door");
  }

  @Test
  void classThatOneEndLacksIsNamedOnBoth() {
    RepLayoutCache fewer = RepLayoutCache.of(NetTypes.of(Door.class));

    assertThat(fewer.hash()).isNotEqualTo(layouts.hash());
    assertThat(layouts.differenceFrom(fewer.describe()))
        .contains("Lamp is registered only on this");
    assertThat(fewer.differenceFrom(layouts.describe())).contains("Lamp is registered only on the");
  }

  @Property(tries = 500, seed = "2")
  void damagedDescriptionGivesShortPrintableText(
      @ForAll int position, @ForAll byte[] noise, @ForAll boolean truncate) {
    byte[] description = layouts.describe();
    int start = Math.floorMod(position, description.length);
    int length = Math.min(noise.length, description.length - start);
    System.arraycopy(noise, 0, description, start, length);

    String text =
        layouts.differenceFrom(truncate ? Arrays.copyOf(description, start + length) : description);

    assertThat(text).isNotBlank().hasSizeLessThan(4_000).doesNotContainPattern("\\p{Cntrl}");
  }

  private static RepLayout doorsFrom(Supplier<Door> factory) {
    return RepLayoutCache.of(NetTypes.builder().add(Door.class, factory).build())
        .layoutOf(Door.class);
  }
}
