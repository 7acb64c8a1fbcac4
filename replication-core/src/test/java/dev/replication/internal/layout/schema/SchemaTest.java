package dev.replication.internal.layout.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.replication.NetTypes;
import dev.replication.Pawn;
import dev.replication.Prediction;
import dev.replication.Quantize;
import dev.replication.Replicated;
import dev.replication.ReplicatedList;
import dev.replication.ServerRpc;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.RepLayoutCache;
import dev.replication.internal.layout.schema.SchemaType.Kind;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class SchemaTest {
  record Part(@Quantize(min = 0, max = 1, step = 0.25) float wear, List<Part> spares) {}

  static class Tank extends Pawn {
    @Replicated int fuel;
    @Replicated Part engine;
    Prediction<Boolean> moves;

    @ServerRpc
    void fire(int shell) {}
  }

  sealed interface Shape {}

  record Group(Set<Shape> inside, Map<UUID, long[]> marks) implements Shape {}

  enum Dot implements Shape {
    SMALL
  }

  static class Heavy extends Tank {
    @Replicated ReplicatedList<Shape> armour;
    @Replicated Tank leader;

    @Replicated
    @Quantize(min = -9, max = 9, step = 2)
    short tilt;

    @Replicated Part spare;
  }

  private static final RepLayoutCache HEAVY =
      RepLayoutCache.of(NetTypes.of(Tank.class, Heavy.class));

  @Test
  void exampleInTheManualIsWhatIsWritten() throws IOException {
    Schema built = RepLayoutCache.of(NetTypes.of(Tank.class)).schema();
    List<Schema.NetClass> classes = new ArrayList<>(built.classes());
    Schema.NetClass tank = classes.get(1);
    classes.set(
        1,
        new Schema.NetClass("game.Tank", tank.base(), tank.parent(), tank.fields(), tank.rpcs()));
    Schema schema = new Schema(built.types(), built.rpcs(), classes, built.inputs());
    String page = Files.readString(Path.of("../docs/protocol-schema.md"));
    String listing = page.split("```schema\n", -1)[1].split("```", -1)[0];
    Matcher token =
        Pattern.compile("\"(.*?)\"|\\b(\\p{XDigit}{2})+\\b").matcher(listing.replaceAll("#.*", ""));
    HexFormat hex = HexFormat.of();
    String documented =
        token
            .results()
            .map(
                found ->
                    found.group(1) == null
                        ? found.group()
                        : hex.formatHex(found.group(1).getBytes(StandardCharsets.UTF_8)))
            .collect(Collectors.joining());

    assertThat(documented).isEqualTo(hex.formatHex(SchemaFormat.write(schema)));
    assertThat(page).contains("`" + hex.toHexDigits(schema.hash()) + "`");
  }

  @Test
  void schemaReadsBackAndListsEachTypeOnce() {
    Schema schema = SchemaFormat.read(HEAVY.describe());

    assertThat(schema).isEqualTo(HEAVY.schema());
    assertThat(schema.types()).doesNotHaveDuplicates();
    assertThat(schema.classes()).extracting(Schema.NetClass::parent).containsExactly(-1, 2, -1);
  }

  @Property(tries = 3_000, seed = "4")
  void damagedSchemaIsRefusedOrIsExactlyWhatItsBytesSay(
      @ForAll @Size(min = 1, max = 3) int[] damage) {
    byte[] bytes = HEAVY.describe();
    for (int spot : damage) {
      bytes[Math.floorMod(spot, bytes.length)] = (byte) ((spot >>> 20) % 24);
    }

    assertThat(HEAVY.differenceFrom(bytes)).isNotBlank().doesNotContainPattern("\\p{Cntrl}");
    try {
      assertThat(SchemaFormat.write(SchemaFormat.read(bytes))).isEqualTo(bytes);
    } catch (MalformedDataException refused) {
      assertThat(refused).message().isNotBlank();
    }
  }

  @Test
  void schemaPastALimitIsRefused() {
    TypeTable deep = new TypeTable();
    int inner = deep.add(Kind.STRING);
    for (int depth = 0; depth < 128; depth++) {
      inner = deep.add(Kind.LIST, inner);
    }
    assertThat(SchemaFormat.read(bytesOf(deep)).types()).hasSize(129);
    deep.add(Kind.LIST, inner);

    assertThatThrownBy(() -> SchemaFormat.read(bytesOf(deep)))
        .hasMessageContaining("depth of a type");
    assertThatThrownBy(() -> SchemaFormat.read(new byte[SchemaFormat.MAX_BYTES + 1]))
        .hasMessageContaining("size in bytes");
  }

  @Test
  void loopThatNoValueCouldEndIsRefused() {
    TypeTable endless = new TypeTable();
    endless.add(Kind.SEALED, "Loop", List.of("Loop"), List.of(0));
    Schema.NetClass ownParent =
        new Schema.NetClass("Egg", Schema.Base.ACTOR, 0, List.of(), List.of());
    byte[] eggs =
        SchemaFormat.write(new Schema(List.of(), List.of(), List.of(ownParent), List.of()));

    assertThatThrownBy(() -> SchemaFormat.read(bytesOf(endless)))
        .hasMessageContaining("only a struct");
    assertThatThrownBy(() -> SchemaFormat.read(eggs)).hasMessageContaining("extends itself");
  }

  private static byte[] bytesOf(TypeTable table) {
    return SchemaFormat.write(new Schema(table.types(), List.of(), List.of(), List.of()));
  }
}
