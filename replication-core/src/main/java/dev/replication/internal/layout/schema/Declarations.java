package dev.replication.internal.layout.schema;

import static java.util.stream.Collectors.joining;

import dev.replication.internal.layout.RpcKind;
import dev.replication.internal.layout.schema.SchemaType.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A schema as TypeScript, with the forms that the JavaScript client gives to values. */
public final class Declarations {
  /** The first line of each file. */
  public static final String NOTICE = "// Written by TypeScript.write from the server's classes.";

  /** In the order of {@link Schema.Base}. */
  private static final List<String> BASES =
      List.of("NetObject", "ActorComponent", "Actor", "Pawn", "PlayerController");

  private static final String OF_OBJECTS = "netGuid netClass netName netComponents isDestroyed ";
  private static final String OF_ACTORS =
      OF_OBJECTS
          + "location rotation velocity netBase owner instigator attachParent simulatesPhysics isLocallyOwned netRole ";

  /** The client's own properties for each base, which a field of that name gives way to. */
  private static final List<String> BUILT_IN =
      List.of(
          OF_OBJECTS,
          OF_OBJECTS + "netParent",
          OF_ACTORS,
          OF_ACTORS + "controller",
          OF_ACTORS + "pawn viewTarget");

  private final Schema schema;
  private final Set<String> taken = new HashSet<>(Set.of("Classes", "Net", "Map", "Set"));
  private final Map<String, String> classNames = new LinkedHashMap<>();
  private final Map<Integer, String> typeNames = new HashMap<>();
  private final List<String> types = new ArrayList<>();

  private Declarations(Schema schema) {
    this.schema = schema;
    schema.classes().forEach(each -> classNames.put(binary(each), unique(simple(each))));
  }

  /** Returns the text of a {@code .d.ts} file. */
  public static String of(Schema schema) {
    Declarations all = new Declarations(schema);
    String classes = schema.classes().stream().map(all::declare).collect(joining("\n"));
    schema.inputs().forEach(input -> all.spell(input.type()));
    return String.join(
        "\n",
        NOTICE,
        "import type * as Net from \"replication-client\";\n",
        all.index(),
        classes,
        String.join("\n", all.types));
  }

  /** A page names a class by its simple name if that is unique, and else by its binary one. */
  private String index() {
    Map<String, String> byKey = new LinkedHashMap<>();
    BASES.forEach(base -> byKey.put(base, "Net." + base));
    for (Schema.NetClass each : schema.classes()) {
      long namesakes =
          schema.classes().stream().filter(it -> simple(it).equals(simple(each))).count();
      byKey.put(namesakes == 1 ? simple(each) : binary(each), classNames.get(binary(each)));
    }
    return block(
        "interface Classes",
        byKey.entrySet().stream().map(it -> member(it.getKey(), it.getValue())));
  }

  private String declare(Schema.NetClass netClass) {
    if (binary(netClass).equals("dev.replication.Prediction")) {
      // Its fields and RPCs are the library's own affair.
      return "export type %s = Net.ActorComponent;\n".formatted(classNames.get(binary(netClass)));
    }
    List<String> builtIn = List.of(BUILT_IN.get(netClass.base().ordinal()).split(" "));
    List<Name> names = netClass.fieldNames();
    List<String> members = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      Schema.Field field = netClass.fields().get(i);
      String name = names.get(i).current();
      members.add(
          member(builtIn.contains(name) ? field.owner() + "." + name : name, spell(field.type())));
    }
    members.add(rpcs(netClass, true));
    members.add(rpcs(netClass, false));
    return block(
        "interface %s extends Net.%s"
            .formatted(classNames.get(binary(netClass)), BASES.get(netClass.base().ordinal())),
        members.stream());
  }

  private String rpcs(Schema.NetClass netClass, boolean toServer) {
    return netClass.rpcs().stream()
        .map(schema.rpcs()::get)
        .filter(rpc -> (rpc.kind() == RpcKind.SERVER) == toServer)
        .map(rpc -> "\n    " + member(Name.parse(rpc.name()).current(), signature(rpc)))
        .collect(
            joining("", "readonly $" + (toServer ? "toServer" : "toClient") + "?: {", "\n  };"))
        .replace("{\n  }", "{}");
  }

  private String signature(Schema.Rpc rpc) {
    return IntStream.range(0, rpc.parameters().size())
            .mapToObj(i -> "argument" + (i + 1) + ": " + spell(rpc.parameters().get(i)))
            .collect(joining(", ", "(", ") => "))
        + (rpc.answer().isEmpty() ? "void" : spell(rpc.answer().get(0)));
  }

  /** Java may send null for any object, but a type that says so everywhere would help nobody. */
  private String spell(int place) {
    SchemaType type = schema.types().get(place);
    List<Integer> parts = type.parts();
    String orNull = type.nullable() ? " | null" : "";
    return switch (type.kind()) {
      case BOOLEAN -> "boolean" + orNull;
      case BYTE, SHORT, INT, FLOAT, DOUBLE -> "number" + orNull;
      case LONG -> "bigint" + orNull;
      case CHAR -> "string" + orNull;
      case STRING, UUID -> "string";
      case REFERENCE -> referent(Name.parse(type.name())) + " | null";
      case SERIALIZED, DELTA_SERIALIZED -> "any";
      case OPTIONAL -> element(parts.get(0)) + " | null";
      case PRIMITIVE_ARRAY, LIST, REPLICATED_LIST -> {
        String element = element(parts.get(0));
        yield (element.contains("|") ? "(" + element + ")" : element) + "[]";
      }
      case SET -> "Set<" + element(parts.get(0)).replace(" | null", "") + ">";
      case MAP ->
          "Map<"
              + element(parts.get(0)).replace(" | null", "")
              + ", "
              + element(parts.get(1))
              + ">";
      case ENUM, STRUCT, SEALED -> named(place, type);
    };
  }

  /** A collection boxes its numbers whether or not it means to hold null. */
  private String element(int place) {
    String spelled = spell(place);
    return schema.types().get(place).kind().isPrimitive()
        ? spelled.replace(" | null", "")
        : spelled;
  }

  private String referent(Name name) {
    String simple = name.simple().current();
    return classNames.getOrDefault(
        name.current(), "Net." + (BASES.contains(simple) ? simple : "NetObject"));
  }

  private String named(int place, SchemaType type) {
    String known = typeNames.get(place);
    if (known != null) {
      return known;
    }
    // The name comes first, since a struct may contain itself.
    String name = unique(Name.parse(type.name()).current());
    typeNames.put(place, name);
    List<String> parts =
        IntStream.range(0, type.labels().size()).mapToObj(i -> partOf(type, i)).toList();
    types.add(
        type.kind() == Kind.STRUCT
            ? block("interface " + name, parts.stream())
            : "export type %s = %s;\n"
                .formatted(name, parts.isEmpty() ? "never" : String.join(" | ", parts)));
    return name;
  }

  private String partOf(SchemaType type, int index) {
    String label = Name.parse(type.labels().get(index)).current();
    if (type.kind() == Kind.ENUM) {
      return '"' + label + '"';
    }
    int part = type.parts().get(index);
    if (type.kind() == Kind.STRUCT) {
      return member(label, spell(part));
    }
    return switch (schema.types().get(part).kind()) {
      case SEALED -> spell(part);
      case STRUCT -> "({ $type: \"%s\" } & %s)".formatted(label, spell(part));
      default -> "{ $type: \"%s\"; value: %s }".formatted(label, spell(part));
    };
  }

  private String unique(String wanted) {
    String plain = wanted.replaceAll("[^\\p{L}\\p{N}_$]", "_");
    String name = plain;
    for (int count = 2; !taken.add(name); count++) {
      name = plain + count;
    }
    return name;
  }

  private static String member(String name, String type) {
    return (name.matches("[\\w$]+") ? name : '"' + name + '"') + ": " + type + ";";
  }

  private static String block(String head, Stream<String> members) {
    return members
        .map(each -> "  " + each + "\n")
        .collect(joining("", "export " + head + " {\n", "}\n"));
  }

  private static String binary(Schema.NetClass netClass) {
    return Name.parse(netClass.name()).current();
  }

  private static String simple(Schema.NetClass netClass) {
    return Name.parse(netClass.name()).simple().current();
  }
}
