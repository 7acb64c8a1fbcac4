package dev.replication.internal.layout.value;

import org.jspecify.annotations.Nullable;

/** A type whose values are immutable and have no parts. By default each is its own frozen form. */
abstract class ScalarCodec extends Codec {
  @Override
  abstract long valueBits(Object frozen);

  @Override
  Object thawValue(Object resolved, @Nullable Object existing, Thawer thawer) {
    return resolved;
  }
}
