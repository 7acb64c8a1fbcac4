package dev.replication.internal.layout;

import dev.replication.NetObject;
import dev.replication.internal.layout.schema.Name;
import dev.replication.internal.layout.value.Freezer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one registered class replicates: its fields and its RPCs. Immutable. */
public final class RepLayout {
  private final int classId;
  private final Class<?> type;
  private final Instantiator instantiator;
  private final RepField[] fields;
  private final Map<String, RepField> fieldsByName = new HashMap<>();
  private final Map<String, RpcMethod> rpcsByName;
  private final int wordCount;
  private final int pushCount;
  private final boolean hasNotifies;
  private final Sampler polledFields;
  private final Sampler allFields;

  RepLayout(
      int classId,
      Class<?> type,
      Instantiator instantiator,
      List<RepField> fields,
      Map<String, RpcMethod> rpcsByName,
      Probes.Factory probes) {
    this.classId = classId;
    this.type = type;
    this.instantiator = instantiator;
    this.fields = fields.toArray(new RepField[0]);
    this.rpcsByName = rpcsByName;
    for (RepField field : fields) {
      fieldsByName.put(field.name(), field);
      fieldsByName.put(field.qualifiedName(), field);
    }
    wordCount = (int) fields.stream().filter(RepField::isWord).count();
    pushCount = (int) fields.stream().filter(RepField::isPush).count();
    hasNotifies = fields.stream().anyMatch(field -> field.repNotify() != null);
    allFields = new Sampler(fields, field -> true, probes);
    polledFields = pushCount == 0 ? allFields : new Sampler(fields, f -> !f.isPush(), probes);
  }

  /** Returns the number that names the class on the wire. */
  public int classId() {
    return classId;
  }

  /** Returns the registered class. */
  public Class<? extends NetObject> type() {
    return type.asSubclass(NetObject.class);
  }

  /** Returns the class's simple name, for messages. */
  public String name() {
    return Names.of(type);
  }

  /** Returns its simple name in a build that has it under a binary name. */
  public String simpleNameAs(Name other) {
    String simple = other.simple().current();
    return simple.equals(Name.of(type.getName()).simple().current()) ? name() : simple;
  }

  /** Builds an object for a client. Runs the game's code, and passes on what that throws. */
  public NetObject newInstance() {
    return instantiator.newInstance();
  }

  /** Returns how many fields replicate, inherited ones included. */
  public int fieldCount() {
    return fields.length;
  }

  /** Returns the fields, in field order. */
  public List<RepField> fields() {
    return List.of(fields);
  }

  /** Returns a field by its index. */
  public RepField field(int index) {
    return fields[index];
  }

  /** Returns a field by name. One that a subclass hides goes by its qualified name. */
  public @Nullable RepField field(String name) {
    return fieldsByName.get(name);
  }

  /** Returns the name by which {@link #field(String)} finds a field. */
  public String nameOf(RepField field) {
    return field.equals(field(field.name())) ? field.name() : field.qualifiedName();
  }

  /** Returns how many words a row has. */
  public int wordCount() {
    return wordCount;
  }

  /** Returns how many values a row has. */
  public int valueCount() {
    return fields.length - wordCount;
  }

  /** Returns whether any field is compared without being marked dirty. */
  public boolean hasPolledFields() {
    return pushCount < fields.length;
  }

  /** Returns whether any field is compared only after being marked dirty. */
  public boolean hasPushFields() {
    return pushCount > 0;
  }

  /** Returns an RPC by its method's name. */
  public @Nullable RpcMethod rpc(String name) {
    return rpcsByName.get(name);
  }

  /** Returns the sampler of the polled fields, or of the push fields too. */
  public Sampler sampler(boolean includePush) {
    return includePush ? allFields : polledFields;
  }

  /** Copies frozen values for {@link Sampler#hasSuspects}, with each string as it is live. */
  public void copyForProbing(@Nullable Object[] values, @Nullable Object[] copy, int offset) {
    for (RepField field : fields) {
      if (!field.isWord()) {
        Object frozen = values[field.slot()];
        Object value = field.isPlainString() ? field.codec().thaw(frozen) : frozen;
        // Storing a reference costs a memory fence.
        if (copy[offset + field.slot()] != value) {
          copy[offset + field.slot()] = value;
        }
      }
    }
  }

  /** Returns the first push field that differs from the row, which is left as it is. */
  public @Nullable RepField firstUnmarkedChange(
      Object target, long[] words, int wordOffset, @Nullable Object[] values, Freezer freezer) {
    for (RepField field : fields) {
      if (field.isPush() && differs(field, target, words, wordOffset, values, freezer)) {
        return field;
      }
    }
    return null;
  }

  @Override
  public String toString() {
    return name();
  }

  boolean hasNotifies() {
    return hasNotifies;
  }

  Map<String, RpcMethod> rpcsByName() {
    return rpcsByName;
  }

  private static boolean differs(
      RepField field,
      Object target,
      long[] words,
      int wordOffset,
      @Nullable Object[] values,
      Freezer freezer) {
    try {
      if (field.isWord()) {
        return field.currentWord(target, freezer) != words[wordOffset + field.slot()];
      }
      Object previous = values[field.slot()];
      return field.currentValue(target, previous, freezer) != previous;
    } catch (RuntimeException unreadable) {
      // A marked write that failed also leaves the row behind, and sampling has reported that.
      return false;
    }
  }
}
