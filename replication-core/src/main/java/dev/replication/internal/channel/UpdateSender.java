package dev.replication.internal.channel;

import dev.replication.NetCounter;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.interest.Interest;
import dev.replication.internal.state.SlotSet;
import dev.replication.internal.state.World;
import java.util.List;

/** The send stage: fills one connection's budget with its pending bunches and unreliable calls. */
public final class UpdateSender {
  /** An idle client still hears the time this often, so that its clock does not drift. */
  private static final long CLOCK_SYNC_MILLIS = 10_000;

  private static final long CLOCK_RETRY_MILLIS = 1_000;

  private final World world;
  private final BunchCache bunches;
  private final PayloadWriter payloads;
  private final WaitingLine line;
  private final SlotSet behind = new SlotSet();
  private final Selection chosen;
  private final BitWriter callBits = new BitWriter();
  private long nowNanos;
  private long timeMillis;
  private long flushNanos;

  /** Makes the stage. */
  public UpdateSender(World world, Interest interest, BunchCache bunches) {
    this.world = world;
    this.bunches = bunches;
    line = new WaitingLine(interest);
    chosen = new Selection(world, bunches);
    payloads = new PayloadWriter(bunches, chosen);
  }

  /** Takes this flush's time, on the transport's clock and since the server started. */
  public void beginFlush(long now, long sinceStartNanos) {
    flushNanos = world.tick() == 1 ? 1 : Math.max(1, now - nowNanos);
    nowNanos = now;
    timeMillis = Math.max(timeMillis, sinceStartNanos / 1_000_000);
  }

  /** Serves one connection, and returns the longest that an actor left out has been waiting. */
  public long send(ChannelTable table) {
    takeMoves(table);
    table.reliable().advanceLanes();
    table.outbox().flush();
    bunches.clearIfFull();
    long budgetBits = table.link.startFlush(nowNanos) * 8L;
    UnreliableCalls calls = table.unreliableCalls();
    markWhatCallsNeed(table);
    long stateBits = Math.max(budgetBits - calls.totalBits(), budgetBits / 2);
    long longestWaitNanos = 0;
    if (!chosen.takeAll(table, stateBits)) {
      table.convoy.letOffAll();
      longestWaitNanos = WaitingLine.noteWaits(table, nowNanos, flushNanos);
      chooseByPriority(table, stateBits, longestWaitNanos);
    }
    payloads.addChosen(table, world.tick(), timeMillis);
    chosen.markSent(table);
    if (calls.count() > 0) {
      writeCalls(
          table, budgetBits <= 0 ? 0 : Math.max(1, budgetBits - Math.min(chosen.bits, stateBits)));
    }
    if (budgetBits > 0 && needsClockSync(table)) {
      payloads.begin(table);
    }
    payloads.end(table);
    table.link.endFlush();
    return longestWaitNanos;
  }

  /** Keeps the waits of a connection that is not served in this flush running. */
  public void skip(ChannelTable table) {
    table.convoy.letOffAll();
    takeMoves(table);
    table.outbox().flush();
    WaitingLine.noteWaits(table, nowNanos, flushNanos);
  }

  private void takeMoves(ChannelTable table) {
    Convoy convoy = table.convoy;
    if (!bunches.allowsSteady(convoy.olderTick)) {
      convoy.letOffAll();
    }
    convoy.sortOut(
        table.audience().pending().words(convoy.wordCount()),
        table.audience().moving().words(convoy.wordCount()));
  }

  private void markWhatCallsNeed(ChannelTable table) {
    behind.clear();
    if (table.unreliableCalls().count() == 0) {
      return;
    }
    List<ActorChannel> needs = table.unreliableCalls().needs();
    for (int i = 0; i < needs.size(); i++) {
      ActorChannel channel = needs.get(i);
      if (!channel.closed
          && (channel.gate != null
              || bunches.bitLength(bunches.unreliable(table, channel.slot)) > 0)) {
        behind.add(channel.slot);
        table.audience().pending().add(channel.slot);
      }
    }
  }

  private void chooseByPriority(ChannelTable table, long budgetBits, long longestWaitNanos) {
    if (budgetBits > 0) {
      line.fill(table, behind, nowNanos, world.tick(), longestWaitNanos);
      chosen.takeFrom(line, table, budgetBits);
    } else {
      chosen.takeNothing();
    }
    world
        .counters()
        .add(NetCounter.UPDATES_DEFERRED, table.audience().pending().size() - chosen.singleCount);
  }

  private void writeCalls(ChannelTable table, long budgetBits) {
    UnreliableCalls calls = table.unreliableCalls();
    long left = budgetBits;
    for (int call = 0; call < calls.count(); call++) {
      callBits.reset();
      if (left > 0 && calls.write(call, callBits, behind)) {
        payloads.addCall(table, callBits);
        left -= callBits.bitLength();
      } else {
        world.counters().increment(NetCounter.UNRELIABLE_RPCS_DROPPED);
      }
    }
    calls.clear();
  }

  private boolean needsClockSync(ChannelTable table) {
    return timeMillis - table.sent.referenceMillis > CLOCK_SYNC_MILLIS
        && timeMillis - table.sent.lastSentMillis > CLOCK_RETRY_MILLIS
        && table.openCount() > 0;
  }
}
