package dev.replication.examples.arena;

import dev.replication.Actor;
import dev.replication.NetDriver;
import dev.replication.Replicated;
import dev.replication.ReplicatedList;

/** What everyone sees wherever they stand: the score and the chat. */
final class Match extends Actor {
  private static final int LINES_KEPT = 5;

  /** A line of chat, or with an empty author, a report from the server. */
  record Line(Team team, String author, String text) {
    @Override
    public String toString() {
      return author.isEmpty() ? text : author + ": " + text;
    }
  }

  @Replicated int redScore;
  @Replicated int blueScore;

  /** State rather than a multicast, so that a late joiner and a replay's seek see it too. */
  @Replicated final ReplicatedList<Line> chat = new ReplicatedList<>();

  Match() {
    setAlwaysRelevant(true);
  }

  void post(Team team, String author, String text) {
    chat.add(new Line(team, author, text));
    if (chat.size() > LINES_KEPT) {
      chat.remove(0);
    }
  }

  void countKill(Fighter killer, Fighter victim) {
    killer.kills++;
    victim.deaths++;
    if (killer.team == Team.RED) {
      redScore++;
    } else {
      blueScore++;
    }
    post(killer.team, "", killer.name + " took out " + victim.name);
  }

  /** Returns the server's one match. */
  static Match of(NetDriver server) {
    return server.actors(Match.class).get(0);
  }
}
