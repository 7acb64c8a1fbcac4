package dev.replication.internal.wire;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.RepField;
import dev.replication.internal.layout.value.ValueCodec;
import dev.replication.internal.snapshot.FrameLog;
import dev.replication.internal.snapshot.Motion;
import dev.replication.internal.world.Relations;
import dev.replication.internal.world.StateLayout;
import dev.replication.internal.world.World;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes what {@link BunchWriter} wrote, and changes nothing. */
public final class BunchReader {
  private static final int AXES = StateLayout.AXES;
  private static final int UNPREDICTED = Changelist.UNPREDICTED;

  private final World world;
  private final long[] newState = new long[StateLayout.RATE_COLUMN + AXES];

  // The bunch that is being read. Its baseline is 0 unless it is predicted.
  private long tick;
  private long baseline;

  /** Makes the reader of a client. */
  public BunchReader(World world) {
    this.world = world;
  }

  /**
   * Reads a bunch whose head has been read.
   *
   * @param known the actor in its slot, if there is one
   * @param age for a predicted bunch, how many ticks older its baseline is
   * @throws StaleBunchException if it builds on something that is gone
   */
  public Bunch read(
      BitReader in, BunchKind kind, @Nullable ActorHistory known, long at, long micros, long age) {
    tick = at;
    baseline = 0;
    if (known != null && known.isTooOld(tick)) {
      throw new StaleBunchException();
    }
    if (kind == BunchKind.SPAWN) {
      return readSpawn(in, known, micros);
    }
    if (known == null || known.stateAt(tick) < 0) {
      throw new StaleBunchException();
    }
    Bunch bunch = new Bunch(known, tick, micros);
    if (kind == BunchKind.WHOLE) {
      readChanges(in, bunch);
      return bunch;
    }
    if (age <= 0 || age >= tick || age > FrameLog.WINDOW_TICKS) {
      throw new MalformedDataException("a baseline's age is impossible");
    }
    baseline = tick - age;
    int base = known.stateAt(baseline);
    if (base < 0 || known.isTooOld(baseline) || known.states[base] != baseline) {
      throw new StaleBunchException();
    }
    bunch.baselineMicros = known.states[base + ObjectHistory.MICROS];
    if (in.readBit()) {
      readChanges(in, bunch);
    } else {
      bunch.changes.add(new Bunch.Change(StateLayout.LOCATION, new long[AXES], null, 0));
    }
    addPredictedMovement(bunch, known.states, base + ObjectHistory.COLUMNS);
    return bunch;
  }

  private Bunch readSpawn(BitReader in, @Nullable ActorHistory known, long micros) {
    StateLayout layout = readLayout(in, false);
    long guid = in.readVarUnsigned();
    if (guid <= 0) {
      throw new MalformedDataException("a guid is not positive");
    }
    if (known != null && (known.guid() != guid || known.layout() != layout)) {
      throw new StaleBunchException();
    }
    Bunch bunch = new Bunch(known != null ? known : new ActorHistory(layout, guid), tick, micros);
    if (in.readBit()) {
      bunch.placement =
          new Bunch.Placement(
              in.readCount(Integer.MAX_VALUE, "a load id"),
              in.readCount((int) Math.min(Integer.MAX_VALUE, guid - 1), "a place in a level"));
    }
    bunch.rate = new long[AXES];
    bunch.view = View.ONLOOKER;
    bunch.relations = Relations.NONE;
    bunch.roster = new LongOpenHashSet(0);
    readChanges(in, bunch);
    if (in.readBit()) {
      bunch.initial = new ArrayList<>();
      readMovement(in, bunch.initial);
      readFields(in, bunch.actor, false, bunch.initial);
    }
    return bunch;
  }

  private void readChanges(BitReader in, Bunch bunch) {
    readMovement(in, bunch.changes);
    if (!in.readBit()) {
      return;
    }
    if (in.readBit()) {
      readFields(in, bunch.actor, baseline > 0, bunch.changes);
    }
    for (Extra extra = Extra.read(in); extra != null; extra = Extra.read(in)) {
      switch (extra) {
        case RATE -> bunch.rate = Residuals.readRate(in);
        case VIEW -> bunch.view = View.read(in);
        case RELATIONS -> bunch.relations = Relations.read(in);
        case ROSTER -> bunch.roster = readRoster(in, bunch.actor.guid());
        case LEAVING -> {
          bunch.leaving = bunch.leaving.isEmpty() ? new LongArrayList() : bunch.leaving;
          bunch.leaving.add(bunch.actor.guid() + 1 + in.readGamma());
        }
        case DESCRIPTION -> bunch.parts.add(readDescription(in, bunch.actor));
      }
    }
    for (int number = -1; in.readBit(); ) {
      number = BitReader.atMost(number + 1L + in.readGamma(), Integer.MAX_VALUE, "a component");
      ObjectHistory component = bunch.actor.component(number);
      if (component == null) {
        throw new StaleBunchException();
      }
      List<Bunch.Change> changes = new ArrayList<>(2);
      readFields(in, component, baseline > 0, changes);
      bunch.parts.add(new Bunch.Part(component, null, changes, List.of()));
    }
  }

  private static void readMovement(BitReader in, List<Bunch.Change> into) {
    long fields = in.readBit() ? in.readBits(3) : BunchWriter.ALL_MOVEMENT;
    for (long left = fields; left != 0; left &= left - 1) {
      into.add(
          new Bunch.Change(Long.numberOfTrailingZeros(left), Residuals.readVector(in), null, 0));
    }
  }

  /** Turns errors into values. The location is last, as it needs the new velocity and rate. */
  private void addPredictedMovement(Bunch bunch, long[] states, int base) {
    long micros = bunch.timeMicros - bunch.baselineMicros;
    if (micros < 0 || micros > Motion.MAX_MICROS) {
      throw new MalformedDataException("a baseline's time is impossible");
    }
    System.arraycopy(states, base, newState, 0, newState.length);
    if (bunch.rate != null) {
      System.arraycopy(bunch.rate, 0, newState, StateLayout.RATE_COLUMN, AXES);
    }
    for (int i = Math.min(AXES, bunch.changes.size()) - 1; i >= 0; i--) {
      int field = bunch.changes.get(i).field();
      long[] words = bunch.changes.get(i).words();
      for (int axis = 0; words != null && field <= StateLayout.VELOCITY && axis < AXES; axis++) {
        words[axis] += states[base + field * AXES + axis];
        if (field == StateLayout.LOCATION) {
          double scale = world.precision().velocityScale();
          words[axis] +=
              Motion.travel(states, base, newState, 0, axis, tick - baseline, micros, scale);
        }
        newState[field * AXES + axis] = words[axis];
      }
    }
  }

  private void readFields(
      BitReader in, ObjectHistory object, boolean predicted, List<Bunch.Change> into) {
    StateLayout layout = object.layout();
    int base = predicted ? object.stateAt(baseline) : UNPREDICTED;
    if (predicted && base < 0) {
      throw new StaleBunchException();
    }
    int count = layout.fieldCount() - layout.firstDeclaredField();
    int index = FieldIndexes.read(in, count, FieldIndexes.NONE);
    for (; index != FieldIndexes.NONE; index = FieldIndexes.read(in, count, index)) {
      int field = layout.firstDeclaredField() + index;
      RepField declared = layout.declared(field);
      if (predicted && layout.column(field) >= 0) {
        long word = object.states[base + ObjectHistory.COLUMNS + layout.column(field)];
        word += Residuals.readNumber(in);
        if (!declared.isValidWord(word)) {
          throw new MalformedDataException(declared.qualifiedName() + " is out of range");
        }
        into.add(new Bunch.Change(field, new long[] {word}, null, 0));
      } else if (declared.isWord()) {
        into.add(new Bunch.Change(field, new long[] {declared.readWord(in)}, null, 0));
      } else {
        into.add(readValue(in, object, field, predicted));
      }
    }
  }

  private Bunch.Change readValue(BitReader in, ObjectHistory object, int field, boolean predicted) {
    ValueCodec codec = object.layout().declared(field).codec();
    if (!codec.supportsDelta()) {
      return new Bunch.Change(field, null, codec.read(in, world.limits()), 0);
    }
    long age = predicted ? tick - baseline : in.readVarUnsigned();
    if (age < 0 || age >= tick) {
      throw new MalformedDataException("a baseline lies before the first tick");
    }
    long base = age == 0 ? 0 : tick - age;
    Object value =
        in.readBit()
            ? codec.readDelta(in, object.valueAt(field, base), world.limits())
            : codec.read(in, world.limits());
    return new Bunch.Change(field, null, value, base);
  }

  private static LongOpenHashSet readRoster(BitReader in, long actorGuid) {
    LongOpenHashSet roster = new LongOpenHashSet(2);
    long guid = actorGuid;
    for (long left = in.readGamma(); left > 0; left--) {
      guid += 1 + in.readGamma();
      roster.add(guid);
    }
    return roster;
  }

  private Bunch.Part readDescription(BitReader in, ActorHistory actor) {
    int number = BitReader.atMost(in.readGamma(), Integer.MAX_VALUE, "a component");
    long guid = actor.guid() + 1 + in.readGamma();
    StateLayout layout = readLayout(in, true);
    ObjectHistory component = actor.component(number);
    if (component == null) {
      component = new ObjectHistory(layout, guid, number);
    }
    if (guid <= 0 || component.guid() != guid || component.layout() != layout) {
      throw new MalformedDataException("a component has changed its guid or class");
    }
    long parentGuid = actor.guid() + in.readGamma();
    boolean isDefault = in.readBit();
    String name = in.readBit() ? in.readString() : null;
    int ordinal =
        name != null
            ? -1
            : BitReader.atMost(in.readGamma(), Integer.MAX_VALUE, "a component's place") - 1;
    Bunch.Description description =
        new Bunch.Description(parentGuid, isDefault, name, ordinal, in.readBit());
    Bunch.Part part = new Bunch.Part(component, description, new ArrayList<>(), new ArrayList<>());
    if (description.visible()) {
      readFields(in, component, false, part.changes());
      if (in.readBit()) {
        readFields(in, component, false, part.initial());
      }
    }
    return part;
  }

  private StateLayout readLayout(BitReader in, boolean component) {
    int id = (int) in.readBits(BitWriter.bitsFor(world.sentClassCount()));
    if (id >= world.sentClassCount() || world.sentLayout(id).isComponent() != component) {
      throw new MalformedDataException(
          "a class id names no registered " + (component ? "component" : "actor"));
    }
    return world.sentLayout(id);
  }
}
