package dev.replication.internal.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Actor;
import dev.replication.Replicated;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@SuppressWarnings("unused") // The members are found by reflection.
class SamplingTest {
  static class Base<T> extends Actor {
    @Replicated private int level;
    @Replicated List<T> bag = new ArrayList<>();
  }

  static class Hero extends Base<String> {
    @Replicated String name = "Ada";
    @Replicated Actor target;
    @Replicated double weight;

    @Replicated(push = true)
    int gold;
  }

  @Test
  void generatedAccessFindsExactlyWhatChanged() {
    findsExactlyWhatChanged(Probes::generate);
  }

  @Test
  void runtimeThatCannotDefineClassesFindsTheSame() {
    findsExactlyWhatChanged(fields -> Probes.generate(fields, "Unavailable.class"));
  }

  private static void findsExactlyWhatChanged(Probes.Factory probes) {
    Registrations registrations = new Registrations();
    registrations.add(Hero.class);
    Mirror<Hero> mirror =
        new Mirror<>(Hero.class, registrations.build(probes).layoutOf(Hero.class));
    Hero hero = mirror.original;
    assertThat(mirror.sample(true)).isEmpty();

    ((Base<String>) hero).level = 2;
    hero.bag.add("rope");
    hero.name = null;
    hero.gold = 5;
    assertThat(mirror.sample(false)).containsExactly("bag", "level", "name");
    assertThat(mirror.sample(true)).containsExactly("gold");

    hero.bag.set(0, "lamp");
    assertThat(mirror.sample(true)).containsExactly("bag");
    assertThat(mirror.sample(true)).isEmpty();
  }

  @Test
  void generatedProbeRulesOutAllThatIsUnchangedAndImmutable() {
    RepLayout layout = FakeDriver.layoutOf(Hero.class);
    Hero hero = new Hero();
    long[] words = new long[layout.wordCount()];
    Object[] values = new Object[layout.valueCount()];
    FakeDriver driver = new FakeDriver();
    layout.sampler(true).sample(hero, words, 0, values, driver, driver);

    Probe probe =
        Probes.generate(IntStream.range(0, layout.fieldCount()).mapToObj(layout::field).toList());

    assertThat(probe.getClass().isHidden()).isTrue();
    assertThat(probe.suspects(hero, words, 0, values, 0))
        .isEqualTo(1L << layout.field("bag").index());
  }

  @Test
  void equalStringIsNoChange() {
    Mirror<Hero> mirror = new Mirror<>(Hero.class);
    mirror.original.name = String.valueOf(new char[] {'A', 'd', 'a'});

    assertThat(mirror.sample(true)).isEmpty();
  }

  @Test
  void fieldThatFailsKeepsItsRowWhileTheRestCarryOn() {
    Mirror<Hero> mirror = new Mirror<>(Hero.class);
    mirror.original.target = new Hero();
    mirror.original.weight = 70;

    assertThat(mirror.sample(true)).containsExactly("weight");
    assertThat(mirror.server.errors).containsExactly("Hero.target: never spawned");

    mirror.original.target = null;
    assertThat(mirror.sample(true)).isEmpty();
  }

  @Test
  void unmarkedWriteIsNamedWithoutBeingTaken() {
    Mirror<Hero> mirror = new Mirror<>(Hero.class);
    mirror.original.weight = 70;
    assertThat(mirror.firstUnmarkedChange()).isNull();

    mirror.original.gold = 5;
    assertThat(mirror.firstUnmarkedChange().qualifiedName()).isEqualTo("Hero.gold");
    assertThat(mirror.sample(true)).contains("gold");
  }
}
