package dev.replication.internal.replay;

import dev.replication.RepCondition;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.layout.FrozenField;
import dev.replication.internal.layout.RepField;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.layout.RepLayoutCache;
import dev.replication.internal.layout.RpcKind;
import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.layout.schema.Name;
import dev.replication.internal.layout.schema.Schema;
import dev.replication.internal.layout.value.Shape;
import dev.replication.internal.snapshot.ActorRow;
import dev.replication.internal.snapshot.Row;
import dev.replication.internal.world.Conditions;
import dev.replication.internal.world.Link;
import dev.replication.internal.world.MovementPrecision;
import dev.replication.internal.world.Relations;
import dev.replication.internal.world.StateLayout;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Encodes a server's fields and calls, and makes the catalog that describes them. */
final class EntryWriter {
  /** A shorter value is stored whole, and the chunk's compression finds what it repeats. */
  private static final int PATCHED_BYTES = 64;

  private final List<List<FrozenField>> fieldsByClass = new ArrayList<>();
  private final List<List<Shape>> parametersByCall = new ArrayList<>();
  private final int[] callOfRpc;
  private final Catalog catalog;
  private final BitWriter value = new BitWriter();
  private final BitWriter changes = new BitWriter();

  EntryWriter(RepLayoutCache layouts, MovementPrecision precision) {
    catalog = new Catalog(ReplayFile.VERSION, precision, new ArrayList<>(), new ArrayList<>());
    for (int id = 0; id < layouts.classCount(); id++) {
      addClass(Objects.requireNonNull(layouts.byId(id)), layouts.schema().classes().get(id));
    }
    callOfRpc = new int[layouts.rpcCount()];
    for (int id = 0; id < callOfRpc.length; id++) {
      RpcMethod method = Objects.requireNonNull(layouts.rpcById(id));
      if (method.kind() == RpcKind.MULTICAST) {
        callOfRpc[id] = parametersByCall.size();
        List<Shape> parameters = method.parameterShapes();
        catalog
            .calls()
            .add(new Catalog.RecordedCall(layouts.schema().rpcs().get(id).name(), parameters));
        parametersByCall.add(parameters);
      }
    }
  }

  Catalog catalog() {
    return catalog;
  }

  /**
   * Writes the permitted fields that the file lacks.
   *
   * @param large the object's large values as the file has them, by field; kept up to date here
   * @param since the tick when the object was last written, or 0 if this is the first time
   * @param known the conditions that held then
   */
  void writeFields(
      BitWriter out,
      long guid,
      Int2ObjectMap<byte[]> large,
      Row row,
      int conditions,
      int known,
      long since) {
    int start = out.bitLength();
    Entry.begin(out, Entry.FIELDS, guid);
    int empty = out.bitLength();
    StateLayout layout = row.layout();
    for (int field = 0; field < layout.fieldCount(); field++) {
      RepCondition condition = row.condition(field);
      boolean due =
          since == 0
              ? layout.isMovement(field)
                  || Conditions.holds(conditions | Conditions.INITIAL, condition)
              : Conditions.holds(conditions, condition)
                  && (Math.max(row.changedAt(field), row.resetAt(field)) > since
                      || !Conditions.holds(known, condition));
      if (due) {
        int number = encode(row, field);
        if (!writeAsChange(guid, number, large)) {
          Entry.writeField(out, number, value.array(), value.byteLength());
        }
      }
    }
    if (row instanceof ActorRow actor && (since == 0 || actor.relationsChangedAt() > since)) {
      writeRelations(out, actor.relations());
    }
    if (out.bitLength() == empty) {
      out.truncate(start);
    } else {
      Entry.endFields(out);
    }
    out.writeBytes(changes.array(), 0, changes.byteLength());
    changes.reset();
  }

  void writeCall(BitWriter out, long guid, RpcMethod method, @Nullable Object[] arguments) {
    int call = callOfRpc[method.id()];
    value.reset();
    for (int i = 0; i < arguments.length; i++) {
      StoredValueWriter.write(value, parametersByCall.get(call).get(i), arguments[i]);
    }
    Entry.begin(out, Entry.CALL, guid);
    ByteFormat.writeNumber(out, call);
    ByteFormat.writeBytes(out, value.array(), value.byteLength());
  }

  /** Writes {@link #value} as a patch, if it is large and that is shorter. */
  private boolean writeAsChange(long guid, int number, Int2ObjectMap<byte[]> large) {
    if (value.byteLength() < PATCHED_BYTES) {
      large.remove(number);
      return false;
    }
    byte[] now = value.toByteArray();
    byte[] old = large.put(number, now);
    if (old == null) {
      return false;
    }
    int start = changes.bitLength();
    Entry.begin(changes, Entry.FIELD_CHANGED, guid);
    ByteFormat.writeNumber(changes, number);
    Patch.write(changes, old, now);
    boolean shorter = (changes.bitLength() - start) / Byte.SIZE < now.length;
    if (!shorter) {
      changes.truncate(start);
    }
    return shorter;
  }

  /** Puts a field into {@link #value}, and returns its number in the file. */
  private int encode(Row row, int field) {
    StateLayout layout = row.layout();
    value.reset();
    int number = field;
    if (layout.isMovement(field)) {
      for (int axis = 0; axis < StateLayout.AXES; axis++) {
        ByteFormat.writeSigned(value, ((ActorRow) row).movement(field, axis));
      }
    } else {
      RepField declared = layout.declared(field);
      FrozenField stored = fieldsByClass.get(layout.declared().classId()).get(declared.index());
      Object frozen =
          declared.isWord() ? stored.shape().frozenOf(row.word(declared)) : row.value(declared);
      StoredValueWriter.write(value, stored.shape(), frozen);
      number = Catalog.FIRST_DECLARED_FIELD + declared.index();
    }
    return number;
  }

  private void writeRelations(BitWriter out, Relations relations) {
    value.reset();
    for (Link link : Catalog.LINKS) {
      ByteFormat.writeNumber(value, relations.guid(link));
    }
    ByteFormat.writeFlag(value, relations.simulatesPhysics());
    ByteFormat.writeSigned(value, relations.teleports());
    Relations.Base base = relations.base();
    if (relations.throttled() || base != null) {
      ByteFormat.writeFlag(value, relations.throttled());
    }
    if (base != null) {
      ByteFormat.writeNumber(value, base.guid());
      base.anchor().forEach(word -> ByteFormat.writeSigned(value, word));
    }
    Entry.writeField(out, Catalog.RELATIONS, value.array(), value.byteLength());
  }

  private void addClass(RepLayout layout, Schema.NetClass described) {
    List<FrozenField> fields = layout.fields().stream().map(FrozenField::new).toList();
    List<Name> names = described.fieldNames();
    fieldsByClass.add(fields);
    catalog
        .classes()
        .add(
            new Catalog.RecordedClass(
                described.name(),
                IntStream.range(0, fields.size())
                    .mapToObj(
                        i -> new Catalog.RecordedField(names.get(i).text(), fields.get(i).shape()))
                    .toList()));
  }
}
