package dev.replication.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Finds the programs that some tests need. Only CI insists on them. */
public final class Programs {
  private Programs() {}

  /** Runs a program to its end, and fails with its output unless it succeeds. */
  public static String run(String program, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(need(program).toString()));
    command.addAll(List.of(arguments));
    Path log = Files.createTempFile(Path.of("target"), program, ".log");
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    process.waitFor(2, TimeUnit.MINUTES);
    int status = process.destroyForcibly().waitFor();
    String output = Files.readString(log);
    assertThat(status).as(output).isZero();
    return output;
  }

  /** Returns the first of some programs that is on the PATH, or skips the test. */
  public static Path need(String... names) {
    return Stream.of(names)
        .flatMap(
            name ->
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                    .map(folder -> Path.of(folder, name)))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseGet(
            () -> {
              String why = "A test is skipped: there is no " + names[0] + " on the PATH.";
              assertThat(System.getProperty("browser.required")).as(why).isNull();
              System.out.println(why);
              return abort(why);
            });
  }
}
