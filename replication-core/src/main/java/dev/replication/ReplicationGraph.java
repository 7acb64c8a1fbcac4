package dev.replication;

import java.util.function.Consumer;

/**
 * The game's own source of relevant actors, for what distance cannot express: rooms, portals, a
 * sniper's scope.
 *
 * <p>An actor that the graph adds counts as within its cull distance. Every other rule still
 * applies to it: levels, groups, hiding, attachment and the veto. One that is no longer added stays
 * for the relevant timeout. To let the graph alone decide, give the actors a cull distance of zero.
 */
@FunctionalInterface
public interface ReplicationGraph {
  /**
   * Hands {@code candidates} each actor that {@code viewer} should get at any distance. Runs at
   * least once per viewer and flush, and nothing carries over from one call to the next. Duplicates
   * and actors that are not spawned are ignored.
   */
  void gather(NetViewer viewer, Consumer<Actor> candidates);
}
