package dev.replication.internal.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PatchTest {
  @Property(seed = "1")
  void anyPiecesOfTheOldValueAndNewBitsComeBackExactly(
      @ForAll long seed,
      @ForAll @IntRange(max = 2_000) int length,
      @ForAll @IntRange(min = 1, max = 256) int alphabet,
      @ForAll @IntRange(max = 8) int pieces) {
    Random random = new Random(seed);
    byte[] old = bytes(random, length, alphabet);
    BitWriter value = new BitWriter();
    for (int i = 0; i < pieces; i++) {
      int from = random.nextInt(8 * length + 1);
      value.append(old, from, random.nextInt(8 * length - from + 1));
      value.append(bytes(random, 40, alphabet), 0, random.nextInt(320));
    }

    BitReader patch = new BitReader(patch(old, value.toByteArray()));
    assertThat(Patch.apply(patch, old)).isEqualTo(value.toByteArray());
    assertThat(patch.remainingBits()).isZero();
  }

  @Property(seed = "1", tries = 200)
  void oneInsertionIsShortHoweverMuchTheValueRepeatsItself(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 120) int period,
      @ForAll @IntRange(min = 1, max = 200) int insertedPeriods) {
    Random random = new Random(seed);
    byte[] old = new byte[50_000];
    for (int i = 0; i + 1 < old.length; i += period) {
      old[i] = (byte) random.nextInt();
      old[i + 1] = (byte) random.nextInt();
    }
    int place = random.nextInt(old.length);
    int inserted = insertedPeriods * period;
    BitWriter value = new BitWriter();
    value.writeBytes(old, 0, place);
    value.writeBytes(bytes(random, inserted, 256), 0, inserted);
    value.writeBytes(old, place, old.length - place);

    assertThat(patch(old, value.toByteArray()))
        .hasSizeLessThan(inserted + inserted / 16 + old.length / 100);
  }

  @Example
  void aPatchCannotCopyFromOutsideTheOldValueOrMoreThanItsLength() {
    byte[] old = new byte[10];
    for (byte[] patch :
        new byte[][] {{0, 5, 1, 0, 0}, {0, 10, 2, 0, 0}, {0, 6, 0, 0, 6, 95, 0, 0}, {0, 5}}) {
      assertThatThrownBy(() -> Patch.apply(new BitReader(patch), old))
          .isInstanceOf(MalformedDataException.class);
    }
  }

  private static byte[] patch(byte[] old, byte[] value) {
    BitWriter out = new BitWriter();
    Patch.write(out, old, value);
    return out.toByteArray();
  }

  private static byte[] bytes(Random random, int length, int alphabet) {
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      bytes[i] = (byte) random.nextInt(alphabet);
    }
    return bytes;
  }
}
