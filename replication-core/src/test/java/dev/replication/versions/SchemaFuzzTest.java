package dev.replication.versions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.replication.NetLimits;
import dev.replication.NetObject;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.ReceivedFields;
import dev.replication.internal.layout.RepField;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.layout.RepLayoutCache;
import dev.replication.internal.layout.match.ClassMatch;
import dev.replication.internal.layout.match.ServerBuild;
import dev.replication.internal.layout.schema.Schema;
import dev.replication.internal.layout.schema.SchemaFormat;
import dev.replication.internal.layout.schema.SchemaType;
import dev.replication.internal.layout.value.LocalReferences;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

/** A schema from a peer is refused as malformed, or can be adapted to with any values. */
class SchemaFuzzTest {
  private static final RepLayoutCache OWN = RepLayoutCache.of(Old.TYPES);

  static Stream<byte[]> schemas() {
    return Stream.of(OWN.describe(), RepLayoutCache.of(New.TYPES).describe());
  }

  @MethodSource("schemas")
  @FuzzTest
  void clientAdaptsToASchema(byte[] schema) {
    adapt(schema);
  }

  @Test
  void damagedSchemasThrowNothing() {
    Random random = new Random(1);
    int adapted = 0;
    for (int i = 0; i < 3_000; i++) {
      byte[] schema = RepLayoutCache.of(New.TYPES).describe();
      schema[random.nextInt(schema.length)] = (byte) random.nextInt(24);
      adapted += adapt(schema) ? 1 : 0;
    }

    assertThat(adapted).isBetween(300, 2_700);
  }

  @Test
  void longChainOfStructsIsReadAndDeepNestingIsRefused() {
    List<SchemaType> structs =
        IntStream.range(0, 16_384)
            .mapToObj(i -> type(SchemaType.Kind.STRUCT, (i + 1) % 16_384))
            .toList();
    assertThat(adapt(bytesOf(structs))).isTrue();

    List<SchemaType> sealed = new ArrayList<>(List.of(type(SchemaType.Kind.STRUCT, 0)));
    IntStream.range(0, 18).forEach(i -> sealed.add(type(SchemaType.Kind.SEALED, i)));
    assertThatThrownBy(() -> SchemaFormat.read(bytesOf(sealed))).hasMessageContaining("depth");
    assertThatThrownBy(() -> SchemaFormat.read(new byte[SchemaFormat.MAX_BYTES + 1]))
        .hasMessageContaining("size");
  }

  private static boolean adapt(byte[] schema) {
    LocalReferences freezer = new LocalReferences(NetLimits.DEFAULT);
    List<String> texts = new ArrayList<>();
    ServerBuild build;
    try {
      build =
          new ServerBuild(
              OWN,
              schema,
              Map.of(),
              freezer,
              (subject, member, error) -> texts.add(error.getMessage()));
    } catch (MalformedDataException refused) {
      return false;
    }
    build.differences().forEach(difference -> texts.add(difference.member() + difference));
    Random random = new Random(schema.length);
    for (int id = 0; id < OWN.classCount(); id++) {
      RepLayout own = OWN.byId(id);
      ClassMatch match = build.partnerOf(own);
      NetObject target =
          match == null || own.name().equals("Prediction") ? null : own.newInstance();
      for (RepField field : target == null ? List.<RepField>of() : match.fields()) {
        ReceivedFields fields = new ReceivedFields(own, target, freezer);
        receive(match, field, random, fields);
        fields.apply(guid -> null, (subject, member, error) -> {});
      }
    }
    assertThat(String.join("", texts)).doesNotContainPattern("\\p{Cntrl}");
    return true;
  }

  private static void receive(
      ClassMatch match, RepField field, Random random, ReceivedFields fields) {
    byte[] bits = new byte[64];
    random.nextBytes(bits);
    BitReader in = new BitReader(bits);
    try {
      long word = field.isWord() ? field.readWord(in) : 0;
      match.receive(
          field, word, field.isWord() ? null : field.codec().read(in, NetLimits.DEFAULT), fields);
    } catch (MalformedDataException refused) {
      assertThat(refused).message().isNotBlank();
    }
  }

  private static SchemaType type(SchemaType.Kind kind, int part) {
    return new SchemaType(kind, true, null, "T", List.of("next"), List.of(part));
  }

  private static byte[] bytesOf(List<SchemaType> types) {
    return SchemaFormat.write(new Schema(types, List.of(), List.of(), List.of()));
  }
}
