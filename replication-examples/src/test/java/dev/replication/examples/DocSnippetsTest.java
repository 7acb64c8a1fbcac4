package dev.replication.examples;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Keeps the docs true: each Java block equals, but for indentation, a region of this module's
 * sources between a line "// snippet: NAME" and a line "// end snippet".
 */
class DocSnippetsTest {
  private static final Path README = Path.of("../README.md");
  private static final Path GUIDE = Path.of("../docs/guide.md");
  private static final Pattern BLOCK = between("```java", "```");
  private static final Pattern REGION = between("// snippet: [\\w-]+", "// end snippet");

  @Test
  void everyJavaBlockInTheReadmeAndTheGuideIsCompiled() throws IOException {
    List<String> regions = markedRegions();
    assertThat(find(BLOCK, README)).isNotEmpty();
    for (Path page : Stream.of(README, GUIDE).filter(Files::exists).toList()) {
      for (String block : find(BLOCK, page)) {
        assertThat(regions)
            .withFailMessage(
                "%s has a block that equals no marked region. Copy it from its source:%n%s",
                page.getFileName(), block)
            .contains(block);
      }
    }
  }

  private static List<String> markedRegions() throws IOException {
    List<String> regions = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Path.of("src"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".java")).toList()) {
        regions.addAll(find(REGION, file));
      }
    }
    return regions;
  }

  private static List<String> find(Pattern pattern, Path file) throws IOException {
    String text = Files.readString(file).lines().map(String::strip).collect(joining("\n"));
    return pattern.matcher(text).results().map(match -> match.group(1).strip()).toList();
  }

  private static Pattern between(String firstLine, String lastLine) {
    return Pattern.compile("(?ms)^" + firstLine + "$(.*?)^" + lastLine + "$");
  }
}
