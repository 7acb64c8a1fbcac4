package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.LinkConditions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Callbacks that change the very things which the library is in the middle of. */
class ReentrantCallbackTest extends Scenario {
  static class Fuse extends ActorComponent {
    @RepNotify int length;
    Runnable whenBegun = () -> {};
    Runnable whenEnded = () -> {};
    int begins;
    int ends;

    void onRepLength() {
      assertThat(ends).isZero();
    }

    @Override
    protected void beginPlay() {
      begins++;
      whenBegun.run();
    }

    @Override
    protected void endPlay(EndPlayReason reason) {
      ends++;
      whenEnded.run();
    }
  }

  static class Trap extends Actor {
    @RepNotify int armed;
    @RepNotify int sprung;
    final Fuse first = addComponent(new Fuse());
    final Fuse second = addComponent(new Fuse());
    Runnable whenArmed = () -> {};
    Runnable whenBegun = () -> {};
    Runnable whenEnded = () -> {};
    final List<String> trace = new ArrayList<>();

    void onRepArmed() {
      whenArmed.run();
    }

    void onRepSprung() {
      trace.add("sprung");
    }

    @Override
    protected void beginPlay() {
      trace.add("begin");
      whenBegun.run();
    }

    @Override
    protected void endPlay(EndPlayReason reason) {
      trace.add("end " + reason);
      whenEnded.run();
    }
  }

  static final NetTypes TYPES = NetTypes.of(Trap.class, Fuse.class);

  @Test
  void componentThatDestroysItsActorInBeginPlayLeavesNoUnpairedCallback() {
    start(TYPES, LinkConditions.PERFECT);
    Trap trap = new Trap();
    trap.first.whenBegun = trap::destroy;
    spawnSettled(trap);

    assertThat(trap.trace).isEmpty();
    assertThat(List.of(trap.first, trap.second)).allMatch(fuse -> fuse.begins == fuse.ends);
    assertThat(alice.client().actors(Trap.class)).isEmpty();
  }

  @Test
  void componentThatDestroysItsActorOrASiblingInEndPlayEndsEachOnce() {
    start(TYPES, LinkConditions.PERFECT);
    Trap trap = spawnSettled(new Trap());
    Trap replica = alice.replicaOf(trap);
    trap.first.whenEnded = trap::destroy;
    trap.whenEnded = () -> trap.removeComponent(trap.second);
    trap.removeComponent(trap.first);
    converge();

    assertThat(List.of(trap.first, trap.second, replica.first, replica.second))
        .allMatch(fuse -> fuse.ends == 1);
  }

  @OnEachLink
  void repNotifyThatUnloadsItsLevelIsTheLastCallbackOfItsObject(LinkConditions link) {
    start(TYPES, link);
    Trap trap = new Trap();
    Trap copy = new Trap();
    server.loadLevel("tomb", Map.of("trap", trap));
    alice.client().loadLevel("tomb", Map.of("trap", copy));
    converge();
    copy.whenArmed = () -> alice.client().unloadLevel("tomb");
    trap.armed = 1;
    trap.sprung = 1;
    trap.first.length = 1;
    converge();

    assertThat(copy.trace).containsExactly("begin", "end LEVEL_UNLOADED");
  }

  @OnEachLink
  void clientReloadsALevelFromTheEndPlayOfItsObject(LinkConditions link) {
    start(TYPES, link);
    Trap copy = new Trap();
    Trap again = new Trap();
    server.loadLevel("tomb", Map.of("trap", new Trap()));
    alice.client().loadLevel("tomb", Map.of("trap", copy));
    converge();
    copy.whenEnded = () -> alice.client().loadLevel("tomb", Map.of("trap", again));
    Trap restarted = new Trap();
    restarted.sprung = 1;
    server.unloadLevel("tomb");
    server.loadLevel("tomb", Map.of("trap", restarted));
    converge();

    assertThat(again.trace).containsExactly("begin", "sprung");
  }

  @OnEachLink
  void levelObjectsMayDestroyEachOtherAndAddComponentsInBeginPlay(LinkConditions link) {
    start(TYPES, link);
    Trap a = new Trap();
    Trap b = new Trap();
    a.whenBegun =
        () -> {
          b.destroy();
          a.removeComponent(a.first);
          a.second.addComponent(new Fuse()).length = 4;
        };
    Trap copyOfA = new Trap();
    Trap copyOfB = new Trap();
    alice.client().loadLevel("tomb", Map.of("a", copyOfA, "b", copyOfB));
    server.loadLevel("tomb", Map.of("a", a, "b", b));
    converge();

    assertThat(copyOfB.isDestroyed()).isTrue();
    assertThat(copyOfA.netComponents(Fuse.class)).containsExactly(copyOfA.second);
    assertThat(copyOfA.second.component(Fuse.class).orElseThrow().length).isEqualTo(4);
  }

  @Test
  void actorsThatDestroyEachOtherWhileTheServerClosesEndOnce() {
    start(TYPES, LinkConditions.PERFECT);
    Trap a = server.spawn(new Trap());
    Trap b = spawnSettled(new Trap());
    a.whenEnded = b::destroy;
    b.whenEnded = a::destroy;
    server.close();
    world.tick();

    assertThat(a.trace).hasSize(2);
    assertThat(b.trace).hasSize(2);
  }
}
