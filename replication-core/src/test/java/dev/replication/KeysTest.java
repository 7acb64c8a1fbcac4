package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestClient;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Sets and maps hold, find and order their keys as the sender's do. */
class KeysTest extends Scenario {
  static class Member extends Actor {
    @Replicated String name;

    static Member of(String name) {
      Member member = new Member();
      member.name = name;
      return member;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Member member && name.equals(member.name);
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(name);
    }
  }

  record Seat(Member member) {
    Seat {
      Objects.requireNonNull(member);
    }
  }

  record Score(String name, int points) {}

  record Cell(int x, int y) {}

  static class Party extends Pawn {
    @Replicated final Set<Member> members = new HashSet<>();

    @Replicated
    final TreeSet<Member> byName = new TreeSet<>(Comparator.comparing(each -> each.name));

    @Replicated final ReplicatedMap<Member, Integer> ranks = new ReplicatedMap<>();
    @Replicated Map<Seat, Integer> seats = new HashMap<>();
    @Replicated SortedSet<Score> best;
    @Replicated NavigableMap<Integer, String> floors = new TreeMap<>();
    @Replicated Set<Cell> cells;
    final List<Object> got = new ArrayList<>();

    void admit(Member member) {
      members.add(member);
      byName.add(member);
      ranks.put(member, 1);
      seats.put(new Seat(member), 1);
    }

    void dismiss(Member member) {
      members.remove(member);
      byName.remove(member);
      ranks.remove(member);
      seats.remove(new Seat(member));
    }

    @ServerRpc
    void vote(SortedSet<Score> scores) {
      got.addAll(scores);
    }

    @ServerRpc
    void claim(Set<Cell> area) {
      got.addAll(area);
    }

    @ServerRpc
    void sit(Seat seat) {
      got.add(seat);
    }
  }

  static final NetTypes TYPES = NetTypes.of(Party.class, Member.class);

  @OnEachLink
  void actorsEqualAndOrderedByAReplicatedFieldAreFoundEvenAfterItChanges(LinkConditions link) {
    start(TYPES, link);
    Party party = spawnSettled(new Party());
    List<Member> members =
        Stream.of("d", "b", "a", "c").map(Member::of).map(server::spawn).toList();
    members.forEach(party::admit);
    converge();
    assertFindsAll(alice, party, "a", "b", "c", "d");

    // The last one in keeps its place in the linked collections, so they send nothing.
    party.dismiss(members.get(3));
    members.get(3).name = "e";
    party.admit(members.get(3));
    converge();

    assertFindsAll(alice, party, "a", "b", "d", "e");
    assertFindsAll(joinSettled(), party, "a", "b", "d", "e");
  }

  @OnEachLink
  void sortedCollectionKeepsTheOrderOfAComparatorThatOnlyTheServerHas(LinkConditions link) {
    start(TYPES, link);
    Party party = new Party();
    party.best = ranking();
    party.floors = new TreeMap<>(Map.of(1, "hall", 2, "attic", 0, "cellar")).descendingMap();
    Party seen = alice.replicaOf(spawnSettled(party));

    party.best.add(new Score("cy", 5));
    converge();

    assertThat(seen.best).containsExactlyElementsOf(party.best);
    assertThat(seen.best.containsAll(party.best)).isTrue();
    assertThat(seen.best.contains(new Score("dee", 5))).isFalse();
    assertThat(seen.floors.keySet()).containsExactly(2, 1, 0);
    assertThat(seen.floors.ceilingKey(9)).isEqualTo(2);
  }

  @Test
  void sortedSetWithAComparatorIsAnArgumentLikeAnyOther() {
    Party party = startWithAlicesParty();
    Party mine = alice.replicaOf(party);

    mine.rpc(mine::vote, ranking());
    converge();

    assertThat(party.got).containsExactlyElementsOf(ranking());
  }

  @Test
  void keysWithOneHashAreRefusedBeforeTheyAreHashedAndAFullGridIsNot() {
    Party party = startWithAlicesParty();
    Party mine = alice.replicaOf(party);
    Set<Cell> line = new TreeSet<>(Comparator.comparingInt(Cell::x));
    IntStream.range(0, 2_000).forEach(x -> line.add(new Cell(x, -31 * x)));
    Set<Cell> grid =
        IntStream.range(0, 10_000)
            .mapToObj(i -> new Cell(i % 20, i / 20))
            .collect(Collectors.toSet());

    assertThatThrownBy(() -> mine.rpc(mine::claim, line))
        .hasMessageContainingAll("Party.claim", "hashCode");
    mine.rpc(mine::claim, grid);
    party.cells = line;
    world.settle();

    assertThat(party.got).hasSize(10_000);
    assertThat(errors).singleElement().asString().contains("Party.cells", "hashCode");
  }

  @Test
  void callWhoseRecordRefusesAnActorThatJustEndedIsDroppedAndItsCallerStays() {
    Party party = startWithAlicesParty();
    Member member = spawnSettled(Member.of("a"));
    Party mine = alice.replicaOf(party);

    mine.rpc(mine::sit, new Seat(alice.replicaOf(member)));
    member.destroy();
    converge();

    assertThat(party.got).isEmpty();
    assertThat(errors).singleElement().asString().contains("Party.sit", "Seat");
    assertThat(alice.client().isConnected()).isTrue();
  }

  private Party startWithAlicesParty() {
    startCollectingErrors(TYPES, LinkConditions.PERFECT);
    Party party = server.spawn(new Party());
    alice.controllerOnServer().possess(party);
    converge();
    return party;
  }

  private static SortedSet<Score> ranking() {
    TreeSet<Score> best = new TreeSet<>(Comparator.comparingInt(Score::points).reversed());
    best.addAll(List.of(new Score("ann", 3), new Score("bob", 9)));
    return best;
  }

  private static void assertFindsAll(TestClient client, Party party, String... names) {
    Party seen = client.replicaOf(party);
    assertThat(seen.byName).extracting(member -> member.name).containsExactly(names);
    assertThat(client.client().actors(Member.class))
        .hasSize(names.length)
        .allMatch(member -> seen.members.contains(member) && seen.byName.contains(member))
        .allMatch(
            member -> seen.ranks.containsKey(member) && seen.seats.containsKey(new Seat(member)));
  }
}
