package dev.replication.internal.layout.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Quantize;
import dev.replication.Vec3;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RoundTripTest {
  private final Pipe<Everything> pipe = new Pipe.Of<Everything>() {}.pipe();

  @Property(seed = "3", tries = 25)
  void everyTypeFollowsRandomChangesMadeInPlace(@ForAll long seed) {
    Random random = new Random(seed);
    Pipe<Everything> fresh = new Pipe<>(pipe.codec);
    Everything live = new Everything();
    for (int tick = 0; tick < 8; tick++) {
      random.ints(12).forEach(ignored -> live.change(random));

      assertThat(fresh.send(live)).usingRecursiveComparison().isEqualTo(live);
      assertThat(fresh.codec.freeze(live, fresh.sent, fresh)).isSameAs(fresh.sent);
    }
  }

  @Property(seed = "4", tries = 60)
  void deltaLeadsFromAnyStateToAnyOtherAndWeightIsExact(@ForAll long seed) {
    Random random = new Random(seed);
    Everything live = new Everything();
    List<Object> history = new ArrayList<>();
    Object frozen = null;
    for (int tick = 0; tick < 30; tick++) {
      random.ints(5).forEach(ignored -> live.change(random));
      frozen = pipe.codec.freeze(live, frozen, pipe);
      history.add(frozen);
      Object base = history.get(random.nextInt(history.size()));
      BitWriter whole = new BitWriter();
      BitWriter delta = new BitWriter();

      pipe.codec.write(whole, frozen);
      pipe.codec.writeDelta(delta, base, frozen);

      assertThat(pipe.codec.read(reader(whole), pipe.limits)).isEqualTo(frozen);
      assertThat(pipe.codec.readDelta(reader(delta), base, pipe.limits)).isEqualTo(frozen);
      assertThat(pipe.codec.weight(frozen)).isEqualTo(whole.byteLength());
      assertThat(delta.bitLength()).isLessThanOrEqualTo(whole.bitLength() + 1);
    }
  }

  @Property(seed = "5", tries = 200)
  void sequencesFollowFewOrManyEditsWhateverTheirVariety(@ForAll long seed) {
    Random random = new Random(seed);
    Pipe<List<Integer>> lists = new Pipe.Of<List<Integer>>() {}.pipe();
    Pipe<int[]> arrays = new Pipe.Of<int[]>() {}.pipe();
    int variety = 1 << random.nextInt(12);
    List<Integer> live =
        new ArrayList<>(random.ints(random.nextInt(300), 0, variety).boxed().toList());
    for (int tick = 0; tick < 5; tick++) {
      for (int edits = 1 << random.nextInt(8); edits > 0; edits--) {
        Everything.edit(random, live, random.nextInt(variety));
      }
      Collections.rotate(live, random.nextInt(4) == 0 ? random.nextInt(100) : 0);
      int[] array = live.stream().mapToInt(Integer::intValue).toArray();

      assertThat(lists.send(live)).isEqualTo(live);
      assertThat(arrays.send(array)).isEqualTo(array);
    }
  }

  @Property(seed = "6", tries = 100)
  void damagedBitsAreMalformedOrElseGiveAUsableValue(@ForAll long seed) {
    Random random = new Random(seed);
    Everything live = new Everything();
    random.ints(30).forEach(ignored -> live.change(random));
    Object base = pipe.codec.freeze(live, null, pipe);
    random.ints(30).forEach(ignored -> live.change(random));
    BitWriter out = new BitWriter();
    pipe.codec.writeDelta(out, base, pipe.codec.freeze(live, base, pipe));
    for (int attempt = 0; attempt < 50; attempt++) {
      byte[] bytes = out.toByteArray();
      bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
      try {
        Object frozen = pipe.codec.readDelta(new BitReader(bytes), base, pipe.limits);
        assertThat(pipe.codec.weight(frozen))
            .isLessThan(pipe.codec.weight(base) + 4L * bytes.length);
        pipe.codec.thaw(frozen);
      } catch (MalformedDataException | ValueException refused) {
        assertThat(refused).hasNoCause();
      }
    }
  }

  @Test
  void floatsKeepTheirBitsAndAnUnchangedNanIsNoChange() {
    Pipe<double[]> arrays = new Pipe.Of<double[]>() {}.pipe();
    Pipe<Vec3> vectors = new Pipe.Of<Vec3>() {}.pipe();
    long oddNan = 0x7ff8_0000_0000_0123L;
    Vec3 odd = new Vec3(Double.NaN, -0.0, Double.NEGATIVE_INFINITY);
    arrays.send(new double[] {Double.NaN});

    double arrived = arrays.send(new double[] {Double.longBitsToDouble(oddNan)})[0];

    assertThat(Double.doubleToRawLongBits(arrived)).isEqualTo(oddNan);
    assertThat(vectors.send(odd)).isEqualTo(odd);
    assertThat(vectors.codec.freeze(odd, vectors.sent, vectors)).isSameAs(vectors.sent);
  }

  @Test
  void quantizedElementsAreRoundedAndThoseOutOfRangeReported() throws NoSuchFieldException {
    record Ranged(@Quantize(min = -1, max = 0.1, step = 0.01) float number) {}
    Quantize range = Ranged.class.getDeclaredField("number").getAnnotation(Quantize.class);
    Pipe<List<Float>> floats = new Pipe.Of<List<Float>>() {}.pipe(Map.of(), range);

    assertThat(floats.send(Arrays.asList(0.1f, -0.504f, null, 7f)))
        .containsExactly(0.1f, -0.5f, null, 0.1f);
    assertThat(floats.clamped).containsExactly("Chest.loot[]=7.0");
  }

  private static BitReader reader(BitWriter out) {
    return new BitReader(out.toByteArray());
  }
}
