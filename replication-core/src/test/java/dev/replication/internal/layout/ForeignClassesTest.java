package dev.replication.internal.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.Actor;
import dev.replication.NetTypeException;
import dev.replication.NetTypes;
import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Classes from other class loaders, other modules and other builds of a game. */
class ForeignClassesTest {
  private static final String TANK =
      """
      enum Gear { LOW, HIGH }
      @RepNotify private Gear gear = Gear.LOW;
      @Replicated private Tank target;
      private String log = "";
      private void onRepGear(Gear old) { log += old + ">" + gear; }
      @ServerRpc private void shift(Gear next) { gear = next; }
      public Rpc.Of1<Gear> reference() { return this::shift; }
      public static java.lang.invoke.MethodHandles.Lookup lookup() {
        return java.lang.invoke.MethodHandles.lookup();
      }
      @Override public String toString() { return log; }
      """;

  @TempDir Path directory;

  @Test
  void classFromAnotherLoaderReplicates() throws Throwable {
    Class<? extends Actor> tank = GameCompiler.loadTank(directory, TANK);

    assertReplicates(tank, NetTypes.of(tank));
  }

  @Test
  void moduleMustOpenItsPackageOrPassALookup() throws Throwable {
    Path classes = GameCompiler.compileTank(directory, TANK);
    Class<? extends Actor> closed = GameCompiler.loadTankInModule(classes, false);
    Class<? extends Actor> open = GameCompiler.loadTankInModule(classes, true);
    MethodHandles.Lookup lookup = (MethodHandles.Lookup) closed.getMethod("lookup").invoke(null);

    assertThatThrownBy(() -> NetTypes.of(closed))
        .isInstanceOf(NetTypeException.class)
        .hasMessageStartingWith("Tank: module game does not open package game.")
        .hasMessageContainingAll(
            "opens game to dev.replication;", "lookup(MethodHandles.lookup())");
    assertReplicates(closed, NetTypes.builder().add(closed).lookup(lookup).build());
    assertReplicates(open, NetTypes.of(open));
    assertThatThrownBy(() -> NetTypes.of(open, closed))
        .hasMessageContainingAll("two class loaders", "game.Tank", "Register only one");
  }

  @Test
  void endsThatDifferAreToldTheClassAndMember() throws Exception {
    RepLayoutCache ours = build("@Replicated int fuel; @ServerRpc void fire() {}");
    Map<String, String> differences =
        Map.of(
            "@Replicated long fuel; @Replicated int ammo;",
            "In game.Tank, Tank.ammo exists only on the other end."
                + " In game.Tank, Tank.fuel is int on this end and long on the other."
                + " In game.Tank, Tank.fire() exists only on this end.",
            "@Replicated @Quantize(min = 0, max = 9) int fuel; @ClientRpc void fire() {}",
            "int[0.0..9.0 by 1.0] on the other. In game.Tank, Tank.fire() is a reliable server RPC");

    for (Map.Entry<String, String> difference : differences.entrySet()) {
      RepLayoutCache theirs = build(difference.getKey());
      assertThat(theirs.hash()).isNotEqualTo(ours.hash());
      assertThat(ours.differenceFrom(theirs.describe())).contains(difference.getValue());
    }
  }

  @Test
  void differenceAtAnyDepthIsToldByItsPath() throws Exception {
    String tank =
        """
        enum Gear { LOW, HIGH }
        record Part(int wear, java.util.Map<Gear, Part> spares) {}
        record Move(float x) {}
        @Replicated java.util.List<Part> parts;
        Prediction<Move> moves;
        @ServerRpc void fire(byte shell) {}
        """;
    RepLayoutCache ours = build(tank);
    String[][] changes = {
      {"int wear", "Integer wear", "Tank.parts[].wear is int on this end and boxed int on"},
      {"int wear", "int age", "Tank.parts[].age exists only on the other end"},
      {"LOW, HIGH", "HIGH, LOW", "Tank.parts[].spares[key] has the members of Gear in another"},
      {"util.List", "util.Set", "Tank.parts is list on this end and set on the other"},
      {"float x", "float x, float y", "input of a Prediction, struct Move.y exists only on"},
      {"byte shell", "char shell", "Tank.fire() argument 1 is byte on this end and char"},
      {"@ServerRpc", "@ServerRpc(reliable = false)", "and an unreliable server RPC"}
    };

    for (String[] change : changes) {
      RepLayoutCache theirs = build(tank.replace(change[0], change[1]));
      assertThat(theirs.hash()).isNotEqualTo(ours.hash());
      assertThat(ours.differenceFrom(theirs.describe())).contains(change[2]);
    }
  }

  @Test
  void conditionsNotifiesAndSourceOrderMayDiffer() throws Exception {
    RepLayoutCache ours = build("@Replicated int fuel; @Replicated int ammo;");
    RepLayoutCache theirs =
        build(
            """
            @Replicated(condition = RepCondition.OWNER_ONLY, push = true) int ammo;
            @RepNotify(always = true) @Formerly("oil") int fuel;
            void onRepFuel() {}
            """);

    assertThat(theirs.hash()).isEqualTo(ours.hash());
  }

  @Test
  void classWithManyFieldsFindsAChangeInAnyOfThem() throws Exception {
    Class<? extends Actor> tank = GameCompiler.loadTank(directory, intFields(130));
    Mirror<? extends Actor> mirror = new Mirror<>(tank);

    for (int i = 0; i < 130; i++) {
      tank.getField("f" + i).setInt(mirror.original, 1);
      assertThat(mirror.sample(true)).containsExactly("f" + i);
    }
  }

  @Test
  void tooManyFieldsAreRefused() {
    assertThatThrownBy(() -> build(intFields(1_025)))
        .isInstanceOf(NetTypeException.class)
        .hasMessageContainingAll("Tank.f", "at most 1024", "Move some into structs");
  }

  private static void assertReplicates(Class<? extends Actor> tank, NetTypes types)
      throws Throwable {
    RepLayout layout = RepLayoutCache.of(types).layoutOf(tank);
    Mirror<? extends Actor> mirror = new Mirror<>(tank, layout);
    Serializable reference = (Serializable) tank.getMethod("reference").invoke(mirror.original);
    Object high = tank.getDeclaredClasses()[0].getEnumConstants()[1];

    RpcMethod shift = layout.rpc(RpcReferences.methodName(reference, mirror.original));
    shift.invoke(mirror.original, new Object[] {high});
    mirror.sendChanges();

    assertThat(mirror.replica).hasToString("LOW>HIGH");
    assertThatThrownBy(() -> RpcReferences.methodName(reference, mirror.replica))
        .hasMessageContaining("another object");
  }

  private RepLayoutCache build(String members) throws Exception {
    return RepLayoutCache.of(NetTypes.of(GameCompiler.loadTank(directory, members)));
  }

  private static String intFields(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> "@Replicated public int f" + i + ";")
        .collect(Collectors.joining());
  }
}
