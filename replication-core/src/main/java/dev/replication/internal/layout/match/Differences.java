package dev.replication.internal.layout.match;

import static dev.replication.TypeDifference.Effect.ADAPTED;
import static dev.replication.TypeDifference.Effect.DISCONNECTS;
import static dev.replication.TypeDifference.Effect.ONLY_ON_CLIENT;
import static dev.replication.TypeDifference.Effect.ONLY_ON_SERVER;
import static dev.replication.TypeDifference.Effect.SKIPPED;

import dev.replication.TypeDifference;
import dev.replication.TypeDifference.Effect;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.RpcKind;
import dev.replication.internal.layout.schema.Name;
import dev.replication.internal.layout.schema.NameMatch;
import dev.replication.internal.layout.schema.Schema;
import dev.replication.internal.layout.schema.SchemaFormat;
import dev.replication.internal.layout.schema.SchemaType;
import dev.replication.internal.layout.schema.SchemaType.Kind;
import dev.replication.internal.layout.value.Adapters;
import dev.replication.internal.layout.value.ForeignTypes;
import dev.replication.internal.layout.value.Shape;
import dev.replication.internal.support.PeerText;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Says by class and member how a server's schema differs from a client's. It looks inside each of
 * the client's named types once and keeps only so many findings, so a peer cannot make it take long
 * or hold much.
 */
public final class Differences {
  private static final int MOST_LISTED = 10_000;
  private static final int MOST_IN_A_REFUSAL = 4;
  private static final int MAX_QUOTED_CHARS = 160;

  private record Finding(
      String context, String member, Effect effect, String fact, String result) {}

  /** How the text calls the client and the server, the latter also after the client's name. */
  private record Ends(String client, String server, String serverAgain) {}

  private interface Pair {
    void compare(int own, int other);
  }

  private final Schema ours;
  private final Schema theirs;
  private final List<Shape> ourShapes;
  private final List<Shape> theirShapes;
  private final Ends ends;
  private final Map<String, Finding> findings = new LinkedHashMap<>();
  private final BitSet opened = new BitSet();
  private String context = "";

  private Differences(Schema ours, Schema theirs, Ends ends) {
    this.ours = ours;
    this.theirs = theirs;
    this.ends = ends;
    ourShapes = ForeignTypes.shapesOf(ours.types(), null);
    theirShapes = ForeignTypes.shapesOf(theirs.types(), null);
    compareClasses();
    compareInputs();
  }

  /** Returns each difference with what it does to a client that adapts. */
  public static List<TypeDifference> list(Schema client, Schema server) {
    Ends ends = new Ends("the client", "the server", "the server");
    return new Differences(client, server, ends)
        .findings.values().stream()
            .map(
                it -> new TypeDifference(it.member, it.effect, (it.fact + " " + it.result).strip()))
            .toList();
  }

  /** Returns the first differences from the bytes of a peer's schema, as the reason to part. */
  public static String refusal(Schema ours, byte[] peer) {
    String fix = " Build both ends from the same classes, or let the server acceptOtherVersions().";
    Schema theirs;
    try {
      theirs = SchemaFormat.read(peer);
    } catch (MalformedDataException unreadable) {
      return "The other end's schema cannot be read: " + unreadable.getMessage() + "." + fix;
    }
    if (ours.equals(theirs)) {
      return "Both ends describe the same types.";
    }
    var found =
        new Differences(ours, theirs, new Ends("this end", "the other end", "the other"))
            .findings.values();
    if (found.isEmpty()) {
      return "The ends have the same members, inherited or shared in a different way." + fix;
    }
    return found.stream()
            .limit(MOST_IN_A_REFUSAL)
            .map(it -> it.context + it.fact)
            .collect(Collectors.joining(" "))
        + (found.size() > MOST_IN_A_REFUSAL ? " There is more." : "")
        + fix;
  }

  private void compareClasses() {
    int[] partners = theirs.partnersOfClasses(ours);
    BitSet matched = new BitSet();
    for (int i = 0; i < partners.length; i++) {
      Schema.NetClass other = theirs.classes().get(i);
      context = "";
      if (partners[i] >= 0) {
        matched.set(partners[i]);
        compareClass(ours.classes().get(partners[i]), other);
      } else if (other.base() == Schema.Base.PLAYER_CONTROLLER) {
        registered(other, DISCONNECTS, ends.server, "A player who is given one is disconnected.");
      } else {
        registered(other, ONLY_ON_SERVER, ends.server, "Its objects are left out.");
      }
    }
    context = "";
    for (int i = matched.nextClearBit(0);
        i < ours.classes().size();
        i = matched.nextClearBit(i + 1)) {
      registered(ours.classes().get(i), ONLY_ON_CLIENT, ends.client, "None arrives.");
    }
  }

  private void registered(Schema.NetClass type, Effect effect, String end, String result) {
    Name name = Name.parse(type.name());
    note(
        quote(name.simple().current()),
        effect,
        quote(name.current()) + " is registered only on " + end + ".",
        result);
  }

  private void compareClass(Schema.NetClass own, Schema.NetClass other) {
    Name name = Name.parse(own.name());
    String member = quote(name.simple().current());
    compare(
        member,
        "named " + name.current(),
        "named " + Name.parse(other.name()).current(),
        ADAPTED,
        "");
    context = "In " + quote(name.current()) + ", ";
    if (own.base() != other.base()) {
      boolean seats = other.base() == Schema.Base.PLAYER_CONTROLLER;
      compare(
          member,
          "based on " + Spelling.of(own.base()),
          "based on " + Spelling.of(other.base()),
          seats ? DISCONNECTS : SKIPPED,
          "Its objects are left out.");
      return;
    }
    match(
        own.fieldNames(),
        other.fieldNames(),
        i -> nameOf(own.fields().get(i)),
        i -> nameOf(other.fields().get(i)),
        List.of("It stays as constructed.", "The client ignores it."),
        (mine, yours) ->
            compareTypes(
                nameOf(own.fields().get(mine)),
                own.fields().get(mine).type(),
                other.fields().get(yours).type(),
                SKIPPED));
    IntFunction<Schema.Rpc> ownRpc = i -> ours.rpcs().get(own.rpcs().get(i));
    IntFunction<Schema.Rpc> otherRpc = i -> theirs.rpcs().get(other.rpcs().get(i));
    match(
        ours.rpcNames(own),
        theirs.rpcNames(other),
        i -> nameOf(ownRpc.apply(i)),
        i -> nameOf(otherRpc.apply(i)),
        List.of("Its calls do not reach the server.", "Its calls do not reach the client."),
        (mine, yours) -> compareRpcs(ownRpc.apply(mine), otherRpc.apply(yours)));
  }

  private void compareRpcs(Schema.Rpc own, Schema.Rpc other) {
    String member = nameOf(own);
    boolean fits =
        (own.kind() == RpcKind.SERVER) == (other.kind() == RpcKind.SERVER)
            && own.parameters().size() == other.parameters().size()
            && (other.answers() || !own.answers())
            && own.answer().size() <= other.answer().size();
    compare(
        member,
        Spelling.of(own),
        Spelling.of(other),
        fits ? ADAPTED : SKIPPED,
        fits ? "" : "Its calls are dropped.");
    for (int i = 0; fits && i < own.parameters().size(); i++) {
      compareTypes(
          member + " argument " + (i + 1),
          own.parameters().get(i),
          other.parameters().get(i),
          SKIPPED);
    }
    if (fits && !own.answer().isEmpty()) {
      compareTypes(member + " answer", own.answer().get(0), other.answer().get(0), SKIPPED);
    }
  }

  /**
   * The component says which inputs meet, so a last two are taken for a pair whatever their names.
   */
  private void compareInputs() {
    context = "In the input of a Prediction, ";
    List<Name> own = ours.inputs().stream().map(input -> inputName(ours, input)).toList();
    List<Name> other = theirs.inputs().stream().map(input -> inputName(theirs, input)).toList();
    int[] partners = NameMatch.members(other, own);
    int[] spare =
        IntStream.range(0, own.size())
            .filter(i -> IntStream.of(partners).noneMatch(p -> p == i))
            .toArray();
    if (spare.length == 1 && own.size() == other.size()) {
      IntStream.range(0, partners.length)
          .filter(i -> partners[i] < 0)
          .forEach(i -> partners[i] = spare[0]);
    }
    IntFunction<String> ownName =
        i -> quote(Spelling.of(ours.types().get(ours.inputs().get(i).type())));
    walk(
        partners,
        own.size(),
        ownName,
        i -> quote(Spelling.of(theirs.types().get(theirs.inputs().get(i).type()))),
        List.of(
            "Inputs of this type are dropped.", "The client cannot steer what takes this input."),
        (mine, yours) ->
            compareInput(
                ownName.apply(mine),
                ours.inputs().get(mine).type(),
                theirs.inputs().get(yours).type()));
  }

  private void compareInput(String member, int ownPlace, int otherPlace) {
    compareTypes(member, ownPlace, otherPlace, DISCONNECTS);
    if (InputMatch.areUnrelated(ourShapes.get(ownPlace), theirShapes.get(otherPlace))) {
      note(
          member,
          DISCONNECTS,
          member + " has no member in common with the input on " + ends.server + ".",
          "Its player is disconnected.");
    }
  }

  private void compareTypes(String member, int ownPlace, int otherPlace, Effect ifUnfit) {
    SchemaType own = ours.types().get(ownPlace);
    SchemaType other = theirs.types().get(otherPlace);
    Shape mine = ourShapes.get(ownPlace);
    Shape yours = theirShapes.get(otherPlace);
    boolean fits = Adapters.fits(yours, mine, true);
    String result =
        fits
            ? Spelling.caveat(own, other)
            : ifUnfit == SKIPPED ? "It is skipped." : "Its player is disconnected.";
    compare(member, Spelling.of(own), Spelling.of(other), fits ? ADAPTED : ifUnfit, result);
    if (mine.kind() != yours.kind() || mine.kind() == Shape.Kind.CUSTOM) {
      return;
    }
    if (own.labels().isEmpty() && other.labels().isEmpty()) {
      for (int i = 0; i < own.parts().size(); i++) {
        boolean key = i < own.parts().size() - 1;
        compareTypes(
            member + (key ? "[key]" : "[]"),
            own.parts().get(i),
            other.parts().get(i),
            own.kind() == Kind.OPTIONAL ? SKIPPED : ifUnfit);
      }
    } else if (!opened.get(ownPlace)) {
      opened.set(ownPlace);
      compareLabels(member, ownPlace, otherPlace);
    }
  }

  private void compareLabels(String member, int ownPlace, int otherPlace) {
    List<Integer> ownParts = ours.types().get(ownPlace).parts();
    List<Integer> otherParts = theirs.types().get(otherPlace).parts();
    Shape own = ourShapes.get(ownPlace);
    Shape other = theirShapes.get(otherPlace);
    IntFunction<String> ownLabel = i -> member + "." + quote(own.labels().get(i));
    List<String> results =
        own.kind() == Shape.Kind.STRUCT
            ? List.of("The client gives it a default.", "The server gets a default for it.")
            : List.of("A call or an input with it is dropped.", "The client reads it as null.");
    int[] partners =
        match(
            own.fullLabels(),
            other.fullLabels(),
            ownLabel,
            i -> member + "." + quote(other.labels().get(i)),
            results,
            (mine, yours) -> {
              if (!ownParts.isEmpty()) {
                compareTypes(
                    ownLabel.apply(mine), ownParts.get(mine), otherParts.get(yours), SKIPPED);
              }
            });
    int[] order = IntStream.of(partners).filter(place -> place >= 0).toArray();
    if (IntStream.range(1, order.length).anyMatch(i -> order[i] < order[i - 1])) {
      note(
          member,
          ADAPTED,
          "%s has the members of %s in another order on %s."
              .formatted(member, quote(own.name()), ends.server),
          "");
    }
  }

  private int[] match(
      List<Name> own,
      List<Name> other,
      IntFunction<String> ownMember,
      IntFunction<String> otherMember,
      List<String> results,
      Pair both) {
    int[] partners = NameMatch.members(other, own);
    walk(
        partners,
        own.size(),
        ownMember,
        otherMember,
        results,
        (mine, yours) -> {
          compare(
              ownMember.apply(mine),
              "named " + own.get(mine).current(),
              "named " + other.get(yours).current(),
              ADAPTED,
              "");
          both.compare(mine, yours);
        });
    return partners;
  }

  /** The results are those of a member that only the client has, and only the server. */
  private void walk(
      int[] partners,
      int ownCount,
      IntFunction<String> ownMember,
      IntFunction<String> otherMember,
      List<String> results,
      Pair both) {
    BitSet matched = new BitSet();
    for (int i = 0; i < partners.length; i++) {
      if (partners[i] >= 0) {
        matched.set(partners[i]);
        both.compare(partners[i], i);
      } else if (findings.size() < MOST_LISTED) {
        String member = otherMember.apply(i);
        note(
            member,
            ONLY_ON_SERVER,
            member + " exists only on " + ends.server + ".",
            results.get(1));
      }
    }
    for (int i = matched.nextClearBit(0); i < ownCount; i = matched.nextClearBit(i + 1)) {
      String member = ownMember.apply(i);
      note(member, ONLY_ON_CLIENT, member + " exists only on " + ends.client + ".", results.get(0));
    }
  }

  private void compare(String member, String own, String other, Effect effect, String result) {
    if (!own.equals(other)) {
      note(
          member,
          effect,
          "%s is %s on %s and %s on %s."
              .formatted(member, quote(own), ends.client, quote(other), ends.serverAgain),
          result);
    }
  }

  /** A member that several classes inherit is noted once. */
  private void note(String member, Effect effect, String fact, String result) {
    if (findings.size() < MOST_LISTED) {
      findings.putIfAbsent(fact, new Finding(context, member, effect, fact, result));
    }
  }

  private static Name inputName(Schema schema, Schema.Input input) {
    SchemaType type = schema.types().get(input.type());
    return type.name().isEmpty() ? Name.of(Spelling.of(type)) : Name.parse(type.name());
  }

  private static String nameOf(Schema.Field field) {
    return quote(field.owner() + "." + Name.parse(field.name()).current());
  }

  private static String nameOf(Schema.Rpc rpc) {
    return quote(rpc.owner() + "." + Name.parse(rpc.name()).current()) + "()";
  }

  private static String quote(String text) {
    return PeerText.escape(
        text.length() > MAX_QUOTED_CHARS ? text.substring(0, MAX_QUOTED_CHARS) + "..." : text);
  }
}
