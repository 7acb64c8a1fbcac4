package dev.replication.examples.soak;

import dev.replication.ReplicatedList;
import dev.replication.ReplicatedMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rebuilds some of a replica's fields from its callbacks alone, to find any missed or doubled. */
final class Echo {
  private final List<Integer> queue = new ArrayList<>();
  private final Map<Integer, Thing.Item> slots = new HashMap<>();
  private int score;

  Echo(ReplicatedList<Integer> realQueue, ReplicatedMap<Integer, Thing.Item> realSlots) {
    realQueue.addListener(new QueueListener());
    realSlots.addListener(new SlotListener());
  }

  void scoreChanged(int old, int now) {
    Violation.unless(old == score && old != now, "a RepNotify was handed the wrong old value");
    score = now;
  }

  boolean agreesWith(Thing replica) {
    return score == replica.score && queue.equals(replica.queue) && slots.equals(replica.slots);
  }

  private final class QueueListener implements ReplicatedList.Listener<Integer> {
    @Override
    public void added(int index, Integer element) {
      queue.add(index, element);
    }

    @Override
    public void changed(int index, Integer old, Integer element) {
      Violation.unless(old.equals(queue.set(index, element)), "a list's old element is wrong");
    }

    @Override
    public void removed(int index, Integer element) {
      Violation.unless(element.equals(queue.remove(index)), "a list's removed element is wrong");
    }
  }

  private final class SlotListener implements ReplicatedMap.Listener<Integer, Thing.Item> {
    @Override
    public void added(Integer key, Thing.Item value) {
      Violation.unless(slots.put(key, value) == null, "a map's key was added twice");
    }

    @Override
    public void changed(Integer key, Thing.Item old, Thing.Item value) {
      Violation.unless(old.equals(slots.put(key, value)), "a map's old value is wrong");
    }

    @Override
    public void removed(Integer key, Thing.Item value) {
      Violation.unless(value.equals(slots.remove(key)), "a map's removed value is wrong");
    }
  }
}
