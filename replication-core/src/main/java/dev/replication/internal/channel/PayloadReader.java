package dev.replication.internal.channel;

import dev.replication.NetCounter;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.StateHistory;
import dev.replication.internal.state.World;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads what {@link PayloadWriter} wrote, and applies a payload whole or not at all. */
public final class PayloadReader {
  /** Decodes calls, whose bits this stage does not understand. */
  @FunctionalInterface
  public interface CallDecoder {
    /** Reads a call's own bits, and returns what runs it on the actor in its slot. */
    Consumer<ActorState> read(BitReader in);
  }

  private record Call(long tick, int slot, IntArrayList neededSlots, Consumer<ActorState> run) {}

  private static final int WINDOW = PayloadWriter.REFERENCE_WINDOW;
  private static final int LISTS = PayloadWriter.LIST_WINDOW;
  private static final long MAX_TICK_OR_MILLIS = 1L << 42;

  private final World world;
  private final ReplicaTable replicas;
  private final BunchReader reader;
  private final CallDecoder decoder;
  private final long[] numbers = new long[WINDOW];
  private final long[] ticks = new long[WINDOW];
  private final long[] times = new long[WINDOW];
  private final long[] listNumbers = new long[LISTS];
  private final SlotList[] lists = new SlotList[LISTS];
  private @Nullable SlotList followed;
  private final List<Bunch> bunches = new ArrayList<>();
  private final List<Call> calls = new ArrayList<>();
  private long tick;
  private long timeMillis;

  /** Makes the reader of a client. */
  public PayloadReader(World world, ReplicaTable replicas, CallDecoder decoder) {
    this.world = world;
    this.replicas = replicas;
    this.decoder = decoder;
    reader = new BunchReader(world, replicas);
    Arrays.setAll(lists, place -> new SlotList());
  }

  /** Returns the server's tick in the payload last read. */
  public long tick() {
    return tick;
  }

  /** Returns the server's time in the payload last read. */
  public long timeMillis() {
    return timeMillis;
  }

  /** Reads a payload, and returns whether it was kept. No callback runs yet. */
  public boolean read(long packetNumber, BitReader in) {
    bunches.clear();
    try {
      readBunches(in, readHeader(packetNumber, in));
    } catch (StaleBunchException stale) {
      world.counters().increment(NetCounter.STALE_PACKETS);
      return false;
    }
    while (in.readBit()) {
      calls.add(readCall(in));
    }
    bunches.forEach(replicas::commit);
    rememberSlots(packetNumber);
    int place = (int) (packetNumber % WINDOW);
    if (packetNumber >= numbers[place]) {
      numbers[place] = packetNumber;
      ticks[place] = tick;
      times[place] = timeMillis;
    }
    return true;
  }

  /** Runs the unreliable calls read so far whose state has arrived, and drops the rest. */
  public void runCalls() {
    for (Call call : calls) {
      ActorState actor =
          replicas.wasClosedSince(call.slot(), call.tick()) ? null : replicas.actorAt(call.slot());
      if (actor != null
          && call.neededSlots()
              .intStream()
              .allMatch(slot -> replicas.hasStateOf(slot, call.tick()))) {
        call.run().accept(actor);
      } else {
        world.counters().increment(NetCounter.UNRELIABLE_RPCS_DROPPED);
      }
    }
    calls.clear();
  }

  private void rememberSlots(long packetNumber) {
    int place = (int) (packetNumber % LISTS);
    if (packetNumber >= listNumbers[place]) {
      listNumbers[place] = packetNumber;
      lists[place].clear();
      for (Bunch bunch : bunches) {
        lists[place].add(bunch.replica.slot);
      }
    }
  }

  private SlotList slotsOf(long packetNumber) {
    int place = (int) (packetNumber % LISTS);
    if (listNumbers[place] != packetNumber) {
      throw new StaleBunchException();
    }
    lists[place].rewind();
    return lists[place];
  }

  /** Returns the tick of the reference, or 0 if there is none. */
  private long readHeader(long packetNumber, BitReader in) {
    long referenceTick = 0;
    followed = null;
    if (in.readBit()) {
      long reference = packetNumber - 1 - in.readGamma();
      int place = (int) Math.floorMod(reference, (long) WINDOW);
      if (numbers[place] != reference || ticks[place] == 0) {
        throw new StaleBunchException();
      }
      referenceTick = ticks[place];
      tick = referenceTick + in.readGamma();
      timeMillis = times[place] + in.readExpGolomb(PayloadWriter.MILLIS_ORDER);
      followed = in.readBit() ? slotsOf(reference) : null;
    } else {
      tick = in.readVarUnsigned();
      timeMillis = in.readVarUnsigned();
    }
    if (tick <= 0
        || tick > MAX_TICK_OR_MILLIS
        || timeMillis < 0
        || timeMillis > MAX_TICK_OR_MILLIS) {
      throw new MalformedDataException("a payload's tick or time is impossible");
    }
    return referenceTick;
  }

  private void readBunches(BitReader in, long referenceTick) {
    int gapOrder = (int) in.readBits(PayloadWriter.ORDER_BITS);
    long newerTick = referenceTick;
    long olderTick = referenceTick - 1;
    int slot = -1;
    while (true) {
      int expected = followed == null ? SlotList.NONE : followed.after(slot);
      BunchKind kind = expected == SlotList.NONE ? BunchKind.JUMP : BunchKind.read(in);
      if (kind == BunchKind.JUMP) {
        slot =
            BitReader.atMost(slot + 1L + in.readExpGolomb(gapOrder), Integer.MAX_VALUE, "a slot");
        kind = BunchKind.read(in);
      } else {
        slot = expected;
      }
      if (kind == BunchKind.END) {
        return;
      }
      if (kind == BunchKind.BASELINES) {
        newerTick =
            tick
                - 1
                - BitReader.atMost(in.readGamma(), StateHistory.WINDOW_TICKS, "a baseline's age");
        olderTick =
            newerTick
                - BitReader.atMost(in.readGamma(), StateHistory.WINDOW_TICKS, "a baseline's age");
        kind = BunchKind.read(in);
      }
      bunches.add(reader.read(in, kind, slot, tick, olderTick, newerTick));
    }
  }

  private Call readCall(BitReader in) {
    int slot = in.readCount(Integer.MAX_VALUE, "a slot");
    IntArrayList needed = new IntArrayList();
    if (in.readBit()) {
      needed.add(slot);
    }
    while (in.readBit()) {
      needed.add(in.readCount(Integer.MAX_VALUE, "a slot"));
    }
    return new Call(tick, slot, needed, decoder.read(in));
  }
}
