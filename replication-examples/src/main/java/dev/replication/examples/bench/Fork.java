package dev.replication.examples.bench;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Starts another JVM with this one's classes, also when Maven has loaded them. */
public final class Fork {
  private Fork() {}

  static Process start(List<String> jvmOptions, Class<?> main, List<String> arguments)
      throws IOException {
    return command(jvmOptions, main, arguments).start();
  }

  /** Returns the command, whose output goes to this JVM's. */
  public static ProcessBuilder command(
      List<String> jvmOptions, Class<?> main, List<String> arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmOptions);
    command.addAll(List.of("-cp", classPath(), main.getName()));
    command.addAll(arguments);
    return new ProcessBuilder(command)
        .redirectOutput(ProcessBuilder.Redirect.INHERIT)
        .redirectError(ProcessBuilder.Redirect.INHERIT);
  }

  private static String classPath() {
    if (!(Fork.class.getClassLoader() instanceof URLClassLoader loader)) {
      return System.getProperty("java.class.path");
    }
    StringJoiner path = new StringJoiner(File.pathSeparator);
    for (URL url : loader.getURLs()) {
      path.add(Path.of(URI.create(url.toString())).toString());
    }
    return path.toString();
  }
}
