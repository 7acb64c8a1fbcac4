package dev.replication.versions;

import static java.util.stream.Collectors.joining;

import dev.replication.ReplicatedList;
import dev.replication.ReplicatedMap;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Random types as two builds, 0 and 1, have them, and a plain model of what each should make of the
 * other's values. It knows which member is which by identity, and never by name.
 */
final class Lineage {
  /** The view of a constant or variant that the receiver lacks. */
  private static final Object LOST = new Object();

  private static final int CONSTRUCTED = 7;

  final Random random;
  final ClassLoader[] loaders = new ClassLoader[2];

  /** Whether new values may be constants and variants that only their own build has. */
  boolean ownOnes;

  private final List<Declared> declared = new ArrayList<>();
  private int names;

  interface Type {
    String java(int build);

    /** Returns a value that keeps much of an old one, so that it can travel as a patch. */
    Object make(int build, Object old) throws Exception;

    /** Returns plain data for what a value of one build should be in another. */
    Object view(Object value, int from, int to) throws Exception;

    /** Returns the view of what a record gets for a member that the sender lacks. */
    default Object blank(int build) {
      return null;
    }

    default String annotation(int build) {
      return "";
    }
  }

  private interface Declared extends Type {
    String declaration(int build);
  }

  /** Has a name in each build, or null where it does not exist. One of them tells of a rename. */
  record Label(List<String> names, int teller, List<Integer> order) {
    boolean isIn(int build) {
      return names.get(build) != null;
    }

    String formerly(int build) {
      String other = names.get(1 - build);
      return build == teller && other != null && !other.equals(names.get(build))
          ? "@Formerly(\"" + other + "\") "
          : "";
    }
  }

  record Member(Label label, Type type) {}

  Lineage(long seed) {
    random = new Random(seed);
  }

  String declarations(int build) {
    return declared.stream().map(type -> type.declaration(build)).collect(joining("\n"));
  }

  Label label(String prefix, boolean shared) {
    String name = prefix + names++;
    String other = random.nextInt(4) == 0 ? prefix + names++ : name;
    int lacking = shared ? -1 : random.nextInt(6);
    return new Label(
        Arrays.asList(lacking == 0 ? null : name, lacking == 1 ? null : other),
        random.nextInt(2),
        List.of(random.nextInt(), random.nextInt()));
  }

  Struct struct(int depth, boolean isRecord, String prefix) {
    List<Member> members = new ArrayList<>();
    for (int i = random.nextInt(depth == 3 ? 8 : 4); i >= 0; i--) {
      members.add(new Member(label("m", i == 0), type(depth - 1)));
    }
    return new Struct(label(prefix, true), isRecord, members);
  }

  Type type(int depth) {
    return switch (random.nextInt(depth <= 0 ? 4 : 12)) {
      case 0, 1 -> number(random.nextInt(5) == 0);
      case 2 -> new Text();
      case 3 -> choice();
      case 4, 5 -> declare(struct(depth, random.nextBoolean(), "S"));
      case 6 -> declare(new Sealed(depth));
      case 7 -> new Maybe(boxed(depth - 1));
      case 8 -> new Many(number(false), List.of("[]", pick("[]", "List")));
      case 9 -> new Many(boxed(depth - 1), List.of("List", "List"));
      case 10 ->
          random.nextBoolean()
              ? new Many(boxed(depth - 1), List.of("ReplicatedList", "ReplicatedList"))
              : new Many(new Text(), List.of(pick("Set", "List"), "Set"));
      default -> new Table(random.nextBoolean() ? new Text() : choice(), boxed(depth - 1));
    };
  }

  private Type boxed(int depth) {
    Type type = type(depth);
    return type instanceof Num ? number(true) : type;
  }

  private Num number(boolean boxed) {
    boolean whole = random.nextBoolean();
    Supplier<String> kind =
        () -> whole ? pick("byte", "short", "int", "long") : pick("float", "double");
    Supplier<String> grid =
        () ->
            random.nextBoolean()
                ? ""
                : "@Quantize(min = -%s, max = %s, step = %s) "
                    .formatted(
                        pick("50", "64"), pick("50", "120"), whole ? "1" : pick("0.5", "0.125"));
    return new Num(whole, boxed, List.of(kind.get(), kind.get()), List.of(grid.get(), grid.get()));
  }

  private Type choice() {
    return declare(
        new Choice(
            label("E", true), IntStream.range(0, 5).mapToObj(i -> label("C", i == 0)).toList()));
  }

  private Declared declare(Declared type) {
    declared.add(type);
    return type;
  }

  private String pick(String... options) {
    return options[random.nextInt(options.length)];
  }

  private Class<?> load(Label label, int build) throws ClassNotFoundException {
    return loaders[build].loadClass("game." + label.names.get(build));
  }

  private boolean isAllowed(Label label, int build) {
    return label.isIn(build) && (ownOnes || label.isIn(1 - build));
  }

  private Object makeOrKeep(Type type, int build, Object old) throws Exception {
    return old != null && random.nextInt(3) > 0 ? old : type.make(build, old);
  }

  private static Object viewOf(Type type, Object value, int from, int to) throws Exception {
    return value == null ? null : type.view(value, from, to);
  }

  private static Object orNull(Object view) {
    return view == LOST ? null : view;
  }

  private final class Num implements Type {
    private final boolean whole;
    private final boolean boxed;
    private final List<String> kinds;
    private final List<String> grids;

    Num(boolean whole, boolean boxed, List<String> kinds, List<String> grids) {
      this.whole = whole;
      this.boxed = boxed;
      this.kinds = kinds;
      this.grids = grids;
    }

    @Override
    public String java(int build) {
      return boxed ? box(build) : kinds.get(build);
    }

    String box(int build) {
      String kind = kinds.get(build);
      return kind.equals("int")
          ? "Integer"
          : Character.toUpperCase(kind.charAt(0)) + kind.substring(1);
    }

    @Override
    public Object make(int build, Object old) throws Exception {
      int steps = random.nextInt(-50, 51);
      return Class.forName("java.lang." + box(build))
          .getMethod("valueOf", String.class)
          .invoke(null, whole ? Integer.toString(steps) : Double.toString(steps / 2.0));
    }

    @Override
    public Object view(Object value, int from, int to) {
      return ((Number) value).doubleValue();
    }

    @Override
    public Object blank(int build) {
      return boxed ? null : 0.0;
    }

    @Override
    public String annotation(int build) {
      return grids.get(build);
    }
  }

  private final class Text implements Type {
    @Override
    public String java(int build) {
      return "String";
    }

    @Override
    public Object make(int build, Object old) {
      return "text " + random.nextInt(1_000_000);
    }

    @Override
    public Object view(Object value, int from, int to) {
      return value;
    }

    @Override
    public Object blank(int build) {
      return "";
    }
  }

  private final class Choice implements Declared {
    private final Label name;
    private final List<Label> constants;

    Choice(Label name, List<Label> constants) {
      this.name = name;
      this.constants = constants;
    }

    @Override
    public String java(int build) {
      return name.names.get(build);
    }

    @Override
    public String declaration(int build) {
      return constants.stream()
          .filter(constant -> constant.isIn(build))
          .sorted(Comparator.comparing(constant -> constant.order.get(build)))
          .map(constant -> constant.formerly(build) + constant.names.get(build))
          .collect(joining(", ", "enum " + java(build) + " {", "}"));
    }

    @Override
    public Object make(int build, Object old) throws Exception {
      List<Label> allowed = constants.stream().filter(one -> isAllowed(one, build)).toList();
      return get(load(name, build), allowed.get(random.nextInt(allowed.size())).names.get(build))
          .get(null);
    }

    @Override
    public Object view(Object value, int from, int to) {
      Label constant =
          constants.stream()
              .filter(one -> value.toString().equals(one.names.get(from)))
              .findAny()
              .orElseThrow();
      return constant.isIn(to) ? constant : LOST;
    }
  }

  /** A record or a plain class. With other words around its members, also an actor or component. */
  final class Struct implements Declared {
    final Label name;
    private final boolean isRecord;
    private final List<Member> members;
    private String parent = "";

    Struct(Label name, boolean isRecord, List<Member> members) {
      this.name = name;
      this.isRecord = isRecord;
      this.members = members;
    }

    @Override
    public String java(int build) {
      return name.names.get(build);
    }

    @Override
    public String declaration(int build) {
      return name.formerly(build)
          + (isRecord
              ? membersIn(build)
                  .map(member -> declare(member, build))
                  .collect(joining(", ", "record " + java(build) + "(", ") " + parent + " {}"))
              : "class %s { %s }".formatted(java(build), fields("", build)));
    }

    String fields(String annotation, int build) {
      return membersIn(build)
          .map(
              member ->
                  annotation
                      + declare(member, build)
                      + (isPrimitive(member) ? " = " + CONSTRUCTED : "")
                      + ";")
          .collect(joining("\n"));
    }

    Class<?> load(int build) throws ClassNotFoundException {
      return Lineage.this.load(name, build);
    }

    Object construct(int build, Object... components) throws Exception {
      var constructor = load(build).getDeclaredConstructors()[0];
      constructor.setAccessible(true);
      return constructor.newInstance(components);
    }

    @Override
    public Object make(int build, Object old) throws Exception {
      List<Object> values = new ArrayList<>();
      Object made = isRecord ? null : construct(build);
      for (Member member : membersIn(build).toList()) {
        Field field = field(member, build);
        values.add(makeOrKeep(member.type, build, old == null ? null : field.get(old)));
        if (!isRecord) {
          field.set(made, values.get(values.size() - 1));
        }
      }
      return isRecord ? construct(build, values.toArray()) : made;
    }

    void change(Object object, int build) throws Exception {
      for (Member member : membersIn(build).toList()) {
        Field field = field(member, build);
        field.set(object, makeOrKeep(member.type, build, field.get(object)));
      }
    }

    @Override
    public Object view(Object value, int from, int to) throws Exception {
      Map<String, Object> view = new HashMap<>();
      for (Member member : membersIn(to).toList()) {
        view.put(
            member.label.names.toString(),
            member.label.isIn(from)
                ? orNull(viewOf(member.type, field(member, from).get(value), from, to))
                : isRecord
                    ? member.type.blank(to)
                    : isPrimitive(member) ? (Object) (double) CONSTRUCTED : null);
      }
      return view;
    }

    private Stream<Member> membersIn(int build) {
      return members.stream()
          .filter(member -> member.label.isIn(build))
          .sorted(Comparator.comparing(member -> member.label.order.get(build)));
    }

    private Field field(Member member, int build) throws Exception {
      return get(load(build), member.label.names.get(build));
    }

    private static boolean isPrimitive(Member member) {
      return member.type instanceof Num number && !number.boxed;
    }

    private static String declare(Member member, int build) {
      return member.label.formerly(build)
          + member.type.annotation(build)
          + member.type.java(build)
          + " "
          + member.label.names.get(build);
    }
  }

  private final class Sealed implements Declared {
    private final String name = "I" + names++;
    private final List<Struct> variants = new ArrayList<>();

    Sealed(int depth) {
      for (int i = 0; i < 3; i++) {
        Struct variant = new Struct(label("V", i == 0), true, struct(depth - 1, true, "V").members);
        variant.parent = "implements " + name;
        variants.add(variant);
      }
    }

    @Override
    public String java(int build) {
      return name;
    }

    @Override
    public String declaration(int build) {
      return variants.stream()
          .filter(variant -> variant.name.isIn(build))
          .map(variant -> variant.declaration(build))
          .collect(joining("\n", "sealed interface " + name + " {}\n", ""));
    }

    @Override
    public Object make(int build, Object old) throws Exception {
      List<Struct> allowed = variants.stream().filter(one -> isAllowed(one.name, build)).toList();
      Struct variant = allowed.get(random.nextInt(allowed.size()));
      return variant.make(build, variant.load(build).isInstance(old) ? old : null);
    }

    @Override
    public Object view(Object value, int from, int to) throws Exception {
      Struct variant =
          variants.stream()
              .filter(one -> value.getClass().getSimpleName().equals(one.java(from)))
              .findAny()
              .orElseThrow();
      return variant.name.isIn(to) ? List.of(variant.name, variant.view(value, from, to)) : LOST;
    }
  }

  private record Maybe(Type content) implements Type {
    @Override
    public String java(int build) {
      return "Optional<" + content.java(build) + ">";
    }

    @Override
    public Object make(int build, Object old) throws Exception {
      return Optional.of(
          content.make(build, old == null ? null : ((Optional<?>) old).orElseThrow()));
    }

    @Override
    public Object view(Object value, int from, int to) throws Exception {
      return Optional.ofNullable(
          orNull(viewOf(content, ((Optional<?>) value).orElse(null), from, to)));
    }

    @Override
    public Object blank(int build) {
      return Optional.empty();
    }
  }

  private final class Many implements Type {
    private final Type element;
    private final List<String> containers;

    Many(Type element, List<String> containers) {
      this.element = element;
      this.containers = containers;
    }

    @Override
    public String java(int build) {
      String container = containers.get(build);
      return container.equals("[]")
          ? element.java(build) + "[]"
          : container
              + "<"
              + (element instanceof Num number ? number.box(build) : element.java(build))
              + ">";
    }

    @Override
    public String annotation(int build) {
      return element instanceof Num ? element.annotation(build) : "";
    }

    @Override
    @SuppressWarnings("unchecked")
    public Object make(int build, Object old) throws Exception {
      List<Object> elements =
          old instanceof ReplicatedList<?> ? (List<Object>) old : elementsOf(old);
      boolean grows =
          (element instanceof Num || element instanceof Choice) && random.nextInt(20) == 0;
      for (int edit = grows ? 400 : 3; edit > 0; edit--) {
        int place = random.nextInt(elements.size() + 1);
        if (place == elements.size() || grows) {
          elements.add(place, element.make(build, null));
        } else if (random.nextInt(3) == 0) {
          elements.remove(place);
        } else {
          elements.set(place, element.make(build, elements.get(place)));
        }
      }
      return switch (containers.get(build)) {
        case "Set" -> new LinkedHashSet<>(elements);
        case "List" -> elements;
        case "[]" -> {
          Object array =
              Array.newInstance(
                  (Class<?>) element.make(build, null).getClass().getField("TYPE").get(null),
                  elements.size());
          IntStream.range(0, elements.size()).forEach(i -> Array.set(array, i, elements.get(i)));
          yield array;
        }
        default -> {
          List<Object> tracked = old == null ? new ReplicatedList<>() : elements;
          tracked.addAll(old == null ? elements : List.of());
          yield tracked;
        }
      };
    }

    @Override
    public Object view(Object value, int from, int to) throws Exception {
      Collection<Object> view = containers.contains("Set") ? new HashSet<>() : new ArrayList<>();
      for (Object each : elementsOf(value)) {
        view.add(viewOf(element, each, from, to));
      }
      view.removeIf(each -> each == LOST);
      return view;
    }

    @Override
    public Object blank(int build) {
      return containers.contains("Set") ? new HashSet<>() : List.of();
    }

    private static List<Object> elementsOf(Object value) {
      if (value instanceof Collection<?> collection) {
        return new ArrayList<>(collection);
      }
      int length = value == null ? 0 : Array.getLength(value);
      return new ArrayList<>(
          IntStream.range(0, length).mapToObj(i -> Array.get(value, i)).toList());
    }
  }

  private final class Table implements Type {
    private final Type key;
    private final Type content;
    private final List<String> containers =
        List.of(pick("Map", "ReplicatedMap"), pick("Map", "ReplicatedMap"));

    Table(Type key, Type content) {
      this.key = key;
      this.content = content;
    }

    @Override
    public String java(int build) {
      return "%s<%s, %s>".formatted(containers.get(build), key.java(build), content.java(build));
    }

    @Override
    public Object make(int build, Object old) throws Exception {
      Map<Object, Object> map =
          containers.get(build).equals("Map") ? new LinkedHashMap<>() : new ReplicatedMap<>();
      for (var entry : (old == null ? Map.of() : (Map<?, ?>) old).entrySet()) {
        if (random.nextInt(4) > 0) {
          map.put(entry.getKey(), makeOrKeep(content, build, entry.getValue()));
        }
      }
      map.put(key.make(build, null), content.make(build, null));
      return map;
    }

    @Override
    public Object view(Object value, int from, int to) throws Exception {
      Map<Object, Object> view = new HashMap<>();
      for (var entry : ((Map<?, ?>) value).entrySet()) {
        view.put(
            viewOf(key, entry.getKey(), from, to), viewOf(content, entry.getValue(), from, to));
      }
      view.remove(LOST);
      view.values().removeIf(each -> each == LOST);
      return view;
    }

    @Override
    public Object blank(int build) {
      return Map.of();
    }
  }

  static Field get(Class<?> type, String name) throws NoSuchFieldException {
    Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
