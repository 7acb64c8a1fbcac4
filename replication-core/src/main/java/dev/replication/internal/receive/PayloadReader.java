package dev.replication.internal.receive;

import dev.replication.NetCounter;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.wire.Bunch;
import dev.replication.internal.wire.BunchHeads;
import dev.replication.internal.wire.BunchKind;
import dev.replication.internal.wire.PayloadClock;
import dev.replication.internal.wire.StaleBunchException;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.World;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads a server's payloads, and applies each whole or not at all. */
public final class PayloadReader {
  /** Decodes calls, whose bits this stage does not understand. */
  @FunctionalInterface
  public interface CallDecoder {
    /** Reads a call's own bits, and returns what runs it on the actor in its slot. */
    Consumer<ActorState> read(BitReader in);
  }

  private record Call(long tick, int slot, IntArrayList neededSlots, Consumer<ActorState> run) {}

  private final World world;
  private final ReplicaTable replicas;
  private final CallDecoder decoder;
  private final PayloadClock clock = new PayloadClock();
  private final PayloadClock.Stamp stamp = new PayloadClock.Stamp();
  private final BunchHeads heads = new BunchHeads();
  private final IntArrayList slots = new IntArrayList();
  private final List<Bunch> bunches = new ArrayList<>();
  private final List<Call> calls = new ArrayList<>();

  /** Makes the reader of a client. */
  public PayloadReader(World world, ReplicaTable replicas, CallDecoder decoder) {
    this.world = world;
    this.replicas = replicas;
    this.decoder = decoder;
  }

  /** Returns the server's tick in the payload last read. */
  public long tick() {
    return stamp.tick;
  }

  /** Returns the server's time in the payload last read. */
  public long timeNanos() {
    return stamp.micros * 1_000;
  }

  /** Reads a payload, and returns whether it was kept. No callback runs yet. */
  public boolean read(long packetNumber, BitReader in) {
    slots.clear();
    bunches.clear();
    try {
      heads.startReading(in, clock.read(in, packetNumber, stamp));
      for (BunchKind kind = heads.read(in); kind != null; kind = heads.read(in)) {
        slots.add(heads.slot());
        bunches.add(replicas.read(in, kind, heads.slot(), stamp.tick, stamp.micros, heads.age()));
      }
    } catch (StaleBunchException stale) {
      world.counters().increment(NetCounter.STALE_PACKETS);
      return false;
    }
    while (in.readBit()) {
      calls.add(readCall(in));
    }
    for (int i = 0; i < bunches.size(); i++) {
      replicas.commit(slots.getInt(i), bunches.get(i));
    }
    bunches.clear();
    clock.keep(stamp);
    replicas.timeIsAtLeast(stamp.micros);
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

  private Call readCall(BitReader in) {
    int slot = in.readCount(Integer.MAX_VALUE, "a slot");
    IntArrayList needed = new IntArrayList();
    if (in.readBit()) {
      needed.add(slot);
    }
    while (in.readBit()) {
      needed.add(in.readCount(Integer.MAX_VALUE, "a slot"));
    }
    return new Call(stamp.tick, slot, needed, decoder.read(in));
  }
}
