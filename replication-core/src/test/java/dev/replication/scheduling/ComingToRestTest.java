package dev.replication.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Actor;
import dev.replication.NetDormancy;
import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.RepCondition;
import dev.replication.Replicated;
import dev.replication.testing.TestClient;
import dev.replication.testing.TestWorld;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ComingToRestTest {
  static class Cart extends Actor {
    @Replicated(condition = RepCondition.OWNER_ONLY)
    int load;
  }

  @Test
  void aStepTakenBeforeTheFrequencyIsLoweredGoesOutInThatFlush() {
    try (TestWorld world = world(server -> {})) {
      TestClient client = world.join();
      Cart cart = world.server().spawn(new Cart());
      drive(world, cart, 0, 20);

      cart.setLocation(20, 0, 0);
      cart.setNetUpdateFrequency(0.1);
      world.tick();

      assertThat(client.replicaOf(cart).location().x()).isEqualTo(20);
    }
  }

  @Test
  void aMoverThatStopsWhereDoublesRunOutOfWholeNumbersIsNotSentForEver() {
    for (int steps = 5; steps < 25; steps++) {
      try (TestWorld world = world(server -> server.locationPrecision(1))) {
        TestClient client = world.join();
        Cart cart = world.server().spawn(new Cart());
        cart.setAlwaysRelevant(true);

        drive(world, cart, 0x1p53 - 10, steps);
        world.settle();

        assertThat(client.replicaOf(cart).location()).isEqualTo(cart.location());
      }
    }
  }

  @Test
  void aWithheldChangeOfAPartlyDormantActorDoesNotStayPendingWhenConnectionsTakeTurns() {
    try (TestWorld world = world(server -> server.maxConnectionsPerFlush(1))) {
      world.join();
      world.join();
      Cart cart = world.server().spawn(new Cart());
      cart.setDormancy(NetDormancy.DORMANT_PARTIAL);
      world.settle();

      cart.load++;
      world.settle();

      assertThat(world.clients())
          .noneMatch(client -> world.server().explain(cart, client.connection()).isPending());
    }
  }

  private static TestWorld world(Consumer<NetServer.Builder> settings) {
    return TestWorld.builder(NetTypes.of(Cart.class)).server(settings).build();
  }

  private static void drive(TestWorld world, Cart cart, double fromX, int steps) {
    for (int step = 0; step < steps; step++) {
      cart.setLocation(fromX + step, 0, 0);
      world.tick();
    }
  }
}
