package dev.replication.internal.channel;

import dev.replication.NetCounter;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.interest.Interest;
import dev.replication.internal.packet.PacketLink;
import dev.replication.internal.state.SlotSet;
import dev.replication.internal.state.World;
import java.util.Arrays;
import java.util.List;

/** The send stage: fills one connection's budget with its pending bunches and unreliable calls. */
public final class UpdateSender {
  /** About what naming a bunch costs, and its share of the packet's overhead. */
  private static final int BITS_PER_GAP = 4;

  /** An idle client still hears the time this often, so that its clock does not drift. */
  private static final long CLOCK_SYNC_MILLIS = 10_000;

  private static final long CLOCK_RETRY_MILLIS = 1_000;

  private final World world;
  private final BunchCache bunches;
  private final PayloadWriter payloads;
  private final WaitingLine line;
  private final SlotSet behind = new SlotSet();
  private final SlotSet chosenSlots = new SlotSet();
  private final BitWriter callBits = new BitWriter();
  private int[] chosen = new int[256];
  private int[] chosenBunches = new int[256];
  private int chosenCount;
  private long chosenBits;
  private long nowNanos;
  private long timeMillis;
  private long flushNanos;

  /** Makes the stage. */
  public UpdateSender(World world, Interest interest, BunchCache bunches) {
    this.world = world;
    this.bunches = bunches;
    payloads = new PayloadWriter(bunches);
    line = new WaitingLine(interest);
  }

  /** Takes this flush's time, on the transport's clock and since the server started. */
  public void beginFlush(long now, long sinceStartNanos) {
    flushNanos = world.tick() == 1 ? 1 : Math.max(1, now - nowNanos);
    nowNanos = now;
    timeMillis = Math.max(timeMillis, sinceStartNanos / 1_000_000);
  }

  /** Serves one connection, and returns the longest that an actor left out has been waiting. */
  public long send(ChannelTable table, PacketLink link, SentUpdates sent) {
    table.advanceLanes();
    table.outbox().flush();
    bunches.clearIfFull();
    long budgetBits = link.startFlush(nowNanos) * 8L;
    UnreliableCalls calls = table.unreliableCalls();
    markWhatCallsNeed(table);
    long stateBits = Math.max(budgetBits - calls.totalBits(), budgetBits / 2);
    long longestWaitNanos = 0;
    if (!chooseAll(table, stateBits)) {
      longestWaitNanos = WaitingLine.noteWaits(table, nowNanos, flushNanos);
      chooseByPriority(table, stateBits, longestWaitNanos);
    }
    int span = chosenCount == 0 ? 0 : chosen[chosenCount - 1] + 1;
    payloads.begin(
        link,
        sent,
        world.tick(),
        timeMillis,
        (span - chosenCount) * 3 / Math.max(1, 4 * chosenCount));
    writeChosen(table);
    if (calls.count() > 0) {
      writeCalls(
          calls, budgetBits <= 0 ? 0 : Math.max(1, budgetBits - Math.min(chosenBits, stateBits)));
    }
    if (budgetBits > 0 && needsClockSync(table, sent)) {
      payloads.addNothing();
    }
    payloads.end();
    link.endFlush();
    return longestWaitNanos;
  }

  /** Keeps the waits of a connection that is not served in this flush running. */
  public void skip(ChannelTable table) {
    table.outbox().flush();
    WaitingLine.noteWaits(table, nowNanos, flushNanos);
  }

  private void markWhatCallsNeed(ChannelTable table) {
    behind.clear();
    List<ActorChannel> needs = table.unreliableCalls().needs();
    for (int i = 0; i < needs.size(); i++) {
      ActorChannel channel = needs.get(i);
      if (!channel.closed
          && (channel.gate != null
              || bunches.bitLength(bunches.unreliable(channel, table.audience())) > 0)) {
        behind.add(channel.slot);
        table.audience().pending().add(channel.slot);
      }
    }
  }

  /** Chooses everything that is pending, and returns false as soon as that would not fit. */
  private boolean chooseAll(ChannelTable table, long budgetBits) {
    chosenCount = 0;
    chosenBits = 0;
    SlotSet pending = table.audience().pending();
    for (int slot = pending.next(0); slot >= 0; slot = pending.next(slot + 1)) {
      if (chosenBits >= budgetBits) {
        return false;
      }
      choose(table, slot);
    }
    return true;
  }

  private void chooseByPriority(ChannelTable table, long budgetBits, long longestWaitNanos) {
    chosenCount = 0;
    chosenBits = 0;
    chosenSlots.clear();
    if (budgetBits > 0) {
      line.fill(table, behind, nowNanos, world.tick(), longestWaitNanos);
      while (chosenBits < budgetBits && !line.isEmpty()) {
        choose(table, line.takeFirst());
      }
    }
    for (int i = 0; i < chosenCount; i++) {
      chosenSlots.add(chosen[i]);
    }
    // Again, in the order of slots that payloads need.
    chosenCount = 0;
    chosenBits = 0;
    for (int slot = chosenSlots.next(0); slot >= 0; slot = chosenSlots.next(slot + 1)) {
      choose(table, slot);
    }
    world
        .counters()
        .add(NetCounter.UPDATES_DEFERRED, table.audience().pending().size() - chosenCount);
  }

  private void choose(ChannelTable table, int slot) {
    ActorChannel channel = table.channel(slot);
    int bunch = channel.gate == null ? bunches.unreliable(channel, table.audience()) : -1;
    int bits = bunch < 0 ? 0 : bunches.bitLength(bunch);
    if (bits == 0 || bits > ChannelTable.MAX_UNRELIABLE_BITS) {
      channel.waitingSinceNanos = ActorChannel.NOT_WAITING;
      table.audience().pending().remove(slot);
      if (bits > 0) {
        table.queueForBulk(channel);
        chosenBits += ChannelTable.MAX_UNRELIABLE_BITS;
      } else if (channel.gate == null) {
        // What was sent since the acknowledged state only repeated it, so it may stay lost.
        channel.lastSentTick = Math.min(channel.lastSentTick, channel.ackedTick);
      }
      return;
    }
    if (chosenCount == chosen.length) {
      chosen = Arrays.copyOf(chosen, chosenCount * 2);
      chosenBunches = Arrays.copyOf(chosenBunches, chosenCount * 2);
    }
    chosen[chosenCount] = slot;
    chosenBunches[chosenCount++] = bunch;
    chosenBits += bits + BITS_PER_GAP;
  }

  private void writeChosen(ChannelTable table) {
    SlotSet pending = table.audience().pending();
    for (int i = 0; i < chosenCount; i++) {
      ActorChannel channel = table.channel(chosen[i]);
      payloads.add(channel, chosenBunches[i]);
      channel.waitingSinceNanos = ActorChannel.NOT_WAITING;
      pending.remove(channel.slot);
    }
  }

  private void writeCalls(UnreliableCalls calls, long budgetBits) {
    long left = budgetBits;
    for (int call = 0; call < calls.count(); call++) {
      callBits.reset();
      if (left > 0 && calls.write(call, callBits, behind)) {
        payloads.addCall(callBits);
        left -= callBits.bitLength();
      } else {
        world.counters().increment(NetCounter.UNRELIABLE_RPCS_DROPPED);
      }
    }
    calls.clear();
  }

  private boolean needsClockSync(ChannelTable table, SentUpdates sent) {
    return timeMillis - sent.reference.timeMillis > CLOCK_SYNC_MILLIS
        && timeMillis - sent.lastSentMillis > CLOCK_RETRY_MILLIS
        && table.openCount() > 0;
  }
}
