package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.internal.driver.ModifiedClient;
import dev.replication.testing.LinkConditions;
import dev.replication.testing.SimulatedLink;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A game of honest players beside wave after wave of misbehaving clients, all in memory. */
final class CrowdedServer {
  private static final int WAVES = 2;
  private static final int TICKS_PER_WAVE = 150;
  private static final int OF_EACH_KIND = 12;
  private static final NetLimits LIMITS = NetLimits.DEFAULT.withMaxServerBytes(64 << 20);
  private static final byte[] TWO_GIBIBYTES = {-1, -1, -1, -1, 7};

  private record Pest(ModifiedClient client, Radio radio, Habit habit) {}

  private enum Habit {
    NEVER_ACKNOWLEDGES,
    FLOODS_CALLS,
    CLAIMS_A_HUGE_LENGTH,
    NEVER_COMPLETES_A_MESSAGE
  }

  private final TestWorld world =
      Worlds.builder(Radio.TYPES, LinkConditions.PERFECT).server(s -> s.limits(LIMITS)).build();
  private final List<TestClient> players = List.of(world.join(), world.join(), world.join());
  private final List<Radio> radios = players.stream().map(Radio::ownedBy).toList();
  private final Map<Habit, Integer> ended = new LinkedHashMap<>();
  private int rounds;

  public static void main(String[] arguments) {
    new CrowdedServer().run();
  }

  private void run() {
    for (int wave = 0; wave < WAVES; wave++) {
      List<Pest> pests = admitPests();
      for (int tick = 0; tick < TICKS_PER_WAVE; tick++) {
        for (Pest pest : pests) {
          misbehave(pest, tick);
        }
        leaveAHandshakeHalfDone();
        playOneRound();
      }
      for (Pest pest : pests) {
        if (pest.client().ending() != null) {
          assertThat(pest.client().ending().cause())
              .as("%s", pest.habit())
              .isEqualTo(Disconnect.Cause.LIMIT_EXCEEDED);
          ended.merge(pest.habit(), 1, Integer::sum);
        }
      }
    }
    world.settle();

    world.assertConverged();
    List<Integer> all = IntStream.range(0, rounds).boxed().toList();
    assertThat(radios).allSatisfy(radio -> assertThat(radio.numbers).isEqualTo(all));
    assertThat(ended)
        .containsKeys(Habit.NEVER_ACKNOWLEDGES, Habit.FLOODS_CALLS, Habit.CLAIMS_A_HUGE_LENGTH);
    System.out.println("Played " + rounds + " rounds, and ended " + ended);
  }

  private List<Pest> admitPests() {
    List<Pest> pests = new ArrayList<>();
    for (int i = 0; i < OF_EACH_KIND * Habit.values().length; i++) {
      ModifiedClient client = ModifiedClient.join(world, Radio.TYPES);
      List<NetConnection> connections = world.server().connections();
      Radio radio = world.server().spawn(new Radio());
      radio.setOwner(connections.get(connections.size() - 1).controller());
      pests.add(new Pest(client, radio, Habit.values()[i % Habit.values().length]));
      pests.forEach(pest -> pest.client().tick());
    }
    return pests;
  }

  private void misbehave(Pest pest, int tick) {
    ModifiedClient client = pest.client();
    if (client.ending() != null) {
      return;
    }
    switch (pest.habit()) {
      case NEVER_ACKNOWLEDGES -> {
        client.stopAcknowledging();
        if (!pest.radio().isDestroyed()) {
          pest.radio().rpc("download", (Object) new byte[100_000]);
        }
      }
      case FLOODS_CALLS -> {
        for (int i = 0; i < 500; i++) {
          client.call(pest.radio(), "Radio.toServer", i);
        }
      }
      case CLAIMS_A_HUGE_LENGTH -> client.sendFragment(client.loginBytes(), TWO_GIBIBYTES);
      case NEVER_COMPLETES_A_MESSAGE -> {
        for (int i = 0; i < 5; i++) {
          client.sendFragment(1_000 + (tick * 5 + i) * 1_001, new byte[i % 2 == 0 ? 1_000 : 1]);
        }
      }
    }
    client.tick();
  }

  private void leaveAHandshakeHalfDone() {
    SimulatedLink link = world.network().newLink();
    ModifiedClient client = new ModifiedClient(Radio.TYPES, link);
    client.tick();
    world.server().tickDispatch();
    client.tick();
    link.close();
  }

  private void playOneRound() {
    for (int i = 0; i < players.size(); i++) {
      players.get(i).replicaOf(radios.get(i)).rpc("toServer", rounds);
      radios.get(i).station = rounds;
    }
    world.tick();
    for (int i = 0; i < players.size(); i++) {
      assertThat(players.get(i).replicaOf(radios.get(i)).station).isEqualTo(rounds);
    }
    rounds++;
  }
}
