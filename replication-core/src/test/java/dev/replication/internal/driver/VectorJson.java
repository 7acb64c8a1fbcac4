package dev.replication.internal.driver;

import static java.util.stream.Collectors.joining;

import dev.replication.Actor;
import dev.replication.NetObject;
import dev.replication.NetRole;
import dev.replication.Pawn;
import dev.replication.PlayerController;
import dev.replication.Replicated;
import dev.replication.Rotator;
import dev.replication.Vec3;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;

/** Writes a game's objects and values as the JSON of the test vectors. It knows no encoding. */
final class VectorJson {
  private VectorJson() {}

  /** Returns the JSON of each property that the game can see on an object. */
  static Map<String, String> propertiesOf(NetObject object) {
    Map<String, String> all = new LinkedHashMap<>();
    all.put("class", of(object.getClass().getName().replaceAll(".*[.$]", "")));
    if (object instanceof Actor actor) {
      Rotator turn = actor.rotation();
      all.put("location", axes(actor.location()));
      all.put("rotation", of(List.of(turn.yaw(), turn.pitch(), turn.roll())));
      all.put("velocity", axes(actor.velocity()));
      all.put("owned", of(actor.isLocallyOwned()));
      all.put("autonomous", of(actor.netRole() == NetRole.AUTONOMOUS_PROXY));
      all.put("owner", of(actor.owner()));
      all.put("instigator", of(actor.instigator()));
      all.put("attachParent", of(actor.attachParent()));
      all.put("base", of(actor.netBase()));
      all.put("simulatesPhysics", of(actor.simulatesPhysics()));
    }
    if (object instanceof Pawn pawn) {
      all.put("controller", of(pawn.controller()));
    }
    if (object instanceof PlayerController player) {
      all.put("pawn", of(player.pawn()));
      all.put("viewTarget", of(player.viewTarget()));
    }
    for (Field field : fieldsOf(object)) {
      if (field.isAnnotationPresent(Replicated.class)) {
        all.put("." + field.getName(), of(Privates.get(object, field.getName())));
      }
    }
    return all;
  }

  static String of(Object value) {
    if (value == null || value instanceof Boolean) {
      return String.valueOf(value);
    } else if (value instanceof NetObject object) {
      return String.valueOf(object.netGuid());
    } else if (value instanceof String || value instanceof Long || value instanceof UUID) {
      return quote(value.toString());
    } else if (value instanceof Enum<?> constant) {
      return quote(constant.name());
    } else if (value instanceof Character unit) {
      return String.valueOf((int) unit);
    } else if (value instanceof Number number) {
      return number(number.doubleValue());
    } else if (value instanceof Optional<?> optional) {
      return of(optional.orElse(null));
    } else if (value instanceof Map<?, ?> map) {
      return of(map.entrySet().stream().map(e -> Arrays.asList(e.getKey(), e.getValue())).toList());
    } else if (value instanceof Collection<?> elements) {
      return array(elements.stream().map(VectorJson::of).toList());
    } else if (value.getClass().isArray()) {
      return of(
          IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).toList());
    }
    return struct(value);
  }

  /** Joins elements that are JSON already. */
  static String array(List<String> elements) {
    return "[" + String.join(",", elements) + "]";
  }

  /** Joins members whose values are JSON already. */
  static String object(Map<?, String> members) {
    return members.entrySet().stream()
        .map(member -> quote(member.getKey().toString()) + ":" + member.getValue())
        .collect(joining(", ", "{", "}"));
  }

  private static String struct(Object value) {
    Map<String, String> members = new LinkedHashMap<>();
    for (Field field : fieldsOf(value)) {
      members.put(field.getName(), of(Privates.get(value, field.getName())));
    }
    boolean variant = Arrays.stream(value.getClass().getInterfaces()).anyMatch(Class::isSealed);
    return object(variant ? Map.of(value.getClass().getSimpleName(), object(members)) : members);
  }

  private static List<Field> fieldsOf(Object value) {
    List<Field> fields = new ArrayList<>(List.of(value.getClass().getDeclaredFields()));
    fields.removeIf(field -> Modifier.isStatic(field.getModifiers()));
    fields.sort(Comparator.comparing(Field::getName));
    return fields;
  }

  private static String axes(Vec3 vector) {
    return of(List.of(vector.x(), vector.y(), vector.z()));
  }

  /** The digits of {@code Double.toString} depend on the JDK's version, and these do not. */
  private static String number(double value) {
    for (int digits = 1; ; digits++) {
      BigDecimal rounded = new BigDecimal(value).round(new MathContext(digits));
      if (Double.parseDouble(rounded.toString()) == value) {
        return rounded.toPlainString();
      }
    }
  }

  private static String quote(String text) {
    return text.chars()
        .mapToObj(
            c ->
                c < ' ' || c > '~' || c == '"' || c == '\\'
                    ? "\\u%04x".formatted(c)
                    : Character.toString(c))
        .collect(joining("", "\"", "\""));
  }
}
