package dev.replication.internal.layout;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.layout.schema.TypeTable;
import dev.replication.internal.layout.value.Resolver;
import org.jspecify.annotations.Nullable;

/** A reference to a {@code NetObject} of the given type, as its guid, or 0 for null. */
record ReferenceWord(Class<?> type) implements WordCodec {
  /** Returns the object, or null if this end lacks it or the field could not hold it. */
  @Nullable Object resolve(long guid, Resolver resolver) {
    Object found = guid == 0 ? null : resolver.find(guid);
    return type.isInstance(found) ? found : null;
  }

  @Override
  public void write(BitWriter out, long word) {
    out.writeVarUnsigned(word);
  }

  @Override
  public long read(BitReader in) {
    return in.readVarUnsigned();
  }

  @Override
  public boolean isValid(long word) {
    return true;
  }

  @Override
  public int describe(TypeTable table) {
    return table.reference(type);
  }
}
