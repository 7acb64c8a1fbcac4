package dev.replication.internal.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.internal.layout.RepLayoutCache;
import dev.replication.internal.layout.schema.SchemaType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the published test vectors equal to what a server and a client do today. */
class ProtocolVectorsTest {
  private static final Path FOLDER = Path.of("../docs/protocol-vectors");
  private static final String STALE =
      """
      docs/protocol-vectors/%s is stale. If the format changed, change docs/protocol.md too. \
      Write the vectors anew with:
        mvn test -Dquick -pl replication-core -Dtest=ProtocolVectorsTest -DwriteVectors""";

  private static final VectorScripts SCRIPTS = new VectorScripts();
  private static Map<String, String> vectors;

  @BeforeAll
  static void play() {
    vectors = SCRIPTS.playAll();
  }

  @Test
  void theFilesAreCurrent() throws IOException {
    for (Map.Entry<String, String> vector : vectors.entrySet()) {
      Path file = FOLDER.resolve(vector.getKey() + ".json");
      if (Boolean.getBoolean("writeVectors")) {
        Files.writeString(file, vector.getValue());
      }
      assertThat(file).withFailMessage(STALE, file.getFileName()).exists();
      assertThat(Files.readAllLines(file))
          .withFailMessage(STALE, file.getFileName())
          .isEqualTo(vector.getValue().lines().toList());
    }
    try (Stream<Path> files = Files.list(FOLDER)) {
      assertThat(files).as("one file for each script").hasSize(vectors.size());
    }
  }

  @Test
  void theyHoldTheFormsOfTheWire() {
    assertThat(SCRIPTS.forms)
        .contains("SPAWN head", "WHOLE head", "PREDICTED head", "age rises", "age falls")
        .contains("no error", "no movement", "short vector", "zero vector")
        .contains("long vector x", "long vector xy", "long vector xyz")
        .contains("whole rate", "fractional rate", "view", "relations", "roster", "description")
        .contains("component's fields", "level's actor", "late baseline", "refused payload")
        .contains("call that needs its slot", "call that does not need its slot")
        .contains("call that needs further slots", "bulk message")
        .contains("message that starts with AWAIT_BULK", "message that starts with STATE");
  }

  @Test
  void theyHoldEveryKindOfType() {
    assertThat(RepLayoutCache.of(VectorScripts.VALUES).schema().types())
        .extracting(SchemaType::kind)
        .contains(SchemaType.Kind.values());
  }

  @Test
  void theyHoldEveryWayToEnd() {
    assertThat(vectors.get("lifetime"))
        .contains("IRRELEVANT", "DESTROYED", "LEVEL_UNLOADED", "TORN_OFF");
    assertThat(vectors.get("components"))
        .as("a component that ends in the frame of its last call")
        .containsPattern("\"(\\d+)\":null.*\\[\\1,\"creak\"");
  }
}
