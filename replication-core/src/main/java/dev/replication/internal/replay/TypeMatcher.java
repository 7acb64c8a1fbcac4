package dev.replication.internal.replay;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.layout.FrozenField;
import dev.replication.internal.layout.RepField;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.layout.RpcKind;
import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.layout.value.Shape;
import dev.replication.internal.support.Log;
import dev.replication.internal.support.PeerText;
import dev.replication.internal.world.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Matches a recording's classes, fields and calls with this client's, by name. */
final class TypeMatcher {
  private static final Log LOG = new Log(TypeMatcher.class);

  /** A recorded class that still exists; the fields are by recorded place, and null if skipped. */
  record Match(RepLayout layout, List<@Nullable FrozenField> fields) {}

  private final World world;
  private final Catalog catalog;
  private final StoredValueReader values;
  private final Map<Integer, Optional<Match>> matches = new HashMap<>();
  private final Map<RpcMethod, List<Shape>> parameters = new HashMap<>();
  private final Set<String> reported = new HashSet<>();

  TypeMatcher(World world, Catalog catalog) {
    this.world = world;
    this.catalog = catalog;
    values = new StoredValueReader(world.freezer(), this::report);
  }

  @Nullable Match of(SceneObject object) {
    return matches.computeIfAbsent(object.classIndex, this::match).orElse(null);
  }

  /** Returns today's class for a recorded one, or null. */
  @Nullable RepLayout layoutOf(int classIndex) {
    return find(catalog.classes().get(classIndex));
  }

  /**
   * Returns whether a default component that the file does not mention was removed by the server.
   * Format 1 does not say, so one counts as removed unless its class is newer than the file.
   */
  boolean wasRemoved(RepLayout owner, RepLayout component) {
    if (!wasRegistered(component)) {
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

  private boolean wasRegistered(RepLayout layout) {
    return catalog.classes().stream()
        .anyMatch(recorded -> recorded.simpleName().equals(layout.name()));
  }

  @Nullable Object readField(SceneObject object, int index, FrozenField field, BitReader in) {
    StoredType type = catalog.classes().get(object.classIndex).fields().get(index).type();
    return values.read(in, type, field.shape());
  }

  /** Returns today's method for a recorded call, or null if it is gone or has changed. */
  @Nullable RpcMethod method(RepLayout layout, int call) {
    Catalog.RecordedCall recorded = catalog.calls().get(call);
    RpcMethod method = layout.rpc(recorded.name());
    if (method == null || method.kind() != RpcKind.MULTICAST) {
      return null;
    }
    List<Shape> current = parameters.computeIfAbsent(method, RpcMethod::parameterShapes);
    boolean fits = current.size() == recorded.parameters().size();
    for (int i = 0; fits && i < current.size(); i++) {
      fits = recorded.parameters().get(i).fits(current.get(i));
    }
    if (!fits) {
      report(
          method
              + " was recorded with other parameters, so its calls are skipped. Restore them to get"
              + " the calls, or rename it to silence this.");
    }
    return fits ? method : null;
  }

  @Nullable Object[] readArguments(RpcMethod method, int call, BitReader in) {
    List<Shape> current = Objects.requireNonNull(parameters.get(method));
    @Nullable Object[] frozen = new Object[current.size()];
    for (int i = 0; i < frozen.length; i++) {
      frozen[i] = values.read(in, catalog.calls().get(call).parameters().get(i), current.get(i));
    }
    return frozen;
  }

  /** Tells the error handler of a difference, once. */
  void report(String difference) {
    if (reported.add(difference)) {
      world.errors().report(null, "Replay", new IllegalStateException(difference));
    }
  }

  private Optional<Match> match(int classIndex) {
    Catalog.RecordedClass recorded = catalog.classes().get(classIndex);
    RepLayout layout = find(recorded);
    if (layout == null) {
      LOG.warn(
          "The replay has objects of {}, which are left out. Register it to see them.",
          PeerText.escape(recorded.name()));
      return Optional.empty();
    }
    List<@Nullable FrozenField> fields = new ArrayList<>();
    for (Catalog.RecordedField field : recorded.fields()) {
      RepField current = layout.field(field.name());
      FrozenField stored = current == null ? null : new FrozenField(current);
      if (stored != null && !field.type().fits(stored.shape())) {
        report(field.type().explainChange(stored.field().qualifiedName(), stored.shape()));
        stored = null;
      }
      fields.add(stored);
    }
    return Optional.of(new Match(layout, fields));
  }

  /** Finds a class by its full name, or else, as it may have moved, by its simple one. */
  private @Nullable RepLayout find(Catalog.RecordedClass recorded) {
    List<RepLayout> namesakes = new ArrayList<>();
    for (int id = 0; id < world.layouts().classCount(); id++) {
      RepLayout layout = Objects.requireNonNull(world.layouts().byId(id));
      String name = layout.type().getName();
      if (name.equals(recorded.name())) {
        return layout;
      }
      if (layout.name().equals(recorded.simpleName())
          && catalog.classes().stream().noneMatch(other -> other.name().equals(name))) {
        namesakes.add(layout);
      }
    }
    return namesakes.size() == 1 ? namesakes.get(0) : null;
  }
}
