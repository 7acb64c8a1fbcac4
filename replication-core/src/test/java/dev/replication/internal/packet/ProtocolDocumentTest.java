package dev.replication.internal.packet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.internal.bits.BitWriter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ProtocolDocumentTest {
  private static final Pattern EXAMPLE = Pattern.compile("(?m)^\\| `([0-9a-f ]+)` \\|");

  @Test
  void examplesAreTheBytesThatALinkSends() throws IOException {
    List<String> real = new ArrayList<>();
    LinkEnd end = new LinkEnd(LinkEnd.DEFAULTS);
    end.session.wire = sent -> real.add(HexFormat.ofDelimiter(" ").formatHex(sent.plaintext()));
    BitWriter payload = new BitWriter();
    payload.writeBits(0xefbe, 16);

    end.link.startFlush(0);
    end.link.send(payload);
    end.enqueue(Lane.ORDERED, ascii("hi"));
    end.enqueue(Lane.ORDERED, ascii("!"));
    end.link.endFlush();
    end.enqueue(Lane.ORDERED, ascii("a"));
    end.enqueue(Lane.BULK_SMALL, ascii("b"));
    end.link.startFlush(0);
    end.link.send(payload);
    end.link.endFlush();
    for (int number : new int[] {3, 4, 5, 8, 9}) {
      end.receive(number, "01");
    }
    end.flush(20 * Nanos.MILLISECOND);
    LinkEnd idle = new LinkEnd(LinkEnd.DEFAULTS);
    idle.session.wire = end.session.wire;
    idle.flush(Nanos.SECOND);

    String document = Files.readString(Path.of("../docs/protocol-packets.md"));
    assertThat(EXAMPLE.matcher(document).results().map(match -> match.group(1)))
        .containsExactlyElementsOf(real);
  }

  private static byte[] ascii(String text) {
    return text.getBytes(StandardCharsets.US_ASCII);
  }
}
