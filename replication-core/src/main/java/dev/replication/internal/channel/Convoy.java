package dev.replication.internal.channel;

import dev.replication.internal.state.SlotSet;
import java.util.Objects;

/**
 * The channels of one connection that went into each of its recent packets. They share their ticks,
 * which are kept here once, so that sending and acknowledging them takes a few operations for each
 * 64 and no visit to any. A member's own fields are stale until it is {@linkplain #refresh
 * refreshed}.
 *
 * <p>A channel is <em>in step</em> while its two baselines are the connection's two newest. It is
 * also <em>steady</em> while its actor has only followed one line since the older of them: its
 * bunch is then a single one, and it goes out in every flush.
 */
final class Convoy {
  private final ChannelTable table;
  private final SlotSet inStep = new SlotSet();
  final SlotSet steady = new SlotSet();
  long newerTick;
  long olderTick;
  long sentTick;

  Convoy(ChannelTable table) {
    this.table = table;
  }

  /** Writes the shared ticks into a channel, if it is a member. */
  void refresh(ActorChannel channel, int slot) {
    if (inStep.contains(slot)) {
      channel.ackedTick = newerTick;
      channel.olderAckedTick = olderTick;
      if (steady.contains(slot)) {
        channel.lastSentTick = sentTick;
      }
    }
  }

  /** Lets a channel keep its own ticks from now on. */
  void remove(ActorChannel channel) {
    refresh(channel, channel.slot);
    inStep.remove(channel.slot);
    steady.remove(channel.slot);
  }

  /** Makes a packet's states the baselines of its channels. */
  void acknowledge(long tick, SlotList slots) {
    if (tick > newerTick) {
      removeAllBut(slots);
      olderTick = newerTick;
      newerTick = tick;
    }
    for (int i = 0; i < slots.wordCount(); i++) {
      int index = slots.index(i);
      for (long others = slots.word(i) & ~inStep.word(index); others != 0; others &= others - 1) {
        ActorChannel channel = table.find(SlotSet.first(index, others));
        if (channel != null && channel.mayHaveSent(tick)) {
          channel.acknowledge(tick);
          inStep.set(channel.slot, mayJoin(channel));
        }
      }
    }
  }

  /** Notes that a steady actor's bunch has gone out. */
  void sentSteady(int slot) {
    if (inStep.contains(slot)) {
      steady.add(slot);
    }
  }

  /** Takes those out of the steady ones that have other news, or have stopped. */
  void dropDisturbed(SlotSet pending, SlotSet moving) {
    for (int index = 0; index < steady.wordCount(); index++) {
      dropSteady(index, pending.word(index) | ~moving.word(index));
    }
  }

  void dropAllSteady() {
    for (int index = 0; index < steady.wordCount(); index++) {
      dropSteady(index, -1);
    }
  }

  private void dropSteady(int index, long word) {
    for (long left = word & steady.word(index); left != 0; left &= left - 1) {
      int slot = SlotSet.first(index, left);
      refresh(Objects.requireNonNull(table.find(slot)), slot);
      steady.remove(slot);
    }
  }

  private void removeAllBut(SlotList slots) {
    slots.rewind();
    for (int index = 0; index < inStep.wordCount(); index++) {
      for (long left = inStep.word(index) & ~slots.wordAt(index); left != 0; left &= left - 1) {
        remove(Objects.requireNonNull(table.find(SlotSet.first(index, left))));
      }
    }
  }

  private boolean mayJoin(ActorChannel channel) {
    return channel.ackedTick == newerTick
        && channel.olderAckedTick == olderTick
        && channel.unsettled == 0
        && channel.gate == null;
  }
}
