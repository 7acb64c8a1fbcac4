package dev.replication.internal.channel;

import dev.replication.ActorComponent;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.layout.value.ValueCodec;
import dev.replication.internal.state.Relations;
import dev.replication.internal.state.StateLayout;
import dev.replication.internal.state.World;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes what {@link BunchWriter} and {@link ComponentWriter} wrote, and changes nothing. */
final class BunchReader {
  private final World world;
  private final ReplicaTable replicas;
  private final Extrapolation line = new Extrapolation();

  BunchReader(World world, ReplicaTable replicas) {
    this.world = world;
    this.replicas = replicas;
  }

  /**
   * Reads a bunch whose kind has been read.
   *
   * @throws StaleBunchException if it builds on something that is gone
   */
  Bunch read(BitReader in, BunchKind kind, int slot, long tick, long olderTick, long newerTick) {
    if (replicas.wasClosedSince(slot, tick)) {
      throw new StaleBunchException();
    }
    if (kind == BunchKind.SPAWN) {
      return readSpawn(in, slot, tick);
    }
    Replica replica = replicas.at(slot);
    if (replica == null || replica.history.isTooOld(tick)) {
      throw new StaleBunchException();
    }
    Bunch bunch = new Bunch(replica, tick);
    if (kind.isPredicted()) {
      predict(bunch, olderTick, newerTick, kind == BunchKind.HELD);
    } else {
      require(replica.history.read(tick, bunch.row) > 0);
    }
    switch (kind) {
      case AS_PREDICTED -> {}
      case STEERED -> line.readCorrection(in, replica.layout(), StateLayout.LOCATION, bunch.row);
      case HELD -> {
        if (in.readBit()) {
          line.readCorrection(in, replica.layout(), StateLayout.LOCATION, bunch.row);
        }
      }
      case CORRECTED, CHANGED -> {
        bunch.changes = readFields(in, replica.actor, tick, bunch);
        readExtras(in, bunch);
      }
      default -> throw new MalformedDataException("a bunch cannot be of the kind " + kind);
    }
    if (bunch.predicted) {
      checkPredictedWords(bunch);
    }
    return bunch;
  }

  private Bunch readSpawn(BitReader in, int slot, long tick) {
    StateLayout layout = readLayout(in, false);
    long guid = requireGuid(in.readVarUnsigned());
    Replica replica = replicas.at(slot);
    if (replica == null
        ? replicas.holds(guid)
        : replica.guid != guid || replica.layout() != layout || replica.history.isTooOld(tick)) {
      throw new StaleBunchException();
    }
    Bunch bunch = new Bunch(replica != null ? replica : new Replica(slot, guid, layout), tick);
    if (in.readBit()) {
      bunch.placement =
          new Bunch.Placement(
              in.readCount(Integer.MAX_VALUE, "a load id"),
              in.readCount((int) Math.min(Integer.MAX_VALUE, guid - 1), "a place in a level"));
    }
    bunch.changes = readFields(in, bunch.replica.actor, tick, bunch);
    bunch.initial = in.readBit() ? readFields(in, bunch.replica.actor, tick, null) : List.of();
    bunch.view = View.ONLOOKER;
    bunch.relations = Relations.NONE;
    bunch.roster = new LongOpenHashSet(0);
    readExtras(in, bunch);
    return bunch;
  }

  private void predict(Bunch bunch, long olderTick, long newerTick, boolean onlyLocation) {
    require(line.draw(bunch.replica.history, olderTick, newerTick, bunch.tick, true));
    int predicted = onlyLocation ? StateLayout.AXES : bunch.row.length - 1;
    for (int column = 0; column < bunch.row.length; column++) {
      bunch.row[column] = column < predicted ? line.predict(column) : line.newest(column);
    }
    bunch.predicted = true;
  }

  private static void checkPredictedWords(Bunch bunch) {
    StateLayout layout = bunch.replica.layout();
    long withheld = bunch.row[bunch.row.length - 1];
    for (int i = 0; i < layout.predictedCount(); i++) {
      int field = layout.predictedField(i);
      if (!layout.isMovement(field)
          && (withheld & (1L << i)) == 0
          && !layout.declared(field).isValidWord(bunch.row[layout.column(field)])) {
        throw new MalformedDataException(
            layout.declared(field).qualifiedName() + " is out of range");
      }
    }
  }

  /** Reads a list of fields. Predicted ones also go into the row of {@code bunch}, if given. */
  private List<Bunch.Change> readFields(
      BitReader in, ObjectReplicator object, long tick, @Nullable Bunch bunch) {
    StateLayout layout = object.layout;
    List<Bunch.Change> changes = new ArrayList<>();
    int field = FieldIndexes.read(in, layout.fieldCount(), FieldIndexes.NONE);
    for (; field != FieldIndexes.NONE; field = FieldIndexes.read(in, layout.fieldCount(), field)) {
      int column = layout.column(field);
      if (bunch != null && bunch.predicted && column >= 0) {
        line.readCorrection(in, layout, field, bunch.row);
      } else if (layout.isMovement(field) || layout.declared(field).isWord()) {
        long[] words = readWords(in, layout, field);
        changes.add(new Bunch.Change(field, words, null, 0));
        if (bunch != null && column >= 0) {
          System.arraycopy(words, 0, bunch.row, column, words.length);
        }
      } else {
        changes.add(readValue(in, object, field, tick));
      }
    }
    return changes;
  }

  private static long[] readWords(BitReader in, StateLayout layout, int field) {
    long[] words = new long[layout.width(field)];
    if (layout.isMovement(field)) {
      Vectors.read(in, words, 0);
    } else {
      words[0] = layout.declared(field).readWord(in);
    }
    return words;
  }

  private Bunch.Change readValue(BitReader in, ObjectReplicator object, int field, long tick) {
    ValueCodec codec = object.layout.declared(field).codec();
    if (!codec.supportsDelta()) {
      return new Bunch.Change(field, null, codec.read(in, world.limits()), 0);
    }
    long age = in.readVarUnsigned();
    if (age < 0 || age >= tick) {
      throw new MalformedDataException("a baseline lies before the first tick");
    }
    long baseline = age == 0 ? 0 : tick - age;
    object.requireRoom(field, baseline);
    Object value =
        in.readBit()
            ? codec.readDelta(in, object.baseOf(field, baseline), world.limits())
            : codec.read(in, world.limits());
    return new Bunch.Change(field, null, value, baseline);
  }

  private void readExtras(BitReader in, Bunch bunch) {
    if (!in.readBit()) {
      return;
    }
    if (in.readBit()) {
      bunch.view = View.read(in);
      bunch.row[bunch.row.length - 1] = bunch.view.withheld();
    }
    if (in.readBit()) {
      bunch.relations = Relations.read(in);
    }
    if (!in.readBit()) {
      return;
    }
    if (in.readBit()) {
      bunch.roster = readRoster(in, bunch.replica.guid);
    }
    bunch.parts = new ArrayList<>();
    long previous = bunch.replica.guid;
    while (in.readBit()) {
      long guid = bunch.replica.guid + in.readVarUnsigned();
      if (guid <= previous) {
        throw new MalformedDataException("components are out of order");
      }
      previous = guid;
      bunch.parts.add(
          in.readBit() ? readDescribedPart(in, bunch, guid) : readKnownPart(in, bunch, guid));
    }
  }

  private static LongOpenHashSet readRoster(BitReader in, long actorGuid) {
    LongOpenHashSet roster = new LongOpenHashSet();
    long guid = actorGuid;
    for (long left = in.readGamma(); left > 0; left--) {
      guid += in.readVarUnsigned();
      roster.add(guid);
    }
    return roster;
  }

  private Bunch.Part readKnownPart(BitReader in, Bunch bunch, long guid) {
    ObjectReplicator known = bunch.replica.components.get(guid);
    if (known == null) {
      throw new StaleBunchException();
    }
    return new Bunch.Part(
        guid, known.layout, null, readFields(in, known, bunch.tick, null), List.of());
  }

  private Bunch.Part readDescribedPart(BitReader in, Bunch bunch, long guid) {
    StateLayout layout = readLayout(in, true);
    ObjectReplicator known = bunch.replica.components.get(guid);
    if (known != null && known.layout != layout) {
      throw new MalformedDataException("a component has changed its class");
    }
    long parentGuid = bunch.replica.guid + in.readVarUnsigned();
    boolean isDefault = in.readBit();
    String name = in.readBit() ? in.readString() : null;
    int ordinal =
        name != null
            ? -1
            : BitReader.atMost(in.readGamma(), Integer.MAX_VALUE, "a component's place") - 1;
    Bunch.Description description =
        new Bunch.Description(parentGuid, isDefault, name, ordinal, in.readBit());
    if (!description.visible()) {
      return new Bunch.Part(guid, layout, description, List.of(), List.of());
    }
    ObjectReplicator object = known != null ? known : new ObjectReplicator(layout);
    return new Bunch.Part(
        guid,
        layout,
        description,
        readFields(in, object, bunch.tick, null),
        readFields(in, object, bunch.tick, null));
  }

  private StateLayout readLayout(BitReader in, boolean component) {
    RepLayout layout =
        world.layouts().byId((int) in.readBits(BitWriter.bitsFor(world.layouts().classCount())));
    if (layout == null || ActorComponent.class.isAssignableFrom(layout.type()) != component) {
      throw new MalformedDataException(
          "a class id names no registered " + (component ? "component" : "actor"));
    }
    return world.stateLayout(layout);
  }

  private static long requireGuid(long guid) {
    if (guid <= 0) {
      throw new MalformedDataException("a guid is not positive");
    }
    return guid;
  }

  private static void require(boolean baselineIsKept) {
    if (!baselineIsKept) {
      throw new StaleBunchException();
    }
  }
}
