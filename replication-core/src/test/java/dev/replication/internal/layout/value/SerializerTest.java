package dev.replication.internal.layout.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.NetDeltaSerializer;
import dev.replication.NetInput;
import dev.replication.NetOutput;
import dev.replication.NetSerializer;
import dev.replication.internal.bits.MalformedDataException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SerializerTest {
  /** Text that only ever grows, so that its delta is the new end. */
  private static class Appending implements NetDeltaSerializer<StringBuilder> {
    @Override
    public void write(NetOutput out, StringBuilder value) {
      out.writeString(value.toString());
    }

    @Override
    public StringBuilder read(NetInput in) {
      return new StringBuilder(in.readString());
    }

    @Override
    public void writeDelta(NetOutput out, StringBuilder base, StringBuilder value) {
      out.writeString(value.substring(base.length()));
    }

    @Override
    public StringBuilder readDelta(NetInput in, StringBuilder base) {
      return base.append(in.readString());
    }
  }

  private static final class Forgetful extends Appending {
    @Override
    public StringBuilder read(NetInput in) {
      return new StringBuilder();
    }
  }

  record Sample(boolean flag, int number, long large, float single, double real, String text) {}

  private static final class SampleSerializer implements NetSerializer<Sample> {
    @Override
    public void write(NetOutput out, Sample value) {
      out.writeBoolean(value.flag);
      out.writeInt(value.number);
      out.writeLong(value.large);
      out.writeFloat(value.single);
      out.writeDouble(value.real);
      out.writeCount(value.text.length());
      value.text.chars().forEach(letter -> out.writeBits(letter, 16));
      out.writeBytes(new byte[] {1, 2});
    }

    @Override
    public Sample read(NetInput in) {
      Sample sample =
          new Sample(
              in.readBoolean(),
              in.readInt(),
              in.readLong(),
              in.readFloat(),
              in.readDouble(),
              text(in));
      assertThat(in.readBytes()).containsExactly(1, 2);
      return sample;
    }

    private static String text(NetInput in) {
      char[] letters = new char[in.readCount()];
      for (int i = 0; i < letters.length; i++) {
        letters[i] = (char) in.readBits(16);
      }
      return new String(letters);
    }
  }

  @Property(seed = "10", tries = 100)
  void serializedValuesTravelInsideCollections(
      @ForAll int number, @ForAll long large, @ForAll double real, @ForAll String text) {
    var pipe =
        new Pipe.Of<List<Sample>>() {}.pipe(Map.of(Sample.class, new SampleSerializer()), null);
    List<Sample> live =
        Arrays.asList(new Sample(number > 0, number, large, (float) real, real, text), null);

    assertThat(pipe.send(live)).isEqualTo(live);
    assertThat(pipe.codec.freeze(live, pipe.sent, pipe)).isSameAs(pipe.sent);
  }

  @Test
  void deltaSerializerSendsOnlyItsDelta() {
    Pipe<StringBuilder> pipe = pipeWith(new Appending());
    StringBuilder chat = new StringBuilder("hello ".repeat(100));
    pipe.send(chat);

    assertThat(pipe.send(chat.append("bye"))).hasToString(chat.toString());
    assertThat(pipe.lastBytes).isLessThan(8);
  }

  @Test
  void deltaThatWouldGoWrongIsReplacedByTheWhole() {
    Pipe<StringBuilder> pipe = pipeWith(new Appending());
    pipe.send(new StringBuilder("a first text"));

    assertThat(pipe.send(new StringBuilder("another, longer text")))
        .hasToString("another, longer text");
    assertThat(pipe.send(new StringBuilder("short"))).hasToString("short");
  }

  @Test
  void readerThatDoesNotMirrorItsWriterIsNamed() {
    assertThatThrownBy(() -> pipeWith(new Forgetful()).send(new StringBuilder("a")))
        .isInstanceOf(MalformedDataException.class)
        .hasMessageContainingAll("StringBuilder", "read 0 bits of the 13");
  }

  private static Pipe<StringBuilder> pipeWith(NetSerializer<StringBuilder> serializer) {
    return new Pipe.Of<StringBuilder>() {}.pipe(Map.of(StringBuilder.class, serializer), null);
  }
}
