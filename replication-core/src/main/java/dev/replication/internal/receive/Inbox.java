package dev.replication.internal.receive;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.packet.Lane;
import dev.replication.internal.wire.CloseReason;
import dev.replication.internal.wire.Op;
import dev.replication.internal.world.ActorState;
import java.util.ArrayDeque;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A client's end of the reliable lanes. Bulk bunches apply at once; the rest runs in order. */
public final class Inbox {
  private final Mirrors mirrors;
  private final ReplicaTable replicas;

  private final PayloadReader.CallDecoder decoder;
  private final Consumer<BitReader> controls;
  private final Consumer<BitReader> answers;
  private final ArrayDeque<byte[]> waiting = new ArrayDeque<>();
  private @Nullable BitReader current;
  private long waitingBytes;
  private final long[] bulkCounts = new long[Lane.BULK.size()];
  private int awaitedLane;
  private long awaitedCount;
  private long tick;

  /** Makes the inbox of a client; the last two each read and act on one operation. */
  public Inbox(
      Mirrors mirrors,
      ReplicaTable replicas,
      PayloadReader.CallDecoder decoder,
      Consumer<BitReader> controls,
      Consumer<BitReader> answers) {
    this.mirrors = mirrors;
    this.replicas = replicas;
    this.decoder = decoder;
    this.controls = controls;
    this.answers = answers;
  }

  /** Takes a message. No callback runs yet. */
  public void add(Lane lane, byte[] message) {
    if (lane == Lane.ORDERED) {
      waiting.add(message);
      waitingBytes += heapBytes(message);
      return;
    }
    if (message.length > 0) {
      BitReader in = new BitReader(message);
      long bunchTick = in.readVarUnsigned();
      int slot = in.readCount(Integer.MAX_VALUE, "a slot");
      replicas.commitReliable(in, in.readBit(), slot, bunchTick);
    }
    bulkCounts[lane.ordinal()]++;
  }

  /** Returns the memory taken by messages that wait for their turn. */
  public long waitingBytes() {
    return waitingBytes;
  }

  /** Runs the ordered lane as far as it can go, for as long as {@code stopped} is false. */
  public void run(BooleanSupplier stopped) {
    while (bulkCounts[awaitedLane] >= awaitedCount && !stopped.getAsBoolean()) {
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
      case AWAIT_BULK -> {
        awaitedLane = (int) in.readBits(Lane.BULK_BITS);
        awaitedCount = in.readVarUnsigned();
      }
      case CONTROL -> controls.accept(in);
      case ANSWER -> answers.accept(in);
      case CLOSE -> {
        int slot = readTickAndSlot(in);
        replicas.close(slot, tick, CloseReason.read(in));
      }
      case STATE -> {
        int slot = readTickAndSlot(in);
        boolean isSpawn = in.readBit();
        int end = in.readCount(in.remainingBits(), "a bunch's length") + in.bitPosition();
        replicas.commitReliable(in, isSpawn, slot, tick);
        in.skipBits(end - in.bitPosition());
      }
      case END_COMPONENT ->
          replicas.endComponent(in.readCount(Integer.MAX_VALUE, "a slot"), in.readVarUnsigned());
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

  private static long heapBytes(byte[] message) {
    return message.length + 24L;
  }
}
