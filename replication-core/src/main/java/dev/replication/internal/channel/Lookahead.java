package dev.replication.internal.channel;

import dev.replication.internal.state.Preloader;
import dev.replication.internal.state.SlotSet;
import dev.replication.internal.state.World;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Objects;

/**
 * Preloads what serving the next few connections will read. One connection has too little to send
 * for its cache misses to overlap, so this goes level by level over several.
 */
final class Lookahead {
  /** Keeps a batch within the cache, and spares the work where the budget takes only a few. */
  private static final int MAX_SLOTS_EACH = 128;

  private final World world;
  private final BunchCache bunches;
  private final Preloader preloader = new Preloader();

  // Actor indexes. Two lists, as branches on what is being fetched must be easy to predict.
  private final IntArrayList riders = new IntArrayList();
  private final IntArrayList others = new IntArrayList();
  private final SlotSet fetched = new SlotSet();

  Lookahead(World world, BunchCache bunches) {
    this.world = world;
    this.bunches = bunches;
  }

  void beginFlush() {
    fetched.clear();
  }

  /** Fetches the channels that have more to send than a steady step. */
  void fetchChannels(ChannelTable table) {
    SlotSet pending = table.audience().pending();
    SlotSet moving = table.audience().moving();
    Convoy convoy = table.convoy;
    int limit = riders.size() + others.size() + MAX_SLOTS_EACH;
    int firstOther = others.size();
    for (int index = 0;
        index << 6 < table.slotLimit() && riders.size() + others.size() < limit;
        index++) {
      long slots = pending.word(index) | (moving.word(index) & ~convoy.steady.word(index));
      long riding = convoy.riding.word(index);
      for (long left = slots & riding; left != 0; left &= left - 1) {
        riders.add(BunchKey.actorIndex(convoy.bunchKey(SlotSet.first(index, left))));
      }
      for (long left = slots & ~riding; left != 0; left &= left - 1) {
        others.add(SlotSet.first(index, left));
      }
    }
    // A loop of its own, as only misses that are few instructions apart overlap.
    int[] slotsThenActors = others.elements();
    for (int i = firstOther; i < others.size(); i++) {
      ActorChannel channel = Objects.requireNonNull(table.find(slotsThenActors[i]));
      preloader.keep(channel.ackedTick + channel.conditions);
      slotsThenActors[i] = channel.actor.index();
    }
  }

  /** Fetches the actors of the channels fetched since the last call, each once in a flush. */
  void fetchActors() {
    fetch(riders);
    fetch(others);
  }

  private void fetch(IntArrayList actors) {
    int[] indexes = actors.elements();
    int count = 0;
    for (int i = 0; i < actors.size(); i++) {
      int index = indexes[i];
      indexes[count] = index;
      count += fetched.contains(index) ? 0 : 1;
      fetched.add(index);
    }
    for (int i = 0; i < count; i++) {
      preloader.keep(
          world.courses().preload(world.objects().at(indexes[i])) + bunches.preload(indexes[i]));
    }
    for (int i = 0; i < count; i++) {
      preloader.shadow(world.objects().at(indexes[i]));
    }
    actors.clear();
  }
}
