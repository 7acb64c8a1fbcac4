package dev.replication.internal.layout.value;

import java.util.IdentityHashMap;

/** Collects the description of a codec, in which each class is spelled out only once. */
final class Signature {
  private final StringBuilder text = new StringBuilder();
  private final IdentityHashMap<Codec, Integer> numbers = new IdentityHashMap<>();

  Signature add(Object piece) {
    text.append(piece);
    return this;
  }

  Signature of(Codec codec) {
    codec.describe(this);
    return this;
  }

  /** Returns whether {@code codec} is new here; if it is not, refers back to it. */
  boolean introduce(Codec codec) {
    Integer number = numbers.putIfAbsent(codec, numbers.size());
    if (number != null) {
      text.append('#').append(number);
    }
    return number == null;
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
