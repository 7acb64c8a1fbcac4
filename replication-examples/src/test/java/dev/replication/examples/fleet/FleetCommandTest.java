package dev.replication.examples.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.examples.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class FleetCommandTest {
  private final Ledger ledger = new Ledger();

  private void note(int second, String what, String player, String match, int score) {
    Visit visit = new Visit(Instant.ofEpochSecond(second), what, player, match, score);
    ledger.add("server", Visit.parse(visit.toLine()));
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It has no SIGTERM.")
  void everyPlayerOutlivesADrainAndAKill() {
    StringWriter out = new StringWriter();
    int status = Main.commandLine().setOut(new PrintWriter(out)).execute("fleet", "--players=8");
    assertThat(out.toString())
        .contains("to match-0 on server-", "a new seat in", "All 8 players are seated")
        .doesNotContain("with 0 players");
    assertThat(status).isZero();
  }

  @Test
  void ledgerFindsEachKindOfWrong() {
    note(1, Visit.JOINED, "twice", "a", 0);
    note(3, "HANDED_OFF", "twice", "a", 5);
    note(2, Visit.JOINED, "twice", "b", 5);
    note(1, Visit.JOINED, "robbed", "a", 0);
    note(2, "HANDED_OFF", "robbed", "a", 5);
    note(3, Visit.JOINED, "robbed", "b", 4);
    note(1, Visit.JOINED, "dropped", "a", 0);
    note(2, "CLOSED", "dropped", "a", 5);
    assertThat(ledger.violations())
        .containsExactly(
            "dropped was lost from a: CLOSED.",
            "robbed left with 5 and came with 4.",
            "twice was in a and b at once.");
  }
}
