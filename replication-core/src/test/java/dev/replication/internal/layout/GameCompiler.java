package dev.replication.internal.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Actor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.module.Configuration;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.tools.ToolProvider;

/** Compiles small games, for tests that need their classes apart from the library's. */
final class GameCompiler {
  private GameCompiler() {}

  /** Compiles {@code game.Tank} with the given members, and returns the directory of classes. */
  static Path compileTank(Path parent, String members) throws IOException {
    Path directory = Files.createTempDirectory(parent, "game");
    Path source = directory.resolve("Tank.java");
    Files.writeString(
        source,
        "package game; import dev.replication.*; public class Tank extends Actor {%s}"
            .formatted(members));
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    String[] arguments = {
      "-proc:none",
      "-cp",
      System.getProperty("java.class.path"),
      "-d",
      directory.toString(),
      source.toString()
    };
    int status = ToolProvider.getSystemJavaCompiler().run(null, log, log, arguments);
    assertThat(status).as("%s", log).isZero();
    return directory;
  }

  /** Returns {@code game.Tank} from a class loader of its own. */
  static Class<? extends Actor> loadTank(Path parent, String members) throws Exception {
    URL[] classPath = {compileTank(parent, members).toUri().toURL()};
    return new URLClassLoader(classPath, Actor.class.getClassLoader())
        .loadClass("game.Tank")
        .asSubclass(Actor.class);
  }

  /** Returns {@code game.Tank} from a named module that exports its package. */
  static Class<? extends Actor> loadTankInModule(Path classes, boolean opens) throws Exception {
    ModuleDescriptor.Builder descriptor = ModuleDescriptor.newModule("game").exports("game");
    if (opens) {
      descriptor.opens("game");
    }
    Configuration configuration =
        ModuleLayer.boot()
            .configuration()
            .resolve(new OneModule(descriptor.build()), ModuleFinder.of(), Set.of("game"));
    URL[] classPath = {classes.toUri().toURL()};
    ClassLoader loader = new URLClassLoader(classPath, Actor.class.getClassLoader());
    ModuleLayer.Controller layer =
        ModuleLayer.defineModules(configuration, List.of(ModuleLayer.boot()), name -> loader);
    layer.addReads(layer.layer().findModule("game").orElseThrow(), Actor.class.getModule());
    return loader.loadClass("game.Tank").asSubclass(Actor.class);
  }

  private static final class OneModule extends ModuleReference implements ModuleFinder {
    OneModule(ModuleDescriptor descriptor) {
      super(descriptor, null);
    }

    @Override
    public ModuleReader open() {
      throw new UnsupportedOperationException("The class loader finds the classes.");
    }

    @Override
    public Optional<ModuleReference> find(String name) {
      return name.equals(descriptor().name()) ? Optional.of(this) : Optional.empty();
    }

    @Override
    public Set<ModuleReference> findAll() {
      return Set.of(this);
    }
  }
}
