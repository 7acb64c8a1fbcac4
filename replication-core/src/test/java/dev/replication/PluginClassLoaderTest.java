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
import org.junit.jupiter.api.Test;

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

  /** The JDK remembers the last record whose methods it linked. This one takes that place. */
  public record NextPlugin(String text) implements Supplier<String> {
    public NextPlugin() {
      this("next");
    }

    @Override
    public String get() {
      NextPlugin twin = new NextPlugin();
      return equals(twin) && hashCode() == twin.hashCode() ? toString() : "";
    }
  }

  @Test
  void aPluginPlaysAndCanThenBeUnloaded() throws Exception {
    assertCollected(run(Plugin.class, Plugin.class.getNestHost().getName(), "PT7S"));
  }

  @Test
  void aPluginWithItsOwnCopyOfTheLibraryCanBeUnloaded() throws Exception {
    WeakReference<ClassLoader> loader = run(Plugin.class, "dev.replication.", "PT7S");
    run(NextPlugin.class, "dev.replication.", "NextPlugin[text=next]");

    assertCollected(loader);
  }

  private static void assertCollected(WeakReference<ClassLoader> loader) {
    for (int attempt = 0; attempt < 10 && loader.get() != null; attempt++) {
      System.gc();
    }

    assertThat(loader.get()).isNull();
  }

  private static WeakReference<ClassLoader> run(Class<?> main, String ownClasses, String result)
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
      Object plugin = loader.loadClass(main.getName()).getConstructor().newInstance();
      assertThat(plugin.getClass().getClassLoader()).isSameAs(loader);
      assertThat(((Supplier<?>) plugin).get()).isEqualTo(result);
      return new WeakReference<>(loader);
    }
  }
}
