package dev.replication.examples.physics;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Plays each scene with its features on and off, and fails if a figure misses its bound. */
@Command(
    name = "physics",
    description =
        "Plays platforms, a car, a crate and grenades with bots, and checks how smoothly.",
    mixinStandardHelpOptions = true,
    showDefaultValues = true)
public final class PhysicsCommand implements Callable<Integer> {
  private static final List<Supplier<Scene>> SCENES =
      List.of(PlatformScene::new, CarScene::new, CrateScene::new, GrenadeScene::new);

  @Option(names = "--seed", paramLabel = "N", description = "Decides the bots and the network.")
  private long seed = 1;

  @Option(
      names = "--screenshot",
      paramLabel = "FILE",
      description = "Saves the last frames as PNG.")
  private @Nullable Path screenshot;

  @Spec private @Nullable CommandSpec spec;

  @Override
  public Integer call() {
    Sheet sheet = screenshot == null ? null : new Sheet();
    print(
        "Two bots at 40 ms each way, with 20 ms of jitter and 2%% loss; %.0f s a scene%n",
        Scene.SECONDS);
    print("%-36s %8s %12s   %s", "", "on", "feature off", "must be");
    boolean held = true;
    for (Supplier<Scene> scenes : SCENES) {
      held &= compare(scenes, sheet);
    }
    if (sheet != null) {
      try {
        sheet.save(Objects.requireNonNull(screenshot));
      } catch (IOException e) {
        return fail("Cannot write the screenshot " + screenshot + ": " + e + ".");
      }
    }
    return held ? 0 : fail("A figure was missed.");
  }

  private boolean compare(Supplier<Scene> scenes, @Nullable Sheet sheet) {
    Scene scene = scenes.get();
    try (Yard with = new Yard(seed, true);
        Yard without = new Yard(seed, false)) {
      List<Figure> on = scene.play(with);
      List<Figure> off = scenes.get().play(without);
      print("%s", scene.title());
      for (int i = 0; i < on.size(); i++) {
        Figure figure = on.get(i);
        String verdict = figure.must() + (figure.holds() ? "" : "   MISSED");
        print(
            "  %-34s %8.1f %12.1f   %s",
            figure.name(), figure.value(), off.get(i).value(), verdict);
      }
      if (sheet != null) {
        sheet.add(scene.title(), with);
      }
      return on.stream().allMatch(Figure::holds);
    }
  }

  private int fail(String message) {
    commandLine().getErr().println(message);
    return 1;
  }

  private void print(String format, Object... arguments) {
    commandLine().getOut().println(String.format(Locale.ROOT, format, arguments));
  }

  private CommandLine commandLine() {
    return Objects.requireNonNull(spec).commandLine();
  }
}
