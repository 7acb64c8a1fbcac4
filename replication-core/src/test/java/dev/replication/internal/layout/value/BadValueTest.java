package dev.replication.internal.layout.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.replication.NetLimits;
import dev.replication.NetObject;
import dev.replication.Quantize;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.schema.SchemaType;
import dev.replication.internal.layout.schema.TypeTable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BadValueTest {
  static final class Marker extends NetObject {}

  record Loot(
      Thread icon,
      Runnable action,
      List<?> extras,
      @Quantize(min = 0, max = 1) String name,
      @Quantize(min = 0, max = 1) float wear,
      @Quantize(min = 0, max = 300) byte level,
      Fixed fixed) {}

  static final class Fixed {
    final int size;

    Fixed(int size) {
      this.size = size;
    }
  }

  record Growing<T>(Growing<List<T>> next) {}

  static class Link {
    Link next;
    Link other;
  }

  static final class LabelledLink extends Link {
    String label;
  }

  private final Pipe<Link> links = new Pipe.Of<Link>() {}.pipe();
  private final Pipe<List<String>> strings = new Pipe.Of<List<String>>() {}.pipe();

  @Test
  void everyMistakeInATypeIsReportedWithItsPathAndFix() {
    String message = catchThrowable(() -> new Pipe.Of<List<Loot>>() {}.pipe()).getMessage();

    assertThat(message)
        .hasLineCount(8)
        .containsPattern("Chest.loot\\[].icon: java.lang.Thread .*NetSerializer")
        .contains("Chest.loot[].action: ", "Chest.loot[].extras[]: Object, a raw type")
        .contains(".name: @Quantize needs a number", ".wear: in @Quantize, step is 0")
        .containsPattern(".level: in @Quantize, .* does not fit the type byte")
        .contains(".fixed.size: is final", "no constructor");
  }

  @Test
  void typeThatGrowsWithoutEndIsRefused() {
    assertThatThrownBy(() -> new Pipe.Of<Growing<String>>() {}.pipe())
        .isInstanceOf(ValueException.class)
        .hasMessageContaining("grow without end");
  }

  @Test
  void cycleIsNamedWhereItCloses() {
    Link first = chain(2);
    first.next.next = first;

    assertThatThrownBy(() -> links.send(first))
        .hasMessageStartingWith("Chest.loot.next.next: is a cycle");
  }

  @Test
  void subclassIsRefusedOnlyIfItWouldLoseFields() {
    Link link = new Link() {};
    assertThat(links.send(link)).isExactlyInstanceOf(Link.class);

    link.next = new LabelledLink();

    assertThatThrownBy(() -> links.send(link))
        .hasMessageContainingAll("Chest.loot.next: ", "lose its field label");
  }

  @Test
  void objectThatWasNeverSpawnedIsNamedByPath() {
    assertThatThrownBy(() -> new Pipe.Of<List<Marker>>() {}.pipe().send(List.of(new Marker())))
        .hasMessageContainingAll("Chest.loot[]: ", "never spawned");
  }

  @Test
  void nestingIsLimitedAlikeOnBothEnds() {
    links.send(chain(32));
    BitWriter out = new BitWriter();
    links.codec.write(out, links.sent);

    assertThatThrownBy(() -> links.send(chain(33))).hasMessageContaining("more than 32 deep");
    assertThatThrownBy(() -> links.codec.read(reader(out), NetLimits.DEFAULT.withMaxNesting(31)))
        .isInstanceOf(MalformedDataException.class);
  }

  @Test
  void elementsAreLimitedAlikeOnBothEnds() {
    Object four = strings.codec.freeze(Collections.nCopies(4, "a"), null, strings);
    strings.limits = NetLimits.DEFAULT.withMaxElements(3);
    strings.send(Collections.nCopies(3, "a"));
    BitWriter out = new BitWriter();
    strings.codec.writeDelta(out, strings.sent, four);

    assertThatThrownBy(() -> strings.send(Collections.nCopies(4, "a")))
        .hasMessageStartingWith("Chest.loot: has 4 elements, and the limit is 3");
    assertThatThrownBy(() -> strings.codec.readDelta(reader(out), strings.sent, strings.limits))
        .isInstanceOf(MalformedDataException.class);
  }

  @Test
  void valueThatHoldsOnePartManyTimesStopsAtTheSizeLimit() {
    links.limits = NetLimits.DEFAULT.withMaxStateBytes(1000).withMaxClientRpcBytes(1000);
    Link first = chain(32);
    for (Link link = first; link != null; link = link.next) {
      link.other = link.next;
    }

    assertThatThrownBy(() -> links.send(first)).hasMessageContaining("the limit is 1000");
  }

  @Test
  void patchCannotTakeTheSameElementTwice() {
    strings.send(List.of("something long"));
    BitWriter out = new BitWriter();
    out.writeBit(true);
    Edit.Writer edits = new Edit.Writer(out);
    edits.write(Edit.Kind.KEEP, 0, 1);
    edits.write(Edit.Kind.KEEP, 0, 1);
    edits.end();

    assertThatThrownBy(() -> strings.codec.readDelta(reader(out), strings.sent, strings.limits))
        .isInstanceOf(MalformedDataException.class)
        .hasMessageContaining("twice");
  }

  @Test
  void countWithNoDataBehindItIsMalformed() {
    BitWriter out = new BitWriter();
    out.writeBit(true);
    out.writeVarUnsigned(1_000_000);
    out.writeBits(-1, 6);

    for (Class<?> type : List.of(byte[].class, long[].class, Everything.Nothing[].class)) {
      ValueCodec codec = Pipe.codecFor(type, Map.of(), null);
      assertThatThrownBy(() -> codec.read(reader(out), NetLimits.DEFAULT))
          .isInstanceOf(MalformedDataException.class);
    }
  }

  @Test
  void schemaListsARecursiveTypeOnce() {
    TypeTable table = new TypeTable();
    links.codec.describe(table);

    assertThat(table.types())
        .singleElement()
        .extracting(SchemaType::parts)
        .isEqualTo(List.of(0, 0));
  }

  private static Link chain(int length) {
    Link link = new Link();
    link.next = length == 1 ? null : chain(length - 1);
    return link;
  }

  private static BitReader reader(BitWriter out) {
    return new BitReader(out.toByteArray());
  }
}
