package dev.replication.internal.driver;

import dev.replication.NetServer;
import dev.replication.NetTypes;
import dev.replication.PlayerController;
import dev.replication.RepCondition;
import dev.replication.Rotator;
import dev.replication.Vec3;
import dev.replication.internal.driver.VectorGame.Blank;
import dev.replication.internal.driver.VectorGame.Door;
import dev.replication.internal.driver.VectorGame.Dot;
import dev.replication.internal.driver.VectorGame.Gear;
import dev.replication.internal.driver.VectorGame.Hero;
import dev.replication.internal.driver.VectorGame.Item;
import dev.replication.internal.driver.VectorGame.Machine;
import dev.replication.internal.driver.VectorGame.Mover;
import dev.replication.internal.driver.VectorGame.Pair;
import dev.replication.internal.driver.VectorGame.Scalars;
import dev.replication.internal.driver.VectorGame.Sheet;
import dev.replication.internal.driver.VectorGame.Stamp;
import dev.replication.internal.driver.VectorGame.StampSerializer;
import dev.replication.internal.driver.VectorGame.Suit;
import dev.replication.internal.driver.VectorGame.Tally;
import dev.replication.internal.driver.VectorGame.TallySerializer;
import dev.replication.internal.driver.VectorGame.Values;
import dev.replication.internal.driver.VectorGame.Weather;
import dev.replication.internal.driver.VectorGame.Wide;
import dev.replication.internal.driver.VectorGame.Words;
import dev.replication.testing.LinkConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** What the server does in each test vector. */
final class VectorScripts {
  static final NetTypes VALUES =
      NetTypes.builder()
          .add(Values.class)
          .serializer(Stamp.class, new StampSerializer())
          .serializer(Tally.class, new TallySerializer())
          .build();
  private static final NetTypes MOVERS = NetTypes.of(Mover.class);
  private static final NetTypes HEROES = NetTypes.of(Hero.class, Gear.class);

  /** What a {@link WireCensus} found in the scripts played so far. */
  final Set<String> forms = new TreeSet<>();

  /** Plays every script, and returns each file's text by its name. */
  Map<String, String> playAll() {
    Map<String, String> files = new LinkedHashMap<>();
    files.put(
        "movement", play(MOVERS, server -> server.locationPrecision(1), VectorScripts::movement));
    files.put(
        "precision",
        play(
            MOVERS,
            server -> server.locationPrecision(0.01).velocityPrecision(0.3).rotationPrecision(1.5),
            VectorScripts::precision));
    files.put("bases", play(MOVERS, VectorScripts::bases));
    files.put("words", play(NetTypes.of(Words.class, Wide.class), VectorScripts::words));
    files.put("values", play(VALUES, VectorScripts::values));
    files.put(
        "components", play(NetTypes.of(Machine.class, Gear.class), VectorScripts::components));
    files.put("ownership", play(HEROES, VectorScripts::ownership));
    files.put(
        "lifetime",
        play(
            NetTypes.of(Hero.class, Door.class, Gear.class, Weather.class),
            VectorScripts::lifetime));
    files.put("calls", play(HEROES, VectorScripts::calls));
    files.put("bulk", play(HEROES, VectorScripts::bulk));
    files.put("late", play(HEROES, VectorScripts::late));
    files.put("loss", play(HEROES, VectorScripts::loss));
    return files;
  }

  private String play(NetTypes types, Consumer<VectorRecorder> script) {
    return play(types, server -> {}, script);
  }

  private String play(
      NetTypes types, Consumer<NetServer.Builder> setup, Consumer<VectorRecorder> script) {
    try (VectorRecorder vector = new VectorRecorder(types, setup, forms)) {
      script.accept(vector);
      return vector.finish();
    }
  }

  private static void frames(VectorRecorder v, String what, int count, IntConsumer frame) {
    v.note("note", what);
    for (int i = 0; i < count; i++) {
      frame.accept(i);
      v.tick(1);
    }
  }

  private static void movement(VectorRecorder v) {
    Mover a = v.server.spawn(new Mover());
    Mover b = v.server.spawn(new Mover());
    Mover c = v.server.spawn(new Mover());
    v.step(
        "Spawns with short, long and absent vectors",
        () -> {
          a.setLocation(3, -2, 0);
          b.setLocation(70_000, 0, 0);
          c.setLocation(-70_000, 90_000, 0);
          c.setRotation(new Rotator(350, -45, 10));
        });
    frames(
        v,
        "A whole hidden rate, a fractional one, and an actor that moves less often",
        24,
        i -> {
          a.setLocation(3 + 2 * i, -2, 0);
          b.setLocation(70_000 - 7.3 * i, 2.6 * i, -0.4 * i);
          c.setLocation(-70_000 + i / 5 * 9, 90_000, 0);
        });
    frames(
        v,
        "Prediction by velocity, while turning through 0 degrees",
        8,
        i -> {
          c.setVelocity(new Vec3(200 - 30 * i, -55, 20));
          c.setLocation(c.location().plus(new Vec3(10 - 1.5 * i, -2.75, 1)));
          c.setRotation(new Rotator(350 + 4 * i, -45, 10));
        });
    v.step("Velocity returns to zero", () -> c.setVelocity(Vec3.ZERO));
    v.step("A long way along x", () -> c.setLocation(c.location().plus(new Vec3(50_000, 0, 0))));
    v.step(
        "A long way on the plane", () -> c.setLocation(c.location().plus(new Vec3(9, -50_000, 0))));
    frames(
        v,
        "Huge coordinates, and a speed too high to count",
        5,
        i -> {
          a.setLocation(1e14 + 3 * i, -1e14, 1e10 * i);
          a.setVelocity(new Vec3(60, 0, 2e11));
        });
    frames(v, "Coordinates too large to predict", 3, i -> b.setLocation(4e15 + i, -3e17, 1));
    v.step("A teleport", () -> b.netTeleport(Vec3.ZERO));
    v.tick(50);
    v.step("A move after a long rest", () -> c.setLocation(1, 2, 3));
  }

  private static void precision(VectorRecorder v) {
    Mover ball = v.server.spawn(new Mover());
    frames(
        v,
        "A throw, with a step of its own for location, velocity and rotation",
        16,
        i -> {
          double t = i * 0.05;
          ball.setLocation(-7.7 * t, 3.1 * t, 4 * t - 4.9 * t * t);
          ball.setVelocity(new Vec3(-7.7, 3.1, 4 - 9.8 * t));
          ball.setRotation(new Rotator(-31 * i, 7 * i, 0));
        });
  }

  private static void words(VectorRecorder v) {
    Words words = v.server.spawn(new Words());
    Wide wide = v.server.spawn(new Wide());
    frames(
        v,
        "Every kind of word, whole and then predicted",
        5,
        i -> {
          words.flag = i % 2 == 0;
          words.tiny = (byte) (-100 + 50 * i);
          words.small = (short) (-30_000 + 15_000 * i);
          words.letter = (char) (0xfff0 + i);
          words.count = i % 2 == 0 ? 1 : 2;
          words.big = 9_007_199_254_740_993L + i;
          words.ratio = -0.1f * (i + 1);
          words.exact = Math.PI * (i + 1);
          words.suit = i == 3 ? null : Suit.values()[i % 3];
          words.friend = i % 2 == 0 ? wide : null;
          words.lean = -1 + 0.3f * i;
          words.depth = -0.4 + 2.6 * i;
          words.score = -7 + 55 * i / 2;
          words.charge = 1 - 0.013f * i;
        });
    v.step("The largest long", () -> words.big = Long.MAX_VALUE);
    v.step("A difference that wraps", () -> words.big = Long.MIN_VALUE);
    v.step("A difference of 64 bits", () -> words.big = 0);
    frames(
        v,
        "Only the first 64 words are predicted",
        3,
        i -> wide.a0 = wide.h7 = wide.i0 = wide.i1 = 1_000 + i);
  }

  private static void values(VectorRecorder v) {
    v.note(
        "note", "Stamp is bits(day, 9). Tally is bits(total, 30), and its delta bits(increase, 4)");
    Values all = v.server.spawn(new Values());
    Item sword = new Item("a long sword", 1);
    Item arrows = new Item("a quiver of arrows", 20);
    Item fewer = new Item(arrows.name(), 19);
    Item rope = new Item("a coil of rope", 2);
    v.step(
        "Whole values",
        () -> {
          all.text = "é€😀" + (char) 0xd800;
          all.id = new UUID(0x0123456789abcdefL, -2);
          all.boxed = -5;
          all.scalars =
              new Scalars(
                  true, (byte) -3, (short) -300, 'é', Long.MIN_VALUE, 0.5f, Suit.SPADES, all);
          all.sheet = new Sheet();
          all.sheet.title = "inventory";
          all.sheet.item = arrows;
          all.shape = new Pair(new Dot(1.5, -2), new Blank());
          all.maybe = Optional.of(arrows);
          all.ints = new int[] {100_000, -200_000, 3, 4, 5, 6};
          all.longs = new long[] {1, -1};
          all.bytes = new byte[] {1, -2, 3, 4, 5, 6, 7, 8, 9, 10};
          all.levels = new float[] {0, 2.5f, 10};
          all.names = new String[] {"north", null, "south"};
          all.items = new ArrayList<>(List.of(sword, arrows, rope));
          all.tags = new LinkedHashSet<>(List.of("heavy", "sharp"));
          all.slots = new LinkedHashMap<>();
          all.slots.put("hand", sword);
          all.slots.put("back", arrows);
          all.log.addAll(List.of(sword, arrows, rope));
          all.byId.put(7, arrows);
          all.byId.put(3, rope);
          all.stamp = new Stamp(365);
          all.tally = new Tally(1_000_000);
        });
    v.step(
        "Deltas",
        () -> {
          all.scalars =
              new Scalars(false, (byte) -3, (short) 300, 'é', Long.MIN_VALUE, 0.5f, null, all);
          all.sheet.wear = 0.75f;
          all.sheet.item = fewer;
          all.shape = new Pair(new Dot(1.5, 8), new Blank());
          all.maybe = Optional.of(fewer);
          all.ints[3] = -4;
          all.longs[1] = Long.MAX_VALUE;
          all.bytes[9] = -128;
          all.levels[1] = 3;
          all.names[1] = "east";
          all.items.set(1, fewer);
          all.tags.add("old");
          all.slots.put("back", fewer);
          all.log.set(1, fewer);
          all.byId.put(7, fewer);
          all.stamp = new Stamp(1);
          all.tally = new Tally(1_000_009);
        });
    v.step(
        "Elements are moved, removed and added",
        () -> {
          all.items.add(all.items.remove(0));
          all.tags.remove("heavy");
          all.slots.remove("hand");
          all.slots.put("belt", rope);
          all.log.set(2, null);
          all.log.remove(0);
          all.log.add(1, new Item("a key", 1));
          all.log.add(new Item("a map", 1));
          all.byId.remove(3);
          all.byId.put(9, sword);
        });
    v.step(
        "Another variant, empty values and nulls",
        () -> {
          all.text = "";
          all.boxed = null;
          all.sheet = null;
          all.shape = new Dot(0, 1);
          all.maybe = Optional.empty();
          all.ints = new int[0];
          all.items.clear();
          all.tally = null;
        });
    v.step(
        "Values whose base is null or empty",
        () -> {
          all.sheet = new Sheet();
          all.maybe = Optional.of(rope);
          all.items.add(rope);
        });
  }

  private static void components(VectorRecorder v) {
    Machine machine = v.server.spawn(new Machine());
    Gear added = new Gear();
    Gear secret = new Gear();
    v.step(
        "Default components: unnamed, named, nested, and one that does not replicate",
        () -> {
          machine.first.wear = 1;
          machine.second.serial = 22;
          machine.nested.marks = new ArrayList<>(List.of("scratched", "dented"));
        });
    frames(
        v,
        "Their fields are predicted",
        3,
        i -> {
          machine.first.wear += 5;
          machine.nested.marks.add("mark " + i);
        });
    v.step(
        "Components are added, and one is withheld",
        () -> {
          added.serial = 33;
          machine.addComponent("spare", added).addComponent(new Gear()).wear = 4;
          secret.setNetGroup("engineers");
          machine.addComponent(secret).wear = 9;
        });
    v.step("It is no longer withheld", () -> v.player.connection().joinGroup("engineers"));
    v.step(
        "It is withheld again, and keeps its values",
        () -> {
          v.player.connection().leaveGroup("engineers");
          secret.wear = 10;
          added.wear = 1;
        });
    v.step(
        "Calls on components",
        () -> {
          machine.nested.rpc(machine.nested::creak, 1);
          added.rpc(added::spark);
        });
    v.step("A default component is removed", () -> machine.removeComponent(machine.second));
    v.step(
        "A component and its own are removed, with a last call",
        () -> {
          added.wear = 2;
          added.rpc(added::creak, 11);
          machine.removeComponent(added);
        });
    v.step(
        "A spawn that lacks a default component",
        () -> {
          Machine other = v.server.spawn(new Machine());
          other.removeComponent(other.first);
        });
    v.step("Components end with their actor", machine::destroy);
  }

  private static void ownership(VectorRecorder v) {
    PlayerController player = v.player.controllerOnServer();
    Hero hero = v.server.spawn(new Hero());
    Hero squire = v.server.spawn(new Hero());
    v.step(
        "Fields and movement for a new replica alone, and a field for the owner",
        () -> {
          hero.name = "Red";
          hero.ammo = 30;
          hero.health = 100;
          squire.setMovementCondition(RepCondition.INITIAL_ONLY);
          squire.setLocation(5, 6, 7);
        });
    v.step("The client comes to own the pawn", () -> player.possess(hero));
    v.step("The owner's field is predicted", () -> hero.ammo--);
    v.step(
        "Relations",
        () -> {
          squire.setOwner(hero);
          squire.setInstigator(player);
          squire.setAttachParent(hero);
          squire.setSimulatesPhysics(true);
          player.setViewTarget(squire);
        });
    v.step(
        "Conditions turn false",
        () -> {
          hero.setNetCondition("health", RepCondition.SKIP_OWNER);
          hero.setMovementCondition(RepCondition.SKIP_OWNER);
          hero.health = 60;
          hero.setLocation(10, 0, 0);
        });
    v.step("An update while they are false", () -> hero.ammo--);
    v.step("They turn true as the client loses the pawn", player::unpossess);
    v.step(
        "Prediction goes on from there",
        () -> {
          hero.health--;
          hero.setLocation(11, 0, 0);
          squire.setAttachParent(null);
        });
  }

  private static void lifetime(VectorRecorder v) {
    Hero wanderer = v.server.spawn(new Hero());
    Hero victim = v.server.spawn(new Hero());
    Hero ragdoll = v.server.spawn(new Hero());
    v.step("Three actors", () -> wanderer.health = 1);
    v.step("One is destroyed", victim::destroy);
    v.step(
        "One is torn off, with a last change",
        () -> {
          ragdoll.health = -1;
          ragdoll.tearOff();
        });
    v.step("One becomes irrelevant", () -> wanderer.setNetHidden(true));
    v.tick(30);
    v.step("It returns", () -> wanderer.setNetHidden(false));

    Door gate = new Door();
    Door hatch = new Door();
    Door trap = new Door();
    Weather sky = new Weather();
    v.server.loadLevel("keep", Map.of("gate", gate, "hatch", hatch, "sky", sky, "trap", trap));
    trap.destroy();
    gate.open = true;
    sky.rain = 3;
    v.note(
        "clientLoads",
        List.of(
            "keep",
            List.of(
                "gate (Door)",
                "gate/Gear#0 (Gear)",
                "hatch (Door)",
                "hatch/Gear#0 (Gear)",
                "sky (Weather)",
                "trap (Door)",
                "trap/Gear#0 (Gear)")));
    v.client.loadLevel(
        "keep",
        Map.of("gate", new Door(), "hatch", new Door(), "sky", new Weather(), "trap", new Door()));
    v.tick(5);
    v.step("Members of the level change", () -> gate.hinge.wear = ++sky.rain);
    v.step("One becomes irrelevant, and stays", () -> gate.setNetHidden(true));
    v.tick(30);
    v.step(
        "It returns",
        () -> {
          gate.open = false;
          gate.setNetHidden(false);
        });
    v.step("One is destroyed", hatch::destroy);
    v.step("The server unloads the level", () -> v.server.unloadLevel("keep"));
  }

  private static void calls(VectorRecorder v) {
    Hero hero = v.server.spawn(new Hero());
    Hero other = v.server.spawn(new Hero());
    v.step(
        "A call follows the spawns that it needs",
        () -> {
          v.player.controllerOnServer().possess(hero);
          hero.rpc(hero::say, "hello", other);
        });
    v.step(
        "Reliable calls follow the state that they were made in",
        () -> {
          hero.health = 7;
          hero.rpc(hero::give, new Item("a ring", 1), 1L << 60);
          other.rpc(other::say, null, null);
        });
    v.step("An unreliable call that needs nothing", () -> hero.rpc(hero::wave, other));
    v.step(
        "One that needs its actor's state and a spawn",
        () -> {
          hero.health = 8;
          hero.rpc(hero::wave, v.server.spawn(new Hero()));
        });
    v.step(
        "The client calls",
        () -> {
          v.callServer(hero, "buy", "rope", 2);
          v.callServer(hero, "buy", "oil", -1);
          v.callServer(hero, "aim", 90f);
          v.callServer(hero, "aim", 91f);
        });
    v.step("A call with an answer", () -> v.craft(hero, "a rope"));
    v.step(
        "One that the server drops",
        () -> {
          v.player.controllerOnServer().possess(other);
          v.craft(hero, "a net");
        });
  }

  private static void bases(VectorRecorder v) {
    Mover ferry = v.server.spawn(new Mover());
    Mover crate = v.server.spawn(new Mover());
    Mover cat = v.server.spawn(new Mover());
    v.step(
        "A rider, and a rider of that",
        () -> {
          crate.setLocation(2, 0, 0);
          crate.setNetBase(ferry);
          cat.setLocation(2, 1, 1);
          cat.setNetBase(crate);
        });
    v.step("The base moves", () -> ferry.setLocation(10, 0, 0));
    v.step("The base turns", () -> ferry.setRotation(new Rotator(90, 30, 45)));
    v.step("A rider moves on its base", () -> cat.setLocation(9, 3, 2));
    v.step(
        "The client loses the base, and goes by the anchor",
        () -> {
          ferry.setAlwaysRelevant(false);
          ferry.setNetHidden(true);
        });
    v.tick(25);
    v.step("A rider steps off", () -> cat.setNetBase(null));
  }

  private static void bulk(VectorRecorder v) {
    Hero hero = v.server.spawn(new Hero());
    v.step(
        "A spawn too large for a packet, and a call that awaits it",
        () -> {
          hero.story = "far ".repeat(320);
          hero.bag = new ArrayList<>(List.of("a lantern", "a blanket"));
          v.tick(1);
          hero.rpc(hero::say, "the end", null);
        });
    v.tick(5);
    v.step(
        "An update too large for a packet, with calls behind it",
        () -> {
          v.world.setConditions(LinkConditions.PERFECT.withLatency(Duration.ofMillis(60)));
          hero.story = "away ".repeat(260);
          hero.bag.add("a loaf");
          v.tick(1);
          hero.health = 3;
          hero.rpc(hero::wave, null);
          hero.rpc(hero::say, "again", null);
        });
    v.tick(10);
    v.step("A small update on top of it", () -> hero.bag.add("a knife"));
    v.tick(5);
    v.step("Prediction resumes", () -> hero.health++);
    v.step(
        "On a narrow link, the await holds a call back and an unreliable call is dropped",
        () -> {
          v.player.connection().setMaxBytesPerSecond(2_000);
          hero.story = "back ".repeat(500);
          hero.rpc(hero::say, "once more", null);
          hero.rpc(hero::wave, null);
        });
  }

  private static void late(VectorRecorder v) {
    Hero idle = v.server.spawn(new Hero());
    Hero hero = v.server.spawn(new Hero());
    v.step("Two actors", () -> hero.bag = new ArrayList<>(List.of("flint", "steel")));
    v.step(
        "A field returns to its baseline",
        () -> {
          hero.health++;
          sendLate(v);
          hero.health--;
        });
    v.step("The age rises and falls", () -> idle.health = hero.health = 5);
    v.step(
        "A payload is overtaken by a state in the lane",
        () -> {
          hero.health = 20;
          hero.bag.add("tinder");
          sendLate(v);
          hero.rpc(hero::say, "first", null);
        });
    v.tick(3);
    v.step(
        "The late bunch is the baseline",
        () -> {
          hero.health++;
          hero.bag.add("a torch");
        });
    v.step(
        "A payload is overtaken by a close, and is not acknowledged",
        () -> {
          hero.health++;
          idle.health++;
          sendLate(v);
          hero.destroy();
        });
    v.tick(10);
    v.step(
        "An unreliable call is overtaken by a close, and does not run",
        () -> {
          idle.rpc(idle::wave, null);
          sendLate(v);
          idle.destroy();
        });
  }

  /** Runs a frame whose packets arrive after those of the next two. */
  private static void sendLate(VectorRecorder v) {
    v.player
        .link()
        .setConditions(
            LinkConditions.PERFECT, LinkConditions.PERFECT.withLatency(Duration.ofMillis(130)));
    v.tick(1);
    v.player.link().setConditions(LinkConditions.PERFECT);
  }

  private static void loss(VectorRecorder v) {
    List<Hero> heroes = new ArrayList<>();
    v.world.setConditions(
        LinkConditions.PERFECT
            .withLatency(Duration.ofMillis(40))
            .withJitter(Duration.ofMillis(160))
            .withLoss(0.2));
    frames(
        v,
        "A link that loses and reorders, while actors come, change and go",
        90,
        i -> {
          if (i % 15 == 0) {
            Hero hero = v.server.spawn(new Hero());
            hero.name = "no. " + i;
            hero.bag = new ArrayList<>(List.of("flint", "steel"));
            hero.addComponent(new Gear());
            heroes.add(hero);
          }
          if (heroes.size() > 2) {
            heroes.remove(0).destroy();
          }
          for (Hero hero : heroes) {
            hero.setLocation(hero.location().plus(new Vec3(0.37, 0.002 * i, 0)));
          }
          Hero hero = heroes.get(i % heroes.size());
          switch (i % 7) {
            case 0, 3 -> hero.health += i;
            case 1 -> hero.bag.add("#" + i);
            case 2 -> hero.netComponents(Gear.class).get(0).wear += 3;
            case 4 -> hero.rpc(hero::wave, heroes.get(0));
            case 5 -> hero.addComponent(new Gear()).wear = i;
            default -> hero.rpc(hero::say, "at " + i, null);
          }
        });
  }
}
