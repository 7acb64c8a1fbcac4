package dev.replication.internal.channel;

import dev.replication.internal.state.Preloader;
import dev.replication.internal.state.SlotSet;
import java.util.Arrays;
import java.util.Objects;

/**
 * The channels of one connection that went into each of its recent packets. They share their ticks,
 * which are kept here once, so that sending and acknowledging them takes a few operations for each
 * 64 and no visit to any. A member's own fields are stale until it is {@linkplain #refresh
 * refreshed}.
 *
 * <p>A channel is <em>in step</em> while its two baselines are the connection's two newest. It is
 * also <em>riding</em> while it goes out in every flush, and <em>steady</em> while its actor has
 * only followed one line since the older baseline, which makes its bunch a single one.
 */
final class Convoy {
  private final ChannelTable table;
  private final Preloader preloader = new Preloader();
  private final SlotSet inStep = new SlotSet();
  final SlotSet riding = new SlotSet();
  final SlotSet steady = new SlotSet();

  /** By slot: the key of each riding channel's bunches. */
  private long[] bunchKeys = new long[0];

  long newerTick;
  long olderTick;
  long sentTick;

  Convoy(ChannelTable table) {
    this.table = table;
  }

  /** Writes the shared ticks into a channel, if it is a member. */
  void refresh(ActorChannel channel) {
    if (inStep.contains(channel.slot)) {
      channel.ackedTick = newerTick;
      channel.olderAckedTick = olderTick;
      if (riding.contains(channel.slot)) {
        channel.lastSentTick = sentTick;
      }
    }
  }

  /** Lets a channel keep its own ticks from now on. */
  void remove(ActorChannel channel) {
    letOff(channel);
    inStep.remove(channel.slot);
  }

  /** Makes a packet's states the baselines of its channels. */
  void acknowledge(long tick, SlotSpan slots) {
    if (tick > newerTick) {
      removeAllBut(slots);
      olderTick = newerTick;
      newerTick = tick;
    }
    preloadOthers(slots);
    for (int index = slots.firstIndex(); index < slots.indexLimit(); index++) {
      for (long left = slots.word(index) & ~inStep.word(index); left != 0; left &= left - 1) {
        ActorChannel channel = table.find(SlotSet.first(index, left));
        if (channel != null && channel.mayHaveSent(tick)) {
          channel.acknowledge(tick);
          inStep.set(channel.slot, mayJoin(channel));
        }
      }
    }
  }

  long bunchKey(int ridingSlot) {
    return bunchKeys[ridingSlot];
  }

  /** Notes that a channel has gone out. If it is in step, it rides from now on. */
  void board(ActorChannel channel) {
    int slot = channel.slot;
    if (inStep.contains(slot)) {
      if (slot >= bunchKeys.length) {
        bunchKeys = Arrays.copyOf(bunchKeys, slot + slot / 8 + 16);
      }
      bunchKeys[slot] = channel.bunchKey();
      riding.add(slot);
    }
  }

  /** Lets off the riders that have nothing to send. One that has news is no longer steady. */
  void sortOut(SlotSet news, SlotSet moving) {
    for (int index = 0; index < riding.wordCount(); index++) {
      letOff(index, ~(news.word(index) | moving.word(index)));
    }
    steady.removeAll(news);
  }

  void letOffAll() {
    for (int index = 0; index < riding.wordCount(); index++) {
      letOff(index, -1);
    }
  }

  void letOff(ActorChannel channel) {
    refresh(channel);
    riding.remove(channel.slot);
    steady.remove(channel.slot);
  }

  private void letOff(int index, long word) {
    for (long left = word & riding.word(index); left != 0; left &= left - 1) {
      letOff(Objects.requireNonNull(table.find(SlotSet.first(index, left))));
    }
  }

  private void preloadOthers(SlotSpan slots) {
    for (int index = slots.firstIndex(); index < slots.indexLimit(); index++) {
      for (long left = slots.word(index) & ~inStep.word(index); left != 0; left &= left - 1) {
        ActorChannel channel = table.find(SlotSet.first(index, left));
        preloader.keep(channel == null ? 0 : channel.ackedTick + channel.conditions);
      }
    }
  }

  private void removeAllBut(SlotSpan slots) {
    for (int index = 0; index < inStep.wordCount(); index++) {
      for (long left = inStep.word(index) & ~slots.word(index); left != 0; left &= left - 1) {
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
