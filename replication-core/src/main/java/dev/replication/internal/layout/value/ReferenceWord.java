package dev.replication.internal.layout.value;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import org.jspecify.annotations.Nullable;

/** A reference to a {@code NetObject} of the given type, as its guid, or 0 for null. */
public record ReferenceWord(Class<?> type) implements WordCodec {
  /** Returns the object, or null if this end lacks it or the field could not hold it. */
  public @Nullable Object resolve(long guid, Resolver resolver) {
    Object found = guid == 0 ? null : resolver.find(guid);
    return type.isInstance(found) ? found : null;
  }

  @Override
  public long currentWord(FieldAccess field, Object target, Freezer freezer) {
    Object referent = field.get(target);
    return referent == null ? 0 : freezer.guidOf(referent);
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
}
