package dev.replication.examples.soak;

import dev.replication.NetViewer;

/** A thing with a veto. It has a class of its own, as a veto has an actor judged in every flush. */
final class Lurker extends Thing {
  /** One bit for each player that may not see it, by the player's number modulo four. */
  int unseenBy;

  @Override
  boolean vetoes(Player player) {
    return (unseenBy >> player.number % 4 & 1) != 0;
  }

  @Override
  protected boolean isNetRelevantFor(NetViewer viewer) {
    return !vetoes((Player) viewer.controller());
  }
}
