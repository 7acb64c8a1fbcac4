package dev.replication.versions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Actor;
import dev.replication.ActorComponent;
import dev.replication.NetObject;
import dev.replication.NetTypes;
import dev.replication.TypeDifference;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Pairs of builds with members added, removed, renamed, reordered and requantized at any depth. */
class RandomBuildsTest {
  private Lineage lineage;
  private Lineage.Struct hero;
  private Lineage.Struct part;
  private Lineage.Type argument;
  private Lineage.Label up;
  private Lineage.Label down;
  private final NetTypes[] types = new NetTypes[2];

  @Property(tries = 40, seed = "1", shrinking = ShrinkingMode.OFF)
  void sharedMembersAreEqualAndNoOtherIsTouched(@ForAll long seed) throws Exception {
    lineage = new Lineage(seed);
    hero = lineage.struct(3, false, "Hero");
    part = lineage.struct(2, false, "Part");
    argument = lineage.type(3);
    up = lineage.label("up", true);
    down = lineage.label("down", true);
    for (int build = 0; build < 2; build++) {
      lineage.loaders[build] = Builds.compile(source(build));
      types[build] =
          NetTypes.of(
              hero.load(build).asSubclass(NetObject.class),
              part.load(build).asSubclass(NetObject.class));
    }

    play(0, 1);
    play(1, 0);
  }

  private void play(int server, int client) throws Exception {
    try (Meeting game = new Meeting(types[server], types[client])) {
      Actor original = game.server.spawn((Actor) hero.construct(server));
      original.setOwner(game.player());
      game.settle();
      Actor replica = game.replicaOf(original, Actor.class);
      List<Object> toServer = new ArrayList<>();
      List<Object> toClient = new ArrayList<>();

      for (int round = 0; round < 3; round++) {
        for (int frame = 0; frame < 12; frame++) {
          lineage.ownOnes = true;
          hero.change(original, server);
          part.change(partOf(original), server);
          lineage.ownOnes = false;
          call(original, down, server, toClient);
          call(replica, up, client, toServer);
          game.tick();
        }
        game.settle();

        assertThat(hero.view(replica, client, client))
            .as(source(0) + source(1))
            .isEqualTo(hero.view(original, server, client));
        assertThat(part.view(partOf(replica), client, client))
            .isEqualTo(part.view(partOf(original), server, client));
        assertThat(heardBy(original, server)).isEqualTo(toServer);
        assertThat(heardBy(replica, client)).isEqualTo(toClient);
      }
      assertThat(game.reports).allMatch(report -> report.contains("exists only on the server"));
      assertThat(game.client.typeDifferences())
          .map(TypeDifference::effect)
          .doesNotContain(TypeDifference.Effect.SKIPPED, TypeDifference.Effect.DISCONNECTS);
    }
  }

  private void call(Actor target, Lineage.Label rpc, int build, List<Object> expected)
      throws Exception {
    Object value = argument.make(build, null);
    expected.add(argument.view(value, build, 1 - build));
    assertThat(target.rpc(rpc.names().get(build), new Object[] {value})).isTrue();
  }

  private List<Object> heardBy(Actor actor, int build) throws Exception {
    List<Object> views = new ArrayList<>();
    for (Object value : (List<?>) Lineage.get(actor.getClass(), "heard").get(actor)) {
      views.add(argument.view(value, build, build));
    }
    return views;
  }

  private static ActorComponent partOf(Actor actor) {
    return actor.netComponents(ActorComponent.class).get(0);
  }

  private String source(int build) {
    String parameter = argument.annotation(build) + argument.java(build) + " value";
    return """
        %s
        %s class %s extends ActorComponent { %s }
        %s class %s extends Actor {
          %s
          final List<Object> heard = new ArrayList<>();
          { addComponent(new %s()); }
          %s @ServerRpc void %s(%s) { heard.add(value); }
          %s @ClientRpc void %s(%s) { heard.add(value); }
        }
        """
        .formatted(
            lineage.declarations(build),
            part.name.formerly(build),
            part.java(build),
            part.fields("@Replicated ", build),
            hero.name.formerly(build),
            hero.java(build),
            hero.fields("@Replicated ", build),
            part.java(build),
            up.formerly(build),
            up.names().get(build),
            parameter,
            down.formerly(build),
            down.names().get(build),
            parameter);
  }
}
