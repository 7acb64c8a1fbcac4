package dev.replication.internal.inspection;

import dev.replication.Actor;
import dev.replication.NetConnection;
import dev.replication.NetObject;
import dev.replication.NetServer;
import dev.replication.internal.driver.DriverCore;
import dev.replication.internal.layout.FrozenField;
import dev.replication.internal.layout.RepField;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.server.ServerCore;
import dev.replication.internal.snapshot.Row;
import dev.replication.internal.snapshot.Snapshots;
import dev.replication.internal.support.PeerText;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.World;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the inspector needs beyond the public API. For the server's own thread only. */
public final class Inspection {
  private final NetServer server;
  private final World world;
  private final Snapshots snapshots;

  /** Looks into a server. */
  public Inspection(NetServer server) {
    this.server = server;
    ServerCore core = (ServerCore) DriverCore.of(server);
    world = core.world;
    snapshots = core.snapshots();
  }

  /** Starts or stops having costs counted, whatever the game asks for. */
  public void watchCosts(boolean starts) {
    world.costs().watch(starts);
  }

  /** Returns the guids of the actors that a connection holds. */
  public long[] heldGuids(NetConnection connection) {
    Connection holder = (Connection) connection;
    return IntStream.range(0, holder.slotLimit())
        .mapToObj(holder::actorAt)
        .filter(Objects::nonNull)
        .mapToLong(ActorState::guid)
        .toArray();
  }

  /** Returns the fields of an actor and its components as they were last compared, as text. */
  public Map<String, String> fields(Actor actor) {
    Map<String, String> fields = new LinkedHashMap<>();
    ActorState state = ActorState.of(actor);
    addFields(state, "", fields);
    for (ComponentState component : state.allComponents()) {
      addFields(component, nameOf(component.object()) + ".", fields);
    }
    return fields;
  }

  /** Returns which way each RPC goes, in words, by the name that its costs have. Any thread. */
  public Map<String, String> rpcDirections() {
    Map<String, String> directions = new HashMap<>();
    for (int id = 0; id < world.layouts().rpcCount(); id++) {
      RpcMethod method = Objects.requireNonNull(world.layouts().rpcById(id));
      directions.put(
          method.qualifiedName(),
          switch (method.kind()) {
            case SERVER -> "client → server";
            case CLIENT -> "server → owner";
            case MULTICAST -> "server → clients";
          });
    }
    return directions;
  }

  /** Returns an object's class and guid, as in {@code Hero#4}. */
  public static String nameOf(NetObject object) {
    return nameOf(object.getClass()) + "#" + object.netGuid();
  }

  /** Returns a class's simple name, or its full one if it has none. */
  public static String nameOf(Class<?> type) {
    return type.getSimpleName().isEmpty() ? type.getName() : type.getSimpleName();
  }

  /** Returns text with its invisible characters spelled out, and cut short if it is long. */
  public static String printable(String text) {
    return PeerText.escape(text);
  }

  private void addFields(ObjectState object, String prefix, Map<String, String> fields) {
    RepLayout layout = object.layout();
    Row row = snapshots.rowOf(object);
    for (int i = 0; layout != null && i < layout.fieldCount(); i++) {
      RepField field = layout.field(i);

      fields.put(
          prefix + layout.nameOf(field),
          row == null ? "(not compared yet)" : show(row, new FrozenField(field)));
    }
  }

  private String show(Row row, FrozenField frozen) {
    try {
      return printable(ValueText.of(frozen.shape(), valueIn(row, frozen), this::describeGuid));
    } catch (RuntimeException error) {
      return "(cannot be shown: " + printable(error.toString()) + ")";
    }
  }

  private static @Nullable Object valueIn(Row row, FrozenField frozen) {
    RepField field = frozen.field();
    return field.isWord() ? frozen.shape().frozenOf(row.word(field)) : row.value(field);
  }

  private String describeGuid(long guid) {
    return server.find(guid).map(Inspection::nameOf).orElse("#" + guid + " (ended)");
  }
}
