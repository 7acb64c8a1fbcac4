package dev.replication.internal.wire;

import dev.replication.internal.snapshot.FrameLog;
import dev.replication.internal.world.StateLayout;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import org.jspecify.annotations.Nullable;

/** What a client remembers of the actor in one slot, with its components. */
public final class ActorHistory extends ObjectHistory {
  /** A state outlives the server's use of it by this long, for packets that come out of order. */
  private static final long GRACE_MICROS = 500_000;

  private final Int2ObjectOpenHashMap<ObjectHistory> components = new Int2ObjectOpenHashMap<>(0);
  private long newestTick;
  private long keptFrom;

  ActorHistory(StateLayout layout, long guid) {
    super(layout, guid, -1);
  }

  /** Returns the tick of the newest bunch, or 0 before the first. */
  public long newestTick() {
    return newestTick;
  }

  /** Keeps a bunch as a baseline, and returns whether it is the newest so far. */
  public boolean commit(Bunch bunch) {
    boolean newest = bunch.tick > newestTick;
    if (newest) {
      newestTick = bunch.tick;
      forgetOld(bunch);
    }
    int state = keep(bunch.changes, bunch.tick, bunch.timeMicros, keptFrom);
    if (bunch.rate != null) {
      int rate = state + COLUMNS + StateLayout.RATE_COLUMN;
      System.arraycopy(bunch.rate, 0, states, rate, StateLayout.AXES);
    }
    for (int i = 0; i < bunch.parts.size(); i++) {
      Bunch.Part part = bunch.parts.get(i);
      ObjectHistory component = part.component();
      if (newest && part.description() != null) {
        components.put(component.number, component);
      }
      component.keep(part.changes(), bunch.tick, bunch.timeMicros, keptFrom);
    }
    LongOpenHashSet roster = bunch.roster;
    if (newest && roster != null) {
      components.values().removeIf(component -> !roster.contains(component.guid()));
    }
    return newest;
  }

  /** Forgets a component that has ended. */
  public void forgetComponent(long guid) {
    components.values().removeIf(component -> component.guid() == guid);
  }

  /** Returns whether the states around a tick may have been dropped. */
  boolean isTooOld(long tick) {
    return tick < keptFrom;
  }

  @Nullable ObjectHistory component(int number) {
    return components.get(number);
  }

  /** Baselines never go back, so nothing much older than this bunch's is needed again. */
  private void forgetOld(Bunch bunch) {
    if ((count + 1) * stride <= states.length) {
      return;
    }
    long oldestMicros =
        Math.max(bunch.baselineMicros, bunch.timeMicros - FrameLog.WINDOW_MICROS) - GRACE_MICROS;
    long oldestTick = bunch.tick - FrameLog.WINDOW_TICKS;
    for (int at = 0; at < count * stride; at += stride) {
      if (states[at + MICROS] >= oldestMicros && states[at + TICK] >= oldestTick) {
        break;
      }
      keptFrom = Math.max(keptFrom, states[at + TICK]);
    }
  }
}
