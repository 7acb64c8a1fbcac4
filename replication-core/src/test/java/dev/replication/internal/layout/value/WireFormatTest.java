package dev.replication.internal.layout.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Pins the examples in docs/protocol-values.md. */
class WireFormatTest {
  @Test
  void listAndItsDeltaAreTheDocumentedBits() {
    Pipe<List<Integer>> pipe = new Pipe.Of<List<Integer>>() {}.pipe();
    Object base = pipe.codec.freeze(List.of(1, 2, 3), null, pipe);
    BitWriter whole = new BitWriter();
    BitWriter delta = new BitWriter();

    pipe.codec.write(whole, base);
    pipe.codec.writeDelta(delta, base, pipe.codec.freeze(List.of(2, 3, 4), base, pipe));

    assertBits(whole, "1 1 1100  1 1 0100  1 1 0010  1 1 0110");
    assertBits(delta, "1  10 011 11  11 10  1 1 0001  00");
  }

  private static void assertBits(BitWriter out, String expected) {
    BitReader in = new BitReader(out.toByteArray());
    StringBuilder bits = new StringBuilder();
    for (int i = 0; i < out.bitLength(); i++) {
      bits.append(in.readBit() ? '1' : '0');
    }
    assertThat(bits).hasToString(expected.replace(" ", ""));
  }
}
