package dev.replication.internal.layout.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.NetLimits;
import dev.replication.Quantize;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Carries one field from a sender to a receiver through real bits, with deltas after the first. */
final class Pipe<T> implements Freezer {
  /** Captures a generic type: {@code new Pipe.Of<List<String>>() {}.pipe()}. */
  abstract static class Of<T> {
    Pipe<T> pipe() {
      return pipe(Map.of(), null);
    }

    Pipe<T> pipe(Map<Class<?>, ?> serializers, Quantize range) {
      Type type =
          ((ParameterizedType) getClass().getGenericSuperclass()).getActualTypeArguments()[0];
      return new Pipe<>(codecFor(type, serializers, range));
    }
  }

  final ValueCodec codec;
  final List<String> clamped = new ArrayList<>();

  /** Spawned objects; a guid is an index plus one. */
  final List<Object> spawned = new ArrayList<>();

  final Set<Object> absent = new HashSet<>();
  NetLimits limits = NetLimits.DEFAULT;
  Object sent;
  Object received;
  T replica;
  int lastBytes;
  private Object[] owned;

  Pipe(ValueCodec codec) {
    this.codec = codec;
  }

  static ValueCodec codecFor(Type type, Map<Class<?>, ?> serializers, Quantize range) {
    return new ValueCodecs(serializers, Pipe::lookupIn)
        .codecFor(TypeRef.of(type, Map.of()), range, "Chest.loot");
  }

  T send(T live) {
    Object frozen = codec.freeze(live, sent, this);
    BitWriter out = new BitWriter();
    codec.writeDelta(out, sent, frozen);
    BitReader in = new BitReader(out.toByteArray());
    received = codec.readDelta(in, received, limits);
    assertThat(in.bitPosition()).isEqualTo(out.bitLength());
    assertThat(received).isEqualTo(frozen);
    sent = frozen;
    lastBytes = out.byteLength();
    return apply();
  }

  T apply() {
    List<Runnable> callbacks = new ArrayList<>();
    Object resolved = codec.resolve(received, this::find);
    Thawer thawer = new Thawer(owned, callbacks::add);
    replica = Containers.cast(codec.thawOver(resolved, replica, thawer));
    owned = thawer.owned();
    callbacks.forEach(Runnable::run);
    return replica;
  }

  @Override
  public NetLimits limits() {
    return limits;
  }

  @Override
  public long guidOf(Object object) {
    if (!spawned.contains(object)) {
      throw new ValueException("refers to an object that was never spawned.");
    }
    return spawned.indexOf(object) + 1L;
  }

  @Override
  public void clamped(String member, double value) {
    clamped.add(member + "=" + value);
  }

  private Object find(long guid) {
    Object object = guid > 0 && guid <= spawned.size() ? spawned.get((int) guid - 1) : null;
    return absent.contains(object) ? null : object;
  }

  private static MethodHandles.Lookup lookupIn(Class<?> type) {
    try {
      return MethodHandles.privateLookupIn(type, MethodHandles.lookup());
    } catch (IllegalAccessException closed) {
      throw new ValueException(closed.getMessage());
    }
  }
}
