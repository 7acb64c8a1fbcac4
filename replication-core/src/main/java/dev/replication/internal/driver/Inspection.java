package dev.replication.internal.driver;

import dev.replication.Actor;
import dev.replication.NetConnection;
import dev.replication.NetServer;
import dev.replication.internal.channel.ChannelTable;
import dev.replication.internal.layout.RepField;
import dev.replication.internal.layout.value.Resolver;
import dev.replication.internal.layout.value.ValueCodec;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.ComponentState;
import dev.replication.internal.state.ObjectState;
import dev.replication.internal.state.Shadow;
import dev.replication.internal.state.World;
import dev.replication.internal.support.PeerText;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the inspector needs beyond the public API. For the server's own thread only. */
public final class Inspection {
  /** Printing a larger value would hold up the tick. */
  private static final long MAX_SHOWN_BYTES = 16 * 1_024;

  private final World world;
  private final Resolver resolver;

  /** Looks into a server. */
  public Inspection(NetServer server) {
    world = DriverAccess.get().coreOf(server).world();
    resolver = guid -> server.find(guid).orElse(null);
  }

  /** Starts or stops having costs counted, whatever the game asks for. */
  public void watchCosts(boolean starts) {
    world.costs().watch(starts);
  }

  /** Returns the guids of the actors that a connection holds. */
  public long[] heldGuids(NetConnection connection) {
    ChannelTable table = ((ClientLink) connection).channels;
    return IntStream.range(0, table.slotLimit())
        .mapToObj(table::actorAt)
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
      addFields(component, component.className() + "#" + component.guid() + ".", fields);
    }
    return fields;
  }

  /** Returns text with its invisible characters spelled out, and cut short if it is long. */
  public static String printable(String text) {
    return PeerText.escape(text);
  }

  private void addFields(ObjectState object, String prefix, Map<String, String> fields) {
    Shadow shadow = object.shadow();
    for (int i = 0; shadow != null && i < shadow.layout().declared().fieldCount(); i++) {
      RepField field = shadow.layout().declared().field(i);
      fields.put(prefix + field.name(), show(shadow, field));
    }
  }

  private String show(Shadow shadow, RepField field) {
    if (field.isWord()) {
      int word = shadow.layout().word(shadow.layout().fieldOf(field));
      return field.describeWord(shadow.words()[word]);
    }
    ValueCodec codec = field.codec();
    Object frozen = shadow.value(field);
    if (codec.weight(frozen) > MAX_SHOWN_BYTES) {
      return "(about " + codec.weight(frozen) + " bytes)";
    }
    try {
      Object copy = codec.thaw(codec.resolve(frozen, resolver), null, callback -> {});
      String bracketed = Arrays.deepToString(new @Nullable Object[] {copy});
      return printable(bracketed.substring(1, bracketed.length() - 1));
    } catch (RuntimeException error) {
      return "(cannot be shown: " + printable(error.toString()) + ")";
    }
  }
}
