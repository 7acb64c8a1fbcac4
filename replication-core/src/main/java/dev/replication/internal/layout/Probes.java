package dev.replication.internal.layout;

import static java.lang.invoke.MethodType.methodType;

import dev.replication.internal.layout.value.EnumWord;
import dev.replication.internal.layout.value.PrimitiveWord;
import dev.replication.internal.layout.value.ValueCodec;
import dev.replication.internal.support.Handles;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes probes.
 *
 * <p>Most objects do not change in most ticks, so the cost of a sample is that of finding nothing.
 * A generated probe is one straight run of loads and comparisons: a small test for each field,
 * joined by {@code |}. It runs no game code and changes nothing. Whatever is rare or can fail is
 * left to {@link Sampler}, which reads the suspects again one at a time. A runtime that cannot
 * define classes therefore needs only a probe that suspects every field.
 */
final class Probes {
  /** Makes the probe for some fields of one group. */
  @FunctionalInterface
  interface Factory {
    Probe probeFor(List<RepField> fields);
  }

  private static final Logger LOG = LoggerFactory.getLogger(Probes.class);

  private static final MethodHandle RAW_TEST = findTest("testRaw", long.class, long[].class);
  private static final MethodHandle QUANTIZED_TEST =
      findTest("testQuantized", PrimitiveWord.class, long.class, long[].class);
  private static final MethodHandle ENUM_TEST = findTest("testEnum", Object.class, long[].class);
  private static final MethodHandle REFERENCE_TEST =
      findTest("testReference", Object.class, long[].class);
  private static final MethodHandle STRING_TEST =
      findTest("testString", ValueCodec.class, Object.class, Object[].class);
  private static final MethodHandle VALUE_TEST =
      findTest("testValue", Object.class, Object[].class);
  private static final MethodHandle OR = find("or", methodType(long.class, long.class, long.class));

  private Probes() {}

  /** Returns a generated probe, or the reflective one if this runtime cannot define classes. */
  static Probe generate(List<RepField> fields) {
    return generate(fields, "ProbeTemplate.class");
  }

  static Probe generate(List<RepField> fields, String templateResource) {
    if (fields.isEmpty()) {
      return reflective(fields);
    }
    try (InputStream template = Probes.class.getResourceAsStream(templateResource)) {
      if (template == null) {
        throw new IOException(templateResource + " is not available as a resource");
      }
      Class<?> generated =
          MethodHandles.lookup()
              .defineHiddenClassWithClassData(template.readAllBytes(), testAll(fields), true)
              .lookupClass();
      return generated.asSubclass(Probe.class).getDeclaredConstructor().newInstance();
    } catch (IOException
        | ReflectiveOperationException
        | LinkageError
        | SecurityException
        | UnsupportedOperationException e) {
      LOG.info("{} is read by reflection, which is slower, because of {}", fields, e.toString());
      return reflective(fields);
    }
  }

  /** Returns a probe that leaves every field to be read through its reflected getter. */
  static Probe reflective(List<RepField> fields) {
    long all = fields.stream().mapToLong(Probes::bitOf).reduce(0, Probes::or);
    return new Probe() {
      @Override
      long suspects(
          Object target, long[] words, int wordOffset, @Nullable Object[] values, int valueOffset) {
        return all;
      }

      @Override
      void listSuspects(
          RepLayout layout,
          @Nullable Object[] targets,
          IntArrayList polled,
          long[] words,
          @Nullable Object[] values,
          IntArrayList rows) {
        if (all != 0) {
          rows.addAll(polled);
        }
      }
    };
  }

  /** Joins the tests as a balanced tree, since the compiler inlines only so deep. */
  private static MethodHandle testAll(List<RepField> fields) {
    if (fields.size() == 1) {
      return test(fields.get(0));
    }
    int half = fields.size() / 2;
    MethodHandle right = testAll(fields.subList(half, fields.size()));
    return MethodHandles.foldArguments(
        MethodHandles.collectArguments(OR, 1, right), testAll(fields.subList(0, half)));
  }

  private static MethodHandle test(RepField field) {
    MethodHandle getter = field.access().getter();
    MethodHandle test;
    if (!field.isWord()) {
      test = field.isPlainString() ? STRING_TEST.bindTo(field.codec()) : VALUE_TEST;
    } else if (field.wordCodec() instanceof PrimitiveWord primitive) {
      test = primitive.isQuantized() ? QUANTIZED_TEST.bindTo(primitive) : RAW_TEST;
      getter = Objects.requireNonNull(field.access().rawGetter());
    } else {
      test = field.isReference() ? REFERENCE_TEST : ENUM_TEST;
    }
    test = MethodHandles.insertArguments(test, 3, field.slot(), bitOf(field));
    test = MethodHandles.filterArguments(test, 0, getter);
    // To be joined, each test takes both the words and the values, and ignores one of them.
    return field.isWord()
        ? MethodHandles.dropArguments(test, 3, Object[].class, int.class)
        : MethodHandles.dropArguments(test, 1, long[].class, int.class);
  }

  private static long bitOf(RepField field) {
    return 1L << (field.index() % Probe.GROUP_SIZE);
  }

  static long testRaw(long raw, long[] words, int offset, int slot, long bit) {
    return raw == words[offset + slot] ? 0 : bit;
  }

  static long testQuantized(
      PrimitiveWord codec, long raw, long[] words, int offset, int slot, long bit) {
    return codec.isStill(raw, words[offset + slot]) ? 0 : bit;
  }

  static long testEnum(@Nullable Object live, long[] words, int offset, int slot, long bit) {
    return EnumWord.wordOf(live) == words[offset + slot] ? 0 : bit;
  }

  /** An object's guid changes when it is spawned or destroyed, so only null can be ruled out. */
  static long testReference(@Nullable Object live, long[] words, int offset, int slot, long bit) {
    return live == null && words[offset + slot] == 0 ? 0 : bit;
  }

  /** A string is kept frozen or as it was live. Either way, identity nearly always settles it. */
  @SuppressWarnings("ReferenceEquality")
  static long testString(
      ValueCodec codec, @Nullable Object live, Object[] values, int offset, int slot, long bit) {
    Object kept = values[offset + slot];
    if (live == kept) {
      return 0;
    }
    Object text = kept instanceof String ? kept : codec.thaw(kept);
    return Objects.equals(live, text) ? 0 : bit;
  }

  static long testValue(@Nullable Object live, Object[] values, int offset, int slot, long bit) {
    return live == null && values[offset + slot] == null ? 0 : bit;
  }

  static long or(long left, long right) {
    return left | right;
  }

  private static MethodHandle findTest(String name, Class<?>... leading) {
    MethodType shared = methodType(long.class, int.class, int.class, long.class);
    return find(name, shared.insertParameterTypes(0, leading));
  }

  private static MethodHandle find(String name, MethodType type) {
    return Handles.findStatic(MethodHandles.lookup(), Probes.class, name, type);
  }
}
