package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

/** A client writes into no instance that something else may hold. */
class SharedValueTest extends Scenario {
  static class Item {
    static final Item NOTHING = new Item();

    String name = "nothing";
    transient String icon;
    final ReplicatedList<String> runes = new ReplicatedList<>();

    static Item of(String name) {
      Item item = new Item();
      item.name = name;
      return item;
    }
  }

  static class Slot {
    Item item = Item.NOTHING;
  }

  static class Hands extends Actor {
    static final List<String> NO_TAGS = new ArrayList<>();
    static final int[] NO_SCORES = {0};

    @Replicated Item left;
    @Replicated Item right;
    @Replicated final List<Slot> belt = new ArrayList<>();
    @Replicated List<String> tags = NO_TAGS;
    @Replicated int[] scores = NO_SCORES;
    @Replicated Map<String, Integer> ammo = new ConcurrentHashMap<>();
    final List<String> heard = new ArrayList<>();

    Hands() {
      left = new Item();
      right = left;
      left.icon = "fist";
      left.runes.addListener(
          new ReplicatedList.Listener<>() {
            @Override
            public void added(int index, String rune) {
              heard.add(rune);
            }
          });
    }
  }

  static class Statue extends Actor {
    @Replicated final Item held;

    Statue() {
      this(Item.NOTHING);
    }

    Statue(Item held) {
      this.held = held;
    }
  }

  static final NetTypes TYPES = NetTypes.of(Hands.class, Statue.class);

  @OnEachLink
  void fieldsThatStartFromOneInstanceOrAConstantGetTheirOwn(LinkConditions link) {
    start(TYPES, link);
    Hands hands = spawnSettled(new Hands());

    hands.left = Item.of("sword");
    hands.right = Item.of("bow");
    hands.belt.addAll(List.of(new Slot(), new Slot()));
    hands.belt.get(1).item = Item.of("rope");
    hands.tags = List.of("armed");
    hands.scores = new int[] {7};
    converge();

    Hands seen = alice.replicaOf(hands);
    assertThat(List.of(seen.left, seen.right, seen.belt.get(0).item, seen.belt.get(1).item))
        .extracting(item -> item.name)
        .containsExactly("sword", "bow", "nothing", "rope");
    assertThat(Item.NOTHING.name).isEqualTo("nothing");
    assertThat(Hands.NO_TAGS).isEmpty();
    assertThat(Hands.NO_SCORES).containsExactly(0);
  }

  @Test
  void constantOrOtherFieldThatTheClientAssignsIsReplacedAndNotFilled() {
    start(TYPES, LinkConditions.PERFECT);
    Hands hands = new Hands();
    hands.right = Item.of("bow");
    Hands seen = alice.replicaOf(spawnSettled(hands));

    seen.left = seen.right;
    hands.left.name = "sword";
    converge();
    seen.left = Item.NOTHING;
    hands.left.name = "axe";
    converge();

    assertThat(List.of(seen.left.name, seen.right.name, Item.NOTHING.name))
        .containsExactly("axe", "bow", "nothing");
  }

  @Test
  void copyKeepsLocalStateListenersAndKindOfCollectionAndIsThenFilledInPlace() {
    start(TYPES, LinkConditions.PERFECT);
    Hands hands = new Hands();
    hands.right = null;
    Hands seen = alice.replicaOf(spawnSettled(hands));
    Item own = seen.left;

    hands.left.runes.add("fire");
    hands.ammo.put("arrows", 3);
    converge();

    assertThat(seen.left).isSameAs(own);
    assertThat(own.icon).isEqualTo("fist");
    assertThat(seen.heard).containsExactly("fire");
    assertThat(seen.ammo).isInstanceOf(ConcurrentHashMap.class).containsEntry("arrows", 3);
  }

  @Test
  void finalFieldThatHoldsAConstantIsReportedOnlyIfItWouldHaveToChange() {
    startCollectingErrors(TYPES, LinkConditions.PERFECT);
    spawnSettled(new Statue());
    assertThat(errors).isEmpty();

    server.spawn(new Statue(Item.of("torch")));
    world.settle();

    assertThat(errors)
        .singleElement()
        .asString()
        .contains("Statue.held", "holds a constant", "Remove final");
    assertThat(Item.NOTHING.name).isEqualTo("nothing");
  }
}
