package dev.replication.examples.bench;

import dev.replication.Destination;
import dev.replication.Disconnect;
import dev.replication.Ticket;
import dev.replication.TicketKeys;
import dev.replication.examples.fleet.Bot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** The second process of {@link MatchesRun}: plays bots until the host lets them go. */
public final class MatchClients {
  private static final Duration LONGEST_RUN = Duration.ofMinutes(3);
  private static final int MAX_CATCH_UP = 6;

  private MatchClients() {}

  /** Takes the host's loopback port, its fingerprint, the ticket key and the number of bots. */
  public static void main(String[] args) {
    Destination host = new Destination("127.0.0.1", Integer.parseInt(args[0]), args[1]);
    TicketKeys keys = TicketKeys.parse(args[2]);
    int count = Integer.parseInt(args[3]);
    List<Bot> bots = new ArrayList<>();
    long start = System.nanoTime();
    long dueNanos = start;
    try {
      do {
        for (int i = 0; i < MatchesRun.PLAYERS && bots.size() < count; i++) {
          String match = "match-" + bots.size() / MatchesRun.PLAYERS;
          Ticket ticket = keys.issue(host, match, "bot-" + bots.size(), new byte[0], LONGEST_RUN);
          bots.add(new Bot(ticket, PolledSocket::new, Duration.ofSeconds(15), bots.size()));
        }
        // Frames that were missed are made up for, so that the host still gets every input.
        long due = 1 + Math.max(0, System.nanoTime() - dueNanos) / SocketRun.FRAME_NANOS;
        for (Bot bot : bots) {
          for (int frame = 0; frame < Math.min(due, MAX_CATCH_UP); frame++) {
            bot.tick();
          }
        }
        dueNanos += due * SocketRun.FRAME_NANOS;
        LockSupport.parkNanos(dueNanos - System.nanoTime());
      } while (bots.get(0).ending().isEmpty() && System.nanoTime() - start < LONGEST_RUN.toNanos());
      bots.get(0)
          .ending()
          .filter(why -> why.cause() != Disconnect.Cause.CLOSED_BY_PEER)
          .ifPresent(why -> System.out.println("  The clients give up: " + why.message()));
    } finally {
      bots.forEach(Bot::close);
    }
  }
}
