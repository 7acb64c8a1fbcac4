package dev.replication.internal.channel;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.packet.Lane;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.World;
import java.util.ArrayDeque;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A client's end of the two reliable lanes. Bulk bunches apply at once; the rest runs in order. */
public final class Inbox {
  private final Mirrors mirrors;
  private final ReplicaTable replicas;
  private final BunchReader reader;
  private final PayloadReader.CallDecoder decoder;
  private final Consumer<BitReader> controls;
  private final ArrayDeque<byte[]> waiting = new ArrayDeque<>();
  private @Nullable BitReader current;
  private long waitingBytes;
  private long bulkCount;
  private long awaitedBulkCount;
  private long tick;

  /** Makes the inbox of a client; {@code controls} reads and acts on one control message. */
  public Inbox(
      World world,
      Mirrors mirrors,
      ReplicaTable replicas,
      PayloadReader.CallDecoder decoder,
      Consumer<BitReader> controls) {
    this.mirrors = mirrors;
    this.replicas = replicas;
    this.decoder = decoder;
    this.controls = controls;
    reader = new BunchReader(world, replicas);
  }

  /** Takes a message. No callback runs yet. */
  public void add(Lane lane, byte[] message) {
    if (lane == Lane.ORDERED) {
      waiting.add(message);
      waitingBytes += heapBytes(message);
      return;
    }
    BitReader in = new BitReader(message);
    long bunchTick = in.readVarUnsigned();
    applyState(in, in.readCount(Integer.MAX_VALUE, "a slot"), bunchTick);
    bulkCount++;
  }

  /** Returns the memory taken by messages that wait for their turn. */
  public long waitingBytes() {
    return waitingBytes;
  }

  /** Runs the ordered lane as far as it can go, for as long as {@code stopped} is false. */
  public void run(BooleanSupplier stopped) {
    while (bulkCount >= awaitedBulkCount && !stopped.getAsBoolean()) {
      if (current == null) {
        byte[] message = waiting.poll();
        if (message == null) {
          break;
        }
        waitingBytes -= heapBytes(message);
        current = new BitReader(message);
      }
      runNext(current);
    }
    mirrors.settle();
  }

  private void runNext(BitReader in) {
    Op op = Op.read(in);
    if (op == Op.CLOSE) {
      mirrors.settleBeforeClose();
    } else if (op != Op.STATE && op != Op.END) {
      mirrors.settle();
    }
    switch (op) {
      case END -> current = null;
      case AWAIT_BULK -> awaitedBulkCount = in.readVarUnsigned();
      case CONTROL -> controls.accept(in);
      case CLOSE -> {
        int slot = readTickAndSlot(in);
        replicas.close(slot, tick, CloseReason.read(in));
      }
      case STATE -> {
        int slot = readTickAndSlot(in);
        int end = in.readCount(in.remainingBits(), "a bunch's length") + in.bitPosition();
        applyState(in, slot, tick);
        in.skipBits(end - in.bitPosition());
      }
      case CALL -> {
        ActorState actor = replicas.actorAt(in.readCount(Integer.MAX_VALUE, "a slot"));
        Consumer<ActorState> call = decoder.read(in);
        if (actor != null) {
          call.accept(actor);
        }
      }
    }
  }

  private int readTickAndSlot(BitReader in) {
    tick += in.readGamma();
    return in.readCount(Integer.MAX_VALUE, "a slot");
  }

  private void applyState(BitReader in, int slot, long bunchTick) {
    if (bunchTick <= 0) {
      throw new MalformedDataException("a bunch's tick is impossible");
    }
    if (replicas.wasClosedSince(slot, bunchTick) || replicas.hasStateOf(slot, bunchTick)) {
      return;
    }
    try {
      replicas.commit(reader.read(in, BunchKind.read(in), slot, bunchTick, 0, 0));
    } catch (StaleBunchException stale) {
      throw new MalformedDataException("a reliable bunch builds on a state that this client lacks");
    }
  }

  private static long heapBytes(byte[] message) {
    return message.length + 24L;
  }
}
