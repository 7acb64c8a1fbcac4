package dev.replication.internal.layout;

import dev.replication.Actor;
import dev.replication.ActorComponent;
import dev.replication.NetObject;
import dev.replication.Pawn;
import dev.replication.PlayerController;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.support.PeerText;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that two ends must agree on, in a form that can be compared member by member.
 *
 * <pre>
 * description  varUnsigned(classes), then each class
 * class        string(name), varUnsigned(members), then each member
 * member       string(name), string(signature)
 * </pre>
 *
 * Conditions, push and RepNotifies are left out, since only one end acts on each.
 */
final class TypesDescription {
  private static final int MAX_DIFFERENCES = 4;
  private static final int MAX_QUOTED_CHARS = 160;

  private final Map<String, Map<String, String>> membersByClass = new LinkedHashMap<>();
  private final byte[] bytes;
  private final long hash;

  TypesDescription(List<RepLayout> layouts) {
    BitWriter out = new BitWriter();
    out.writeVarUnsigned(layouts.size());
    for (RepLayout layout : layouts) {
      Map<String, String> members = membersOf(layout);
      membersByClass.put(layout.type().getName(), members);
      out.writeString(layout.type().getName());
      out.writeVarUnsigned(members.size());
      members.forEach(
          (name, signature) -> {
            out.writeString(name);
            out.writeString(signature);
          });
    }
    bytes = out.toByteArray();
    hash = digest(bytes);
  }

  long hash() {
    return hash;
  }

  byte[] bytes() {
    return bytes.clone();
  }

  String differenceFrom(byte[] peer) {
    if (Arrays.equals(bytes, peer)) {
      return "Both ends describe the same types.";
    }
    List<String> differences = new ArrayList<>();
    try {
      compareClasses(new BitReader(peer), differences);
    } catch (MalformedDataException unreadable) {
      differences.add("The other end's description of its types cannot be read to its end.");
    }
    if (differences.isEmpty()) {
      differences.add("The ends have the same members, inherited in a different order.");
    }
    return differences.stream().limit(MAX_DIFFERENCES).collect(Collectors.joining(" "))
        + (differences.size() > MAX_DIFFERENCES ? " There is more." : "")
        + " Build both ends from the same classes.";
  }

  /** Compares as it reads and keeps only a few findings, so a peer cannot make it hold much. */
  private void compareClasses(BitReader in, List<String> differences) {
    Set<String> unseen = new LinkedHashSet<>(membersByClass.keySet());
    for (int left = in.readCount(in.remainingBits(), "the class count"); left > 0; left--) {
      String name = in.readString();
      unseen.remove(name);
      if (!membersByClass.containsKey(name)) {
        differences.add(quote(name, 0) + " is registered only on the other end.");
      }
      compareMembers(name, in, differences);
      if (differences.size() > MAX_DIFFERENCES) {
        return;
      }
    }
    unseen.forEach(name -> differences.add(name + " is registered only on this end."));
  }

  private void compareMembers(String className, BitReader in, List<String> differences) {
    Map<String, String> ours = membersByClass.get(className);
    Set<String> unseen = new LinkedHashSet<>(ours == null ? Set.of() : ours.keySet());
    for (int left = in.readCount(in.remainingBits(), "the member count"); left > 0; left--) {
      String member = in.readString();
      String theirs = in.readString();
      unseen.remove(member);
      if (ours != null && differences.size() <= MAX_DIFFERENCES) {
        String own = ours.get(member);
        if (!theirs.equals(own)) {
          differences.add(describe(className, member, own, theirs));
        }
      }
    }
    unseen.forEach(
        member -> differences.add("In " + className + ", " + member + " exists only on this end."));
  }

  private static String describe(
      String className, String member, @Nullable String own, String theirs) {
    String place = "In " + className + ", " + quote(member, 0);
    if (own == null) {
      return place + " exists only on the other end.";
    }
    // The signature of a large struct is long, so show the part around the first difference.
    int mismatch = Arrays.mismatch(own.toCharArray(), theirs.toCharArray());
    int from = mismatch < MAX_QUOTED_CHARS * 3 / 4 ? 0 : mismatch - MAX_QUOTED_CHARS / 2;
    return "%s is %s on this end and %s on the other."
        .formatted(place, quote(own, from), quote(theirs, from));
  }

  private static String quote(String text, int from) {
    int to = Math.min(text.length(), from + MAX_QUOTED_CHARS);
    return (from > 0 ? "..." : "")
        + PeerText.escape(text.substring(from, to))
        + (to < text.length() ? "..." : "");
  }

  private static Map<String, String> membersOf(RepLayout layout) {
    Map<String, String> members = new LinkedHashMap<>();
    members.put("the base class", baseClassOf(layout.type()).getSimpleName());
    for (int i = 0; i < layout.fieldCount(); i++) {
      RepField field = layout.field(i);
      // Two classes of one hierarchy may share a simple name, and their fields a name too.
      members.merge(field.qualifiedName(), field.signature(), (a, b) -> a + ", then " + b);
    }
    new TreeMap<>(layout.rpcsByName())
        .values()
        .forEach(rpc -> members.put(rpc.qualifiedName() + "()", rpc.signature()));
    return members;
  }

  private static Class<?> baseClassOf(Class<?> type) {
    return Stream.<Class<?>>of(
            PlayerController.class, Pawn.class, Actor.class, ActorComponent.class)
        .filter(base -> base.isAssignableFrom(type))
        .findFirst()
        .orElse(NetObject.class);
  }

  private static long digest(byte[] bytes) {
    try {
      return ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(bytes)).getLong();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("This runtime lacks SHA-256, which Java requires.", e);
    }
  }
}
