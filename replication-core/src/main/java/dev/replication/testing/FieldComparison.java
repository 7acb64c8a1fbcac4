package dev.replication.testing;

import dev.replication.NetClient;
import dev.replication.NetLimits;
import dev.replication.NetObject;
import dev.replication.internal.layout.RepField;
import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.layout.value.LocalReferences;
import dev.replication.internal.layout.value.ValueCodec;
import dev.replication.internal.layout.value.ValueException;
import dev.replication.internal.support.PeerText;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares a field on two ends as it travels: quantized, and null for what the client lacks. */
final class FieldComparison implements Freezer {
  private static final NetLimits WIDEST =
      NetLimits.DEFAULT.withMaxElements(Integer.MAX_VALUE).withMaxNesting(512);

  private final NetClient client;

  FieldComparison(NetClient client) {
    this.client = client;
  }

  boolean same(RepField field, NetObject original, NetObject replica) {
    if (field.isWord()) {
      return field.currentWord(original, this) == field.currentWord(replica, this);
    }
    Object owed;
    try {
      owed = resolved(field, original);
    } catch (ValueException unsendable) {
      return true; // The client keeps the last good value, and onError has heard of it.
    }
    Object held = resolved(field, replica);
    return Objects.equals(owed, held)
        || (field.holdsHashOrder(replica) && differOnlyInOrder(field.codec(), owed, held));
  }

  String show(RepField field, NetObject object) {
    if (field.isWord()) {
      return field.describeWord(field.currentWord(object, this));
    }
    Object live = field.codec().thaw(resolved(field, object));
    return PeerText.escape(
        Arrays.deepToString(new @Nullable Object[] {live}).replaceAll("(?s)^.|.$", ""));
  }

  @Override
  public NetLimits limits() {
    return WIDEST;
  }

  @Override
  public long guidOf(Object object) {
    long guid = ((NetObject) object).netGuid();
    return find(guid) == null ? 0 : guid;
  }

  @Override
  public void clamped(String member, double value) {}

  private @Nullable Object find(long guid) {
    return guid > 0 ? client.find(guid).orElse(null) : null;
  }

  /**
   * Resolving, and not freezing, drops what the client lacks: that also drops a key which holds it.
   */
  private @Nullable Object resolved(RepField field, NetObject object) {
    LocalReferences local = new LocalReferences(WIDEST);
    Object frozen = field.currentValue(object, null, local);
    return field
        .codec()
        .resolve(frozen, standIn -> find(((NetObject) local.find(standIn)).netGuid()));
  }

  /** A final hash set or map is filled in place, so it iterates in an order of its own. */
  private boolean differOnlyInOrder(
      ValueCodec codec, @Nullable Object owed, @Nullable Object held) {
    Object wanted = codec.thaw(owed);
    Object found = codec.thaw(held);
    if (!(wanted instanceof Map<?, ?> wantedMap && found instanceof Map<?, ?> foundMap)) {
      return wanted instanceof Set<?> && wanted.equals(found);
    }
    if (!wantedMap.keySet().equals(foundMap.keySet())) {
      return false;
    }
    // The values may be structs without equals, so the codec compares them.
    Map<@Nullable Object, @Nullable Object> reordered = new LinkedHashMap<>();
    wantedMap.keySet().forEach(key -> reordered.put(key, foundMap.get(key)));
    return Objects.equals(owed, codec.resolve(codec.freeze(reordered, null, this), this::find));
  }
}
