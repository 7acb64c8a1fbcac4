package dev.replication.examples.fleet;

import dev.replication.TicketKeys;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code fleet} command. */
@Command(
    name = "fleet",
    mixinStandardHelpOptions = true,
    description =
        "Starts a backend and several server processes, seats bots by ticket, hands some off,"
            + " drains one process and kills another. Fails if a player is lost.",
    subcommands = {ServeCommand.class, JoinCommand.class})
public final class FleetCommand implements Callable<Integer> {
  @Option(names = "--servers", description = "From 3 to 8. Default: ${DEFAULT-VALUE}.")
  private int serverCount = 3;

  @Option(names = "--players", description = "From 8 to 400. Default: ${DEFAULT-VALUE}.")
  private int players = 24;

  @Spec private @Nullable CommandSpec spec;

  /** For picocli. */
  public FleetCommand() {}

  @Override
  public Integer call() throws IOException, InterruptedException {
    CommandLine commandLine = Objects.requireNonNull(spec).commandLine();
    if (serverCount < 3 || serverCount > 8 || players < 8 || players > 400) {
      throw new ParameterException(
          commandLine, "--servers must be from 3 to 8, and --players from 8 to 400.");
    }
    Path keyFile = Files.writeString(Files.createTempFile("ticket", ".keys"), TicketKeys.newKey());
    List<ServerProcess> servers = new ArrayList<>();
    Ledger ledger = new Ledger();
    try (Backend backend = new Backend(TicketKeys.load(keyFile));
        Drill drill = new Drill(backend, servers, ledger, commandLine.getOut())) {
      for (int i = 1; i <= serverCount; i++) {
        servers.add(new ServerProcess("server-" + i, keyFile, backend.uri(), ledger));
      }
      servers.forEach(server -> backend.add(server.destination()));
      drill.run(players);
      return report(ledger, drill.failures, commandLine.getOut());
    } finally {
      servers.forEach(ServerProcess::close);
      Files.delete(keyFile);
    }
  }

  private int report(Ledger ledger, List<String> failures, PrintWriter out) {
    ledger.stories().forEach(out::println);
    failures.forEach(failure -> out.println("FAILED: " + failure));
    if (failures.isEmpty()) {
      out.printf("All %d players are seated. None was lost, or in two matches.%n", players);
    }
    return failures.isEmpty() ? 0 : 1;
  }
}
