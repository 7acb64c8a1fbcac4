package dev.replication.internal.wire;

import dev.replication.internal.world.Relations;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A decoded bunch: one actor's news, with every number whole again. */
public final class Bunch {
  /**
   * One field's new content: words for a number or vector, or else a frozen value.
   *
   * @param baseline for a value that takes deltas, the oldest tick that the server may still build
   *     on, or 0
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Change(int field, long @Nullable [] words, @Nullable Object value, long baseline) {}

  /** How to find or make a component. Without {@code visible} it only gets its guid. */
  public record Description(
      long parentGuid, boolean isDefault, @Nullable String name, int ordinal, boolean visible) {}

  /** One component's share. The initial changes count only for one that has had none. */
  public record Part(
      ObjectHistory component,
      @Nullable Description description,
      List<Change> changes,
      List<Change> initial) {}

  /** Where in which of the client's levels an actor stands. */
  public record Placement(int loadId, int index) {}

  /** The actor, which is new if the bunch opens its slot. */
  public final ActorHistory actor;

  /** The tick whose state this is. */
  public final long tick;

  /** The actor's own changes. */
  public final List<Change> changes = new ArrayList<>(4);

  /** Those that count only in the first bunch of a slot. */
  public List<Change> initial = List.of();

  /** The components', described ones first. */
  public final List<Part> parts = new ArrayList<>(0);

  /** For a spawn of a level's actor, its place. */
  public @Nullable Placement placement;

  /** The view, if it may have changed. */
  public @Nullable View view;

  /** The relations, if they may have changed. */
  public @Nullable Relations relations;

  /** The guids of all the actor's components, if some may be gone. */
  public @Nullable LongOpenHashSet roster;

  /** Those of the roster that are gone from the actor, and whose end follows their last calls. */
  public LongList leaving = LongList.of();

  final long timeMicros;
  long @Nullable [] rate;

  /** The time of the state that it was predicted from, or a negative one. */
  long baselineMicros = -1;

  Bunch(ActorHistory actor, long tick, long timeMicros) {
    this.actor = actor;
    this.tick = tick;
    this.timeMicros = timeMicros;
  }
}
