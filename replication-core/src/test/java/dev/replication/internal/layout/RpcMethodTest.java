package dev.replication.internal.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.Actor;
import dev.replication.ClientRpc;
import dev.replication.MulticastRpc;
import dev.replication.NetLimits;
import dev.replication.Quantize;
import dev.replication.Rpc;
import dev.replication.ServerRpc;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

@SuppressWarnings("unused") // The members are found by reflection.
class RpcMethodTest {
  static class Gunner extends Actor {
    final List<Object> heard = new ArrayList<>();

    @ServerRpc(validate = "mayShoot")
    void shoot(
        Gunner target, List<String> tags, @Quantize(min = 0, max = 1, step = 0.25) float aim) {
      heard.addAll(Arrays.asList(target, tags, aim));
    }

    private boolean mayShoot(Gunner target, List<String> tags, float aim) {
      return target != null;
    }

    @ClientRpc(reliable = false)
    void hint(long number, double fraction) {
      heard.addAll(List.of(number, fraction));
    }

    void hint(String text) {}

    @MulticastRpc(ignoreDistance = true)
    void cheer() {
      heard.add("cheer");
    }
  }

  static class LoudGunner extends Gunner {
    @Override
    void cheer() {
      heard.add("CHEER");
    }
  }

  private static final RepLayout LAYOUT = FakeDriver.layoutOf(Gunner.class);

  private final FakeDriver driver = new FakeDriver();
  private final Gunner gunner = new Gunner();
  private final RpcMethod shoot = LAYOUT.rpc("shoot");
  private final RpcMethod hint = LAYOUT.rpc("hint");

  @Test
  void annotationsGiveTheRole() {
    assertThat(List.of(shoot, hint, LAYOUT.rpc("cheer")))
        .map(rpc -> rpc.kind() + " " + rpc.isReliable() + " " + rpc.ignoresDistance())
        .containsExactly("SERVER true false", "CLIENT false false", "MULTICAST true true");
    assertThat(LAYOUT.rpc("mayShoot")).isNull();
  }

  @Test
  void argumentsAreCapturedAtTheCall() throws Throwable {
    driver.objects.put(9L, gunner);
    List<String> tags = new ArrayList<>(List.of("head"));
    BitWriter out = new BitWriter();
    shoot.writeArguments(out, new Object[] {gunner, tags, 0.7f}, driver);
    tags.clear();

    Object[] live = receive(shoot, out);
    shoot.invoke(gunner, live);

    assertThat(shoot.validate(gunner, live)).isTrue();
    assertThat(gunner.heard).containsExactly(gunner, List.of("head"), 0.75f);
  }

  @Test
  void validationCanRefuse() throws Throwable {
    assertThat(shoot.validate(gunner, new Object[] {null, null, 0f})).isFalse();
    assertThat(hint.validate(gunner, new Object[] {1L, 1.0})).isTrue();
  }

  @Test
  void overrideRuns() throws Throwable {
    Gunner loud = new LoudGunner();
    LAYOUT.rpc("cheer").invoke(loud, new Object[0]);

    assertThat(loud.heard).containsExactly("CHEER");
  }

  @Test
  void argumentsWidenAsInADirectCall() throws Throwable {
    Object[] narrow = {'A', 2};
    hint.checkArguments(narrow);
    BitWriter out = new BitWriter();
    hint.writeArguments(out, narrow, driver);

    hint.invoke(gunner, narrow);
    hint.invoke(gunner, receive(hint, out));

    assertThat(gunner.heard).containsExactly(65L, 2.0, 65L, 2.0);
  }

  @Test
  void argumentsThatDoNotFitAreRefusedWithTheFix() {
    assertThatThrownBy(() -> hint.checkArguments(new Object[] {1L}))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("Gunner.hint", "Pass 2, as in hint(long, double)");
    assertThatThrownBy(() -> hint.checkArguments(new Object[] {1.5, 1.5}))
        .hasMessageContainingAll("Gunner.hint(", "of type Double", "Pass a value of type long");
    assertThatThrownBy(() -> hint.checkArguments(new Object[] {1L, null}))
        .hasMessageContainingAll("Gunner.hint(", "is null", "Pass a value of type double");
  }

  @Test
  void failedCaptureLeavesNothingBehind() {
    BitWriter out = new BitWriter();
    out.writeBits(5, 3);

    assertThatThrownBy(() -> hint.writeArguments(out, new Object[] {1L, "one"}, driver))
        .isInstanceOf(IllegalArgumentException.class);
    assertThat(out.bitLength()).isEqualTo(3);
  }

  @Test
  void referenceGivesItsMethodsName() {
    Gunner loud = new LoudGunner();
    Rpc.Of3<Gunner, List<String>, Float> reference = gunner::shoot;

    assertThat(RpcReferences.methodName(reference, gunner)).isEqualTo("shoot");
    assertThat(RpcReferences.methodName(cheerOf(loud), loud)).isEqualTo("cheer");
  }

  @Test
  void referenceBoundToAnotherObjectIsRefusedEvenAfterAGoodCall() {
    RpcReferences.methodName(cheerOf(gunner), gunner);

    assertThatThrownBy(() -> RpcReferences.methodName(cheerOf(new Gunner()), gunner))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("Gunner.cheer", "another object", "other.rpc(other::cheer)");
  }

  @Test
  void anythingButABoundReferenceIsRefusedWithTheFix() {
    Rpc.Of0 lambda = () -> gunner.cheer();
    Rpc.Of1<Gunner> unbound = Gunner::cheer;
    Rpc.Of0 anonymous =
        new Rpc.Of0() {
          @Override
          public void call() {}
        };

    for (Serializable unfit : List.<Serializable>of(lambda, unbound, anonymous)) {
      assertThatThrownBy(() -> RpcReferences.methodName(unfit, gunner))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContainingAll("Gunner.rpc", "rpc(this::shoot, target)");
    }
  }

  @Test
  void plainOverloadDoesNotPassForTheRpc() {
    Rpc.Of1<String> overload = gunner::hint;

    assertThatThrownBy(() -> RpcReferences.methodName(overload, gunner))
        .hasMessageContainingAll("Gunner.hint", "not an RPC", "hint(long, double)");
  }

  private static Rpc.Of0 cheerOf(Gunner target) {
    return target::cheer;
  }

  private Object[] receive(RpcMethod rpc, BitWriter sent) {
    Object[] frozen = rpc.readArguments(new BitReader(sent.toByteArray()), NetLimits.DEFAULT);
    return rpc.thawArguments(frozen, driver);
  }
}
