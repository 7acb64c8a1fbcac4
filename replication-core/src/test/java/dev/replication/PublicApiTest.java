package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.testing.LinkConditions;
import dev.replication.testing.TestWorld;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The habits of the public API, checked by reflection so that they hold for later members too. */
class PublicApiTest {
  private static final List<Class<?>> EXTENDED_BY_GAMES =
      List.of(
          NetObject.class, Actor.class, ActorComponent.class, Pawn.class, PlayerController.class);
  private static final Map<Class<?>, Object> NEGATIVES =
      Map.of(
          int.class, -1, long.class, -1L, double.class, -1.0, Duration.class, Duration.ofDays(-1));

  @Test
  void gamesCanOverrideNoPublicMethod() {
    assertThat(EXTENDED_BY_GAMES.stream().flatMap(PublicApiTest::publicMethods))
        .isNotEmpty()
        .allMatch(method -> Modifier.isFinal(method.getModifiers()));
  }

  @Test
  void eachSetterHasItsGetter() {
    for (Class<?> type : EXTENDED_BY_GAMES) {
      List<String> names =
          publicMethods(type).map(method -> method.getName().toLowerCase(Locale.ROOT)).toList();
      for (String name : names) {
        if (name.startsWith("set")) {
          assertThat(names).containsAnyOf(name.substring(3), "is" + name.substring(3));
        }
      }
    }
  }

  @Test
  void noSignatureShowsAnInternalType() throws Exception {
    List<String> signatures = new ArrayList<>();
    for (Class<?> type : publicTypes()) {
      signatures.add(type + " extends " + type.getGenericSuperclass());
      signatures.add(type + " implements " + List.of(type.getGenericInterfaces()));
      Stream.concat(Stream.of(type.getDeclaredMethods()), Stream.of(type.getDeclaredConstructors()))
          .filter(member -> (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
          .map(Executable::toGenericString)
          .forEach(signatures::add);
    }
    assertThat(signatures).isNotEmpty().noneMatch(signature -> signature.contains(".internal."));
  }

  @Test
  void eachSettingRejectsNullOrNegativeValueByName() {
    NetTypes types = NetTypes.builder().build();
    for (Object builder :
        List.of(
            NetDriver.server(types),
            NetDriver.client(types),
            TestWorld.builder(types),
            NetLimits.DEFAULT,
            LinkConditions.PERFECT)) {
      publicMethods(builder.getClass())
          .filter(method -> method.getReturnType() == builder.getClass())
          .filter(method -> method.getParameterCount() == 1)
          .filter(method -> method.getParameterTypes()[0] != boolean.class)
          .filter(method -> !method.getName().equals("seed"))
          .forEach(setting -> assertRejectsByName(builder, setting));
    }
  }

  private static void assertRejectsByName(Object builder, Method setting) {
    Object[] bad = {NEGATIVES.get(setting.getParameterTypes()[0])};
    assertThatThrownBy(() -> setting.invoke(builder, bad), "%s", setting)
        .cause()
        .message()
        .containsIgnoringCase(setting.getName().replaceFirst("^with", ""));
  }

  private static Stream<Method> publicMethods(Class<?> type) {
    return Stream.of(type.getDeclaredMethods())
        .filter(method -> Modifier.isPublic(method.getModifiers()));
  }

  private static List<Class<?>> publicTypes() throws Exception {
    Path classes = Path.of(Actor.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    List<Class<?>> types = new ArrayList<>();
    for (String name : List.of("dev.replication", "dev.replication.testing")) {
      try (Stream<Path> files = Files.list(classes.resolve(name.replace('.', '/')))) {
        for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
          types.add(
              Class.forName(name + "." + file.getFileName().toString().replace(".class", "")));
        }
      }
    }
    return types.stream().filter(type -> Modifier.isPublic(type.getModifiers())).toList();
  }
}
