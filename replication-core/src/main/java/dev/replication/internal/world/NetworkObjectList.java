package dev.replication.internal.world;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Every live object of one world, by guid and, for actors, in the order of spawning. */
public final class NetworkObjectList {
  private final Long2ObjectOpenHashMap<ObjectState> byGuid = new Long2ObjectOpenHashMap<>();
  private final IntArrayList freeIndexes = new IntArrayList();
  private final long guidStep;
  private long lastGuid;
  private @Nullable ActorState[] byIndex = new ActorState[0];
  private int indexCount;
  private int actorCount;
  private @Nullable ActorState first;
  private @Nullable ActorState last;

  NetworkObjectList(boolean server) {
    // A client's own guids count down, so they never meet the server's.
    guidStep = server ? 1 : -1;
  }

  /** Returns the length to which an array by index grows. Gently, as idle actors pay for it. */
  public static int capacityFor(int index) {
    return index + index / 4 + 64;
  }

  /** Returns the live object with this guid, or null. */
  public @Nullable ObjectState find(long guid) {
    return byGuid.get(guid);
  }

  /** Returns the actor that has an index, which it keeps until {@link #releaseIndex}. */
  public ActorState at(int index) {
    return Objects.requireNonNull(byIndex[index]);
  }

  /** Returns the actor that has an index, or null. */
  public @Nullable ActorState findAt(int index) {
    return index < indexCount ? byIndex[index] : null;
  }

  /** Returns whether an actor has an index in this world. */
  public boolean hasIndexed(ActorState actor) {
    return actor.index() >= 0 && findAt(actor.index()) == actor;
  }

  /** Returns one more than the highest index ever used. */
  public int indexLimit() {
    return indexCount;
  }

  /** Returns how many actors are live. */
  public int actorCount() {
    return actorCount;
  }

  /** Returns the live actors, with the plain objects of levels, oldest first. */
  public List<ActorState> snapshot() {
    List<ActorState> all = new ArrayList<>(actorCount);
    for (ActorState actor = first; actor != null; actor = actor.nextInWorld) {
      all.add(actor);
    }
    return all;
  }

  /** Returns the live actors of one type, oldest first. */
  public <A> List<A> actors(Class<A> type) {
    List<A> matching = new ArrayList<>();
    for (ActorState actor = first; actor != null; actor = actor.nextInWorld) {
      if (type.isInstance(actor.object())) {
        matching.add(type.cast(actor.object()));
      }
    }
    return Collections.unmodifiableList(matching);
  }

  /** Gives a registered object the guid that the server knows it by. */
  public void bind(ObjectState object, long guid) {
    byGuid.remove(object.guid(), object);
    object.guid = guid;
    byGuid.put(guid, object);
  }

  /** Gives a registered object a fresh guid of this world's own. */
  public void bindFresh(ObjectState object) {
    lastGuid += guidStep;
    bind(object, lastGuid);
  }

  /** Lets another actor have an ended one's index, once no stage remembers it. */
  public void releaseIndex(ActorState actor) {
    freeIndexes.add(actor.index());
    byIndex[actor.index()] = null;
    actor.index = -1;
  }

  void add(ObjectState object) {
    bindFresh(object);
    if (object instanceof ActorState actor) {
      actor.index = freeIndexes.isEmpty() ? indexCount++ : freeIndexes.popInt();
      if (actor.index() == byIndex.length) {
        byIndex = Arrays.copyOf(byIndex, capacityFor(indexCount));
      }
      byIndex[actor.index()] = actor;
      actor.previousInWorld = last;
      if (last == null) {
        first = actor;
      } else {
        last.nextInWorld = actor;
      }
      last = actor;
      actorCount++;
    }
  }

  void remove(ObjectState object) {
    byGuid.remove(object.guid(), object);
    if (object instanceof ActorState actor) {
      ActorState previous = actor.previousInWorld;
      ActorState next = actor.nextInWorld;
      if (previous == null) {
        first = next;
      } else {
        previous.nextInWorld = next;
      }
      if (next == null) {
        last = previous;
      } else {
        next.previousInWorld = previous;
      }
      actor.previousInWorld = null;
      actor.nextInWorld = null;
      actorCount--;
    }
  }
}
