package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.testing.TestWorld;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PluginClassLoaderTest {
  /** Uses a method reference and a serializer, as each of them caches something. */
  public static final class Plugin extends Actor
      implements Supplier<String>, NetSerializer<Duration> {
    @Replicated private Duration age = Duration.ZERO;

    @ServerRpc
    private void grow(int seconds) {
      age = age.plusSeconds(seconds);
    }

    @Override
    public void write(NetOutput out, Duration value) {
      out.writeString(value.toString());
    }

    @Override
    public Duration read(NetInput in) {
      return Duration.parse(in.readString());
    }

    @Override
    public String get() {
      NetTypes types =
          NetTypes.builder().add(Plugin.class).serializer(Duration.class, this).build();
      try (TestWorld world = TestWorld.builder(types).build()) {
        setOwner(world.join().controllerOnServer());
        world.server().spawn(this);
        world.settle();
        Plugin replica = world.clients().get(0).replicaOf(this);
        replica.rpc(replica::grow, 7);
        world.settle();
        return replica.age.toString();
      }
    }
  }

  /** The game alone, and the game with its own copy of the library. */
  @ParameterizedTest
  @ValueSource(strings = {"dev.replication.PluginClassLoaderTest", "dev.replication."})
  void aPluginPlaysAndCanThenBeUnloaded(String ownClasses) throws Exception {
    WeakReference<ClassLoader> loader = play(ownClasses);

    for (int attempt = 0; attempt < 10 && loader.get() != null; attempt++) {
      System.gc();
    }

    assertThat(loader.get()).isNull();
  }

  private static WeakReference<ClassLoader> play(String ownClasses)
      throws IOException, ReflectiveOperationException {
    URL[] folders =
        Stream.of(Plugin.class, Actor.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
            .toArray(URL[]::new);
    try (URLClassLoader loader =
        new URLClassLoader(folders, Actor.class.getClassLoader()) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith(ownClasses)) {
              return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
          }
        }) {
      Object plugin = loader.loadClass(Plugin.class.getName()).getConstructor().newInstance();
      assertThat(plugin.getClass().getClassLoader()).isSameAs(loader);
      assertThat(((Supplier<?>) plugin).get()).isEqualTo("PT7S");
      return new WeakReference<>(loader);
    }
  }
}
