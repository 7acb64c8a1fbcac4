package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.lang.invoke.MethodHandles;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each misuse gives a message with the class, the member and the fix. */
@SuppressWarnings("unused") // The members are found by reflection.
class NetTypesMistakesTest {
  static class Fields extends Actor {
    @Replicated static int score;
    @Replicated final int level = 1;
    @Replicated final String title = "";
    @Replicated @NotReplicated int undecided;
    @Replicated Thread worker;

    @Quantize(min = 0, max = 1, step = 0.1)
    float local;
  }

  @Test
  void fieldsThatCannotReplicateAreRefused() {
    assertMistake(Fields.class, "Fields.score", "static field", "Remove static");
    assertMistake(Fields.class, "Fields.level", "final", "Remove final");
    assertMistake(Fields.class, "Fields.title", "String in place", "Remove final");
    assertMistake(Fields.class, "Fields.undecided", "@NotReplicated", "Remove one");
    assertMistake(Fields.class, "Fields.worker", "Thread", "NetSerializer");
    assertMistake(Fields.class, "Fields.local", "does not replicate", "Add @Replicated");
  }

  static class Ranges extends Actor {
    @Replicated
    @Quantize(min = 0, max = 1)
    boolean flag;

    @Replicated
    @Quantize(min = 5, max = 1)
    int backwards;

    @Replicated
    @Quantize(min = 0, max = 1)
    float stepless;

    @Replicated
    @Quantize(min = 0, max = 10, step = 0.5)
    int halves;

    @Replicated
    @Quantize(min = 0, max = 255)
    byte narrow;

    @Replicated
    @Quantize(min = 0, max = Double.POSITIVE_INFINITY, step = 1)
    double endless;
  }

  @Test
  void rangesThatMakeNoSenseAreRefused() {
    assertMistake(Ranges.class, "Ranges.flag", "is for numbers", "Remove @Quantize");
    assertMistake(Ranges.class, "Ranges.backwards", "min is 5", "min below max");
    assertMistake(Ranges.class, "Ranges.stepless", "step is 0", "Give a step");
    assertMistake(Ranges.class, "Ranges.halves", "whole numbers", "use a float");
    assertMistake(Ranges.class, "Ranges.narrow", "does not fit", "wider type");
    assertMistake(Ranges.class, "Ranges.endless", "Infinity", "finite ends");
  }

  static class Notifies extends Actor {
    @RepNotify int health;
    @RepNotify int missing;
    @RepNotify int shared;
    @RepNotify int twice;
    @RepNotify int pair;

    void onRepHealth(long old) {}

    static void onRepShared() {}

    void onRepTwice() {}

    void onRepTwice(int old) {}

    void onRepPair(int old, int now) {}
  }

  @Test
  void repNotifyWithoutOneFittingMethodIsRefused() {
    assertThat(mistakesOf(Notifies.class))
        .contains(
            "Notifies.health: @RepNotify looks for onRepHealth() or onRepHealth(int), and Notifies"
                + " has onRepHealth(long). Change the parameter to int, or name another method"
                + " with @RepNotify(\"...\").");
    assertMistake(Notifies.class, "Notifies.missing", "onRepMissing(int)", "Add one of them");
    assertMistake(Notifies.class, "Notifies.shared", "static", "Remove static");
    assertMistake(Notifies.class, "Notifies.twice", "could mean", "Remove or rename");
    assertMistake(Notifies.class, "Notifies.pair", "onRepPair(int, int)", "Take only one int");
  }

  interface Usable {
    @ServerRpc
    default void use() {}
  }

  static class Calls extends Actor implements Usable {
    @ServerRpc(reliable = false)
    int answer() {
      return 0;
    }

    @ServerRpc
    static void global() {}

    @ServerRpc
    protected void guarded() {}

    @ServerRpc
    void many(int... values) {}

    @ServerRpc
    @ClientRpc
    void both() {}

    @MulticastRpc(reliable = false, ignoreDistance = true)
    void far() {}

    @ServerRpc
    void fire() {}

    @ServerRpc
    void fire(int rounds) {}

    @ServerRpc
    void start(Thread thread) {}

    @ServerRpc(validate = "absent")
    void buy(int item) {}

    @ServerRpc(validate = "maySell")
    void sell(int item) {}

    void maySell(int item) {}

    void plain(@Quantize(min = 0, max = 9) int digit) {}
  }

  @Test
  void methodsThatCannotBeRpcsAreRefused() {
    assertMistake(Calls.class, "Calls.answer", "cannot return int", "Make it void");
    assertMistake(Calls.class, "Calls.global", "static", "Remove static");
    assertMistake(Calls.class, "Calls.guarded", "protected", "Make it public");
    assertMistake(Calls.class, "Calls.many", "varargs", "Take an array");
    assertMistake(Calls.class, "Calls.both", "more than one", "Keep one");
    assertMistake(Calls.class, "Calls.far", "reliable", "Remove ignoreDistance");
    assertMistake(Calls.class, "Calls.fire", "fire(int)", "Rename one");
    assertMistake(Calls.class, "Calls.start(", "Thread", "NetSerializer");
    assertMistake(Calls.class, "Calls.buy", "boolean absent(int)", "Declare that method");
    assertMistake(Calls.class, "Calls.sell", "has void maySell(int)", "Declare that method");
    assertMistake(Calls.class, "Calls.plain", "not an RPC", "remove @Quantize");
    assertMistake(Calls.class, "Usable.use", "interface", "Move the annotation");
  }

  static class Door extends Actor {
    @ServerRpc
    void open() {}

    @ServerRpc
    void turn(int degrees) {}

    @ServerRpc
    private void lock() {}
  }

  static class Gate extends Door {
    @ClientRpc
    @Override
    void open() {}

    @Override
    void turn(@Quantize(min = 0, max = 90) int degrees) {}

    @ServerRpc
    private void lock() {}
  }

  @Test
  void subclassCannotRedefineAnRpc() {
    assertMistake(Gate.class, "Gate.open", "overrides Door.open", "inherits its role");
    assertMistake(Gate.class, "Gate.turn", "overrides Door.turn", "inherits its role");
    assertMistake(Gate.class, "Gate.lock", "Door.lock()", "Rename one");
  }

  abstract static class Vague extends Actor {}

  static class Needy extends Actor {
    Needy(int size) {}
  }

  @SuppressWarnings("ClassCanBeStatic")
  class Inner extends Actor {}

  @Test
  void classThatClientsCannotBuildIsRefused() {
    assertMistake(Vague.class, "Vague", "abstract", "concrete subclasses");
    assertMistake(Needy.class, "Needy", "no constructor without parameters", "factory");
    assertMistake(Inner.class, "Inner", "inner class", "Make it a static");
  }

  @Test
  @SuppressWarnings("unchecked") // As a game that scans its class path might.
  void classThatIsNoNetObjectIsRefused() {
    Class<?> text = String.class;
    assertMistake((Class<Actor>) text, "String", "subclasses of NetObject", "Extend Actor");
  }

  @Test
  void twoFactoriesForOneClassAreRefused() {
    NetTypes.Builder builder =
        NetTypes.builder()
            .add(Needy.class, () -> new Needy(1))
            .add(Needy.class, () -> new Needy(2));

    assertThatThrownBy(builder::build)
        .isInstanceOf(NetTypeException.class)
        .hasMessage("Needy: it was given two factories. Keep one of them.");
  }

  @Test
  void lookupWithoutFullAccessIsRefusedAtTheCall() {
    assertThatThrownBy(() -> NetTypes.builder().lookup(MethodHandles.publicLookup()))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("Pass MethodHandles.lookup()");
  }

  static class MoreNotifies extends Notifies {}

  @Test
  void oneExceptionListsEveryMistakeOnceWhateverTheOrder() {
    List<String> lines = mistakesOf(Notifies.class, MoreNotifies.class, Vague.class, Gate.class);

    assertThat(lines).hasSize(10).startsWith("The replicated classes have 9 mistakes:");
    assertThat(mistakesOf(Gate.class, Vague.class, MoreNotifies.class, Notifies.class))
        .isEqualTo(lines);
  }

  private static void assertMistake(
      Class<? extends NetObject> type, String place, String cause, String fix) {
    assertThat(mistakesOf(type))
        .anySatisfy(line -> assertThat(line).startsWith(place).contains(cause, fix));
  }

  @SafeVarargs
  private static List<String> mistakesOf(Class<? extends NetObject>... types) {
    return catchThrowableOfType(NetTypeException.class, () -> NetTypes.of(types))
        .getMessage()
        .lines()
        .toList();
  }
}
