package dev.replication.internal.driver;

import dev.replication.NetClient;
import dev.replication.NetConnection;
import dev.replication.NetDormancy;
import dev.replication.NetRole;
import dev.replication.NetServer;
import dev.replication.RepCondition;
import dev.replication.internal.layout.RepField;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.layout.SampleListener;
import dev.replication.internal.layout.value.Resolver;
import dev.replication.internal.layout.value.ValueCodec;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.Audience;
import dev.replication.internal.state.Conditions;
import dev.replication.internal.state.Link;
import dev.replication.internal.state.MovementPrecision;
import dev.replication.internal.state.ObjectState;
import dev.replication.internal.state.Shadow;
import dev.replication.internal.state.StateLayout;
import dev.replication.internal.state.World;
import dev.replication.internal.support.PeerText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares what a client has with what the server has and lets it see. For tests. */
public final class Convergence {
  private static final SampleListener IGNORE =
      new SampleListener() {
        @Override
        public void changed(RepField field, @Nullable Object previousFrozen) {}

        @Override
        public void failed(RepField field, RuntimeException error) {}
      };

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Sample(long[] words, @Nullable Object[] values) {}

  private final Audience audience;
  private final World server;
  private final World client;
  private final Resolver resolver;
  private final List<String> differences = new ArrayList<>();

  private Convergence(Audience audience, World server, ClientCore client) {
    this.audience = audience;
    this.server = server;
    this.client = client.world;
    resolver = client.mirrors().resolver();
  }

  /** Returns whether neither end is waiting for the other to acknowledge anything. */
  public static boolean isSettled(NetConnection connection, NetClient client) {
    return ((ClientLink) connection).channels.isSettled() && coreOf(client).isSettled();
  }

  /** Returns a sentence for each actor or field that differs. */
  public static List<String> differences(
      NetServer server, NetConnection connection, NetClient client) {
    Convergence check =
        new Convergence(
            ((ClientLink) connection).audience,
            DriverAccess.get().coreOf(server).world,
            coreOf(client));
    check.compareAll();
    return check.differences;
  }

  private static ClientCore coreOf(NetClient client) {
    return (ClientCore) DriverAccess.get().coreOf(client);
  }

  private void compareAll() {
    for (ActorState replica : client.objects().snapshot()) {
      boolean held =
          server.objects().find(replica.guid()) instanceof ActorState original
              && (replica.level() != null || original.holders().slotAt(audience) >= 0);
      if (replica.isProxy() && replica.guid() > 0 && !held) {
        differences.add(name(replica) + " is still on the client");
      }
    }
    for (ActorState actor : server.objects().snapshot()) {
      if (actor.holders().slotAt(audience) >= 0) {
        int conditions = Conditions.of(actor, audience);
        compare(actor, conditions);
        actor.allComponents().stream()
            .filter(part -> part.isVisibleTo(audience, conditions))
            .forEach(part -> compare(part, conditions));
      }
    }
  }

  private void compare(ObjectState original, int conditions) {
    Shadow shadow = original.shadow();
    ObjectState replica = client.objects().find(original.guid());
    if (shadow == null) {
      return;
    }
    if (replica == null) {
      differences.add(name(original) + " is missing on the client");
      return;
    }
    NetDormancy dormancy = Objects.requireNonNull(original.root()).settings().dormancy();
    if (dormancy == NetDormancy.DORMANT_PARTIAL) {
      return; // Which state each client is owed depends on the game's hook.
    }
    boolean awake = dormancy == NetDormancy.AWAKE || dormancy == NetDormancy.NEVER;
    StateLayout layout = shadow.layout();
    Sample expected = awake ? sample(original, layout, server) : lastFlushed(shadow);
    Sample actual = sample(replica, layout, client);
    for (int field = 0; field < layout.fieldCount(); field++) {
      if (Conditions.holds(conditions, shadow.condition(field))
          && !same(replica, layout, field, expected, actual)) {
        differences.add(
            name(original)
                + "."
                + layout.name(field)
                + " is "
                + show(layout, field, actual)
                + " on the client, and "
                + show(layout, field, expected)
                + " on the server");
      }
    }
    if (original instanceof ActorState actor && replica instanceof ActorState proxy) {
      compareRelations(actor, proxy, conditions);
    }
  }

  private void compareRelations(ActorState actor, ActorState proxy, int conditions) {
    for (Link link : Link.ALL) {
      ActorState expected = actor.linked(link);
      ActorState actual = proxy.linked(link);
      if ((expected == null ? null : resolver.find(expected.guid()))
          != (actual == null ? null : actual.object())) {
        differences.add(name(actor) + " has another " + link + " on the client");
      }
    }
    if (proxy.isLocallyOwned() != Conditions.holds(conditions, RepCondition.OWNER_ONLY)
        || (proxy.role() == NetRole.AUTONOMOUS_PROXY)
            != Conditions.holds(conditions, RepCondition.AUTONOMOUS_ONLY)) {
      differences.add(name(actor) + " has the wrong role or ownership on the client");
    }
  }

  private boolean same(
      ObjectState replica, StateLayout layout, int field, Sample expected, Sample actual) {
    int word = layout.word(field);
    if (layout.isMovement(field)) {
      return Arrays.equals(
          expected.words(),
          word,
          word + StateLayout.AXES,
          actual.words(),
          word,
          word + StateLayout.AXES);
    }
    RepField declared = layout.declared(field);
    if (declared.isWord()) {
      return declared.isReference()
          ? resolver.find(expected.words()[word]) == resolver.find(actual.words()[word])
          : expected.words()[word] == actual.words()[word];
    }
    ValueCodec codec = declared.codec();
    Object owed = codec.resolve(expected.values()[declared.slot()], resolver);
    Object held = codec.resolve(actual.values()[declared.slot()], resolver);
    return codec.same(owed, held)
        || (declared.holdsHashOrder(replica.object()) && differOnlyInOrder(codec, owed, held));
  }

  /** A final hash set or map is filled in place, so it iterates in an order of its own. */
  private boolean differOnlyInOrder(
      ValueCodec codec, @Nullable Object owed, @Nullable Object held) {
    Object wanted = codec.thaw(owed, null, callback -> {});
    Object found = codec.thaw(held, null, callback -> {});
    if (!(wanted instanceof Map<?, ?> wantedMap && found instanceof Map<?, ?> foundMap)) {
      return wanted instanceof Set<?> && wanted.equals(found);
    }
    if (!wantedMap.keySet().equals(foundMap.keySet())) {
      return false;
    }
    // The values may be structs without equals, so the codec compares them.
    Map<@Nullable Object, @Nullable Object> reordered = new LinkedHashMap<>();
    wantedMap.keySet().forEach(key -> reordered.put(key, foundMap.get(key)));
    return codec.same(
        owed, codec.resolve(codec.freeze(reordered, null, client.freezer()), resolver));
  }

  private String show(StateLayout layout, int field, Sample sample) {
    long[] words = sample.words();
    int word = layout.word(field);
    if (layout.isMovement(field)) {
      return Arrays.stream(words, word, word + StateLayout.AXES)
          .mapToObj(
              steps ->
                  field == StateLayout.ROTATION
                      ? MovementPrecision.restoreAngle(steps)
                      : server.precision().restore(steps))
          .toList()
          .toString();
    }
    RepField declared = layout.declared(field);
    if (declared.isWord()) {
      return declared.describeWord(words[word]);
    }
    ValueCodec codec = declared.codec();
    Object live =
        codec.thaw(codec.resolve(sample.values()[declared.slot()], resolver), null, callback -> {});
    return PeerText.escape(
        Arrays.deepToString(new @Nullable Object[] {live}).replaceAll("(?s)^.|.$", ""));
  }

  private static Sample sample(ObjectState object, StateLayout layout, World world) {
    int firstWord = layout.firstDeclaredWord();
    Sample sample =
        new Sample(
            new long[firstWord + layout.declared().wordCount()],
            new Object[layout.declared().valueCount()]);
    layout
        .declared()
        .sample(
            object.object(),
            sample.words(),
            firstWord,
            sample.values(),
            true,
            world.freezer(),
            IGNORE);
    if (object instanceof ActorState actor) {
      actor.movement().quantize(world.precision(), sample.words());
    }
    return sample;
  }

  private static Sample lastFlushed(Shadow shadow) {
    RepLayout layout = shadow.layout().declared();
    @Nullable Object[] values = new Object[layout.valueCount()];
    for (int i = 0; i < layout.fieldCount(); i++) {
      if (!layout.field(i).isWord()) {
        values[layout.field(i).slot()] = shadow.value(layout.field(i));
      }
    }
    return new Sample(shadow.words(), values);
  }

  private static String name(ObjectState object) {
    return object.className() + "#" + object.guid();
  }
}
