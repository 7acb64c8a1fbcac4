package dev.replication.internal.replay;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.layout.FrozenField;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.layout.RpcKind;
import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.layout.schema.Name;
import dev.replication.internal.layout.schema.NameMatch;
import dev.replication.internal.layout.schema.Schema;
import dev.replication.internal.layout.value.Adapter;
import dev.replication.internal.layout.value.Adapters;
import dev.replication.internal.layout.value.Shape;
import dev.replication.internal.support.Log;
import dev.replication.internal.support.PeerText;
import dev.replication.internal.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Matches a recording's classes, fields and calls with this client's, by name. */
final class TypeMatcher implements Adapters.Listener {
  private static final Log LOG = new Log(TypeMatcher.class);

  /** A field that still exists, and what makes its recorded values today's. */
  record Link(FrozenField field, Shape recorded, Adapter adapter) {}

  /** A recorded class that still exists; the fields are by recorded place, and null if skipped. */
  record Match(RepLayout layout, List<@Nullable Link> fields) {}

  /** A multicast that still exists. */
  record Call(RpcMethod method, List<Shape> recorded, List<Adapter> adapters) {}

  private final World world;
  private final Schema schema;
  private final Catalog catalog;
  private final StoredValueReader values;
  private final Adapters adapters;
  private final int[] ownClasses;
  private final Map<RepLayout, Name> recordedNames = new HashMap<>();
  private final Map<Integer, Optional<Match>> matches = new HashMap<>();
  private final Map<List<Integer>, Optional<Call>> calls = new HashMap<>();
  private final Set<String> reported = new HashSet<>();

  TypeMatcher(World world, Catalog catalog) {
    this.world = world;
    this.catalog = catalog;
    schema = world.layouts().schema();
    values = new StoredValueReader(world.freezer());
    adapters = new Adapters(world.freezer(), false, this);
    List<Name> names = catalog.classes().stream().map(type -> Name.parse(type.name())).toList();
    ownClasses = NameMatch.classes(names, schema.classNames());
    for (int i = 0; i < ownClasses.length; i++) {
      RepLayout layout = layoutOf(i);
      if (layout != null) {
        recordedNames.put(layout, names.get(i));
      }
    }
  }

  @Nullable Match of(SceneObject object) {
    return matches.computeIfAbsent(object.classIndex, this::match).orElse(null);
  }

  /** Returns today's class for a recorded one, or null. */
  @Nullable RepLayout layoutOf(int classIndex) {
    return world.layouts().byId(ownClasses[classIndex]);
  }

  /** Returns the simple name under which one of today's classes was recorded. */
  String recordedNameOf(RepLayout layout) {
    Name recorded = recordedNames.get(layout);
    return recorded == null ? layout.name() : layout.simpleNameAs(recorded);
  }

  /**
   * Returns whether a default component that the file does not mention was removed by the server.
   * Format 1 does not say, so one counts as removed unless its class is newer than the file.
   */
  boolean wasRemoved(RepLayout owner, RepLayout component) {
    if (!recordedNames.containsKey(component)) {
      return false;
    }
    boolean removed = catalog.version() == 1;
    if (reported.add(owner.name() + " " + component.name())) {
      LOG.warn(
          removed
              ? "A {} was recorded without its default {}, so that is removed. If the game has"
                  + " added it since, a recording of format 1 cannot show that."
              : "A {} was recorded without its default {}, which plays as constructed. If it should"
                  + " be absent, let the server add it and call removeComponent.",
          owner.name(),
          component.name());
    }
    return removed;
  }

  @Nullable Object readField(Link link, BitReader in) {
    return link.adapter.adapt(values.read(in, link.recorded, 0));
  }

  /** Returns today's method for a recorded call, or null if it is gone or has changed. */
  @Nullable Call call(RepLayout layout, int call) {
    return calls
        .computeIfAbsent(
            List.of(layout.classId(), call), any -> match(layout, catalog.calls().get(call)))
        .orElse(null);
  }

  @Nullable Object[] readArguments(Call call, BitReader in) {
    @Nullable Object[] frozen = new Object[call.recorded.size()];
    Arrays.setAll(
        frozen, i -> call.adapters.get(i).adapt(values.read(in, call.recorded.get(i), 0)));
    return frozen;
  }

  @Override
  public void retyped(String member, Shape recorded, Shape current) {
    report(
        "%s was recorded as %s and is now %s, so its recorded values are skipped. Restore the type to get them, or rename it to silence this."
            .formatted(member, recorded, current));
  }

  @Override
  public void unknown(String name) {
    report(
        name
            + " was recorded and no longer exists, so it plays as null, or is left out of its collection. Add it again to get it.");
  }

  /** Tells the error handler of a difference, once. */
  void report(String difference) {
    if (reported.add(difference)) {
      world.errors().report(null, "Replay", new IllegalStateException(difference));
    }
  }

  private Optional<Match> match(int classIndex) {
    Catalog.RecordedClass recorded = catalog.classes().get(classIndex);
    RepLayout layout = layoutOf(classIndex);
    if (layout == null) {
      LOG.warn(
          "The replay has objects of {}, which are left out. Register it to see them.",
          PeerText.escape(Name.parse(recorded.name()).current()));
      return Optional.empty();
    }
    int[] partners =
        NameMatch.members(
            recorded.fields().stream().map(field -> Name.parse(field.name())).toList(),
            schema.classes().get(layout.classId()).fieldNames());
    List<@Nullable Link> fields = new ArrayList<>();
    for (int i = 0; i < partners.length; i++) {
      fields.add(
          partners[i] < 0
              ? null
              : link(recorded.fields().get(i).type(), new FrozenField(layout.field(partners[i]))));
    }
    return Optional.of(new Match(layout, fields));
  }

  private @Nullable Link link(Shape recorded, FrozenField field) {
    Adapter adapter = adapters.between(recorded, field.shape());
    if (adapter == null) {
      retyped(field.field().qualifiedName(), recorded, field.shape());
    }
    return adapter == null ? null : new Link(field, recorded, adapter);
  }

  private Optional<Call> match(RepLayout layout, Catalog.RecordedCall recorded) {
    Schema.NetClass own = schema.classes().get(layout.classId());
    int partner = NameMatch.members(List.of(Name.parse(recorded.name())), schema.rpcNames(own))[0];
    RpcMethod method = partner < 0 ? null : world.layouts().rpcById(own.rpcs().get(partner));
    if (method == null || method.kind() != RpcKind.MULTICAST) {
      return Optional.empty();
    }
    List<Adapter> arguments = adapters.between(recorded.parameters(), method.parameterShapes());
    if (arguments == null) {
      report(
          method
              + " was recorded with other parameters, so its calls are skipped. Restore them to get"
              + " the calls, or rename it to silence this.");
      return Optional.empty();
    }
    return Optional.of(new Call(method, recorded.parameters(), arguments));
  }
}
