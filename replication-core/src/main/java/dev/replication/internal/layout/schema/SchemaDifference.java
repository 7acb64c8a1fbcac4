package dev.replication.internal.layout.schema;

import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.bits.Quantizer;
import dev.replication.internal.layout.schema.SchemaType.Kind;
import dev.replication.internal.support.PeerText;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Says by class and member how a peer's schema differs from ours. It looks inside each of our named
 * types once and keeps a few findings, so a peer cannot make it take long or hold much.
 */
public final class SchemaDifference {
  private static final int MAX_FINDINGS = 4;
  private static final int MAX_QUOTED_CHARS = 160;

  private final Schema ours;
  private final Schema theirs;
  private final List<String> findings = new ArrayList<>();
  private final BitSet opened = new BitSet();

  private SchemaDifference(Schema ours, Schema theirs) {
    this.ours = ours;
    this.theirs = theirs;
  }

  /** Returns the differences from the bytes of a peer's schema, in text that is safe to log. */
  public static String between(Schema ours, byte[] peer) {
    String fix = " Build both ends from the same classes.";
    Schema theirs;
    try {
      theirs = SchemaFormat.read(peer);
    } catch (MalformedDataException unreadable) {
      return "The other end's schema cannot be read: " + unreadable.getMessage() + "." + fix;
    }
    if (ours.equals(theirs)) {
      return "Both ends describe the same types.";
    }
    List<String> findings = new SchemaDifference(ours, theirs).find();
    return findings.stream().limit(MAX_FINDINGS).collect(Collectors.joining(" "))
        + (findings.size() > MAX_FINDINGS ? " There is more." : "")
        + fix;
  }

  private List<String> find() {
    match(
        "",
        " is registered",
        byName(ours.classes(), Schema.NetClass::name),
        byName(theirs.classes(), Schema.NetClass::name),
        this::compareClasses);
    match(
        "In the input of a Prediction, ",
        " exists",
        inputsOf(ours),
        inputsOf(theirs),
        (place, own, other) -> compareTypes(place, own.type(), other.type()));
    if (findings.isEmpty()) {
      findings.add("The ends have the same members, inherited or shared in a different way.");
    }
    return findings;
  }

  private void compareClasses(String name, Schema.NetClass own, Schema.NetClass other) {
    String in = "In " + name + ", ";
    compare(in + "the base class", spell(own.base()), spell(other.base()));
    compare(in + "the registered parent", parentOf(ours, own), parentOf(theirs, other));
    match(
        in,
        " exists",
        byName(own.fields(), SchemaDifference::nameOf),
        byName(other.fields(), SchemaDifference::nameOf),
        this::compareFields);
    match(in, " exists", rpcsOf(ours, own), rpcsOf(theirs, other), this::compareRpcs);
  }

  private void compareFields(String place, Schema.Field own, Schema.Field other) {
    if (compareTypes(place, own.type(), other.type())) {
      compare(place, "sent as a " + spell(own.encoding()), "sent as a " + spell(other.encoding()));
    }
  }

  private void compareRpcs(String place, Schema.Rpc own, Schema.Rpc other) {
    if (compare(place, spell(own), spell(other))) {
      for (int i = 0; i < own.parameters().size(); i++) {
        compareTypes(
            place + " argument " + (i + 1), own.parameters().get(i), other.parameters().get(i));
      }
      if (!own.answer().isEmpty()) {
        compareTypes(place + " answer", own.answer().get(0), other.answer().get(0));
      }
    }
  }

  /** Returns whether the two agree at their top level. */
  private boolean compareTypes(String place, int ownPlace, int otherPlace) {
    SchemaType own = ours.types().get(ownPlace);
    SchemaType other = theirs.types().get(otherPlace);
    if (!compare(place, spell(ours, ownPlace), spell(theirs, otherPlace))
        || own.kind() != other.kind()) {
      return false;
    }
    if (own.name().isEmpty()) {
      for (int i = 0; i < Math.min(own.parts().size(), other.parts().size()); i++) {
        boolean key = i < own.parts().size() - 1;
        compareTypes(place + (key ? "[key]" : "[]"), own.parts().get(i), other.parts().get(i));
      }
    } else if (!opened.get(ownPlace)) {
      opened.set(ownPlace);
      compareLabelled(place, own, other);
    }
    return true;
  }

  private void compareLabelled(String place, SchemaType own, SchemaType other) {
    if (own.labels().equals(other.labels())) {
      for (int i = 0; i < own.parts().size(); i++) {
        compareTypes(place + "." + own.labels().get(i), own.parts().get(i), other.parts().get(i));
      }
      return;
    }
    int before = findings.size();
    match(
        place + ".",
        " exists",
        byName(own.labels(), label -> label),
        byName(other.labels(), label -> label),
        (member, a, b) -> {});
    if (findings.size() == before) {
      note(place + " has the members of " + own.name() + " in another order on the other end.");
    }
  }

  private interface Comparison<T> {
    void compare(String place, T own, T other);
  }

  private <T> void match(
      String prefix, String verb, Map<String, T> own, Map<String, T> other, Comparison<T> both) {
    other.forEach(
        (name, theirOwn) -> {
          T ourOwn = own.get(name);
          if (ourOwn == null) {
            note(prefix + quote(name) + verb + " only on the other end.");
          } else {
            both.compare(prefix + name, ourOwn, theirOwn);
          }
        });
    own.keySet().stream()
        .filter(name -> !other.containsKey(name))
        .forEach(name -> note(prefix + name + verb + " only on this end."));
  }

  private boolean compare(String place, String own, String other) {
    if (!own.equals(other)) {
      note(place + " is " + own + " on this end and " + quote(other) + " on the other.");
    }
    return own.equals(other);
  }

  private void note(String finding) {
    if (findings.size() <= MAX_FINDINGS) {
      findings.add(finding);
    }
  }

  private static <T> Map<String, T> byName(List<T> items, Function<T, String> name) {
    Map<String, T> named = new LinkedHashMap<>();
    items.forEach(item -> named.put(name.apply(item), item));
    return named;
  }

  private static Map<String, Schema.Rpc> rpcsOf(Schema schema, Schema.NetClass type) {
    return byName(
        type.rpcs().stream().map(schema.rpcs()::get).toList(),
        rpc -> shorten(rpc.owner()) + "." + shorten(rpc.name()) + "()");
  }

  private static Map<String, Schema.Input> inputsOf(Schema schema) {
    return byName(schema.inputs(), input -> spell(schema, input.type()));
  }

  private static String nameOf(Schema.Field field) {
    return field.owner() + "." + field.name();
  }

  private static String parentOf(Schema schema, Schema.NetClass type) {
    return type.parent() < 0 ? "none" : schema.classes().get(type.parent()).name();
  }

  private static String spell(Schema.Rpc rpc) {
    return "%s %s RPC of %s argument(s)%s"
        .formatted(
            rpc.reliable() ? "a reliable" : "an unreliable",
            spell(rpc.kind()),
            rpc.parameters().size(),
            !rpc.answers()
                ? ""
                : rpc.answer().isEmpty() ? " with an empty answer" : " with an answer");
  }

  private static String spell(Schema schema, int place) {
    SchemaType type = schema.types().get(place);
    Quantizer.Grid grid = type.grid();
    boolean floating = type.kind() == Kind.FLOAT || type.kind() == Kind.DOUBLE;
    return (type.kind().isPrimitive() && type.nullable() ? "boxed " : "")
        + spell(type.kind())
        + (grid == null ? "" : grid.quantizer(floating))
        + (type.name().isEmpty() ? "" : " " + shorten(type.name()));
  }

  private static String spell(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static String quote(String text) {
    return PeerText.escape(shorten(text));
  }

  private static String shorten(String text) {
    return text.length() > MAX_QUOTED_CHARS ? text.substring(0, MAX_QUOTED_CHARS) + "..." : text;
  }
}
