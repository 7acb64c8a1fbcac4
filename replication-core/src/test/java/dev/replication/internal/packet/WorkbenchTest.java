package dev.replication.internal.packet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import org.junit.jupiter.api.Test;

class WorkbenchTest {
  @Test
  void aSendThatThrowsLeavesNothingInAnotherLinksPacket() {
    Workbench shared = new Workbench();
    LinkEnd failing = new LinkEnd(LinkEnd.DEFAULTS, shared);
    failing.session.wire =
        datagram -> {
          throw new IllegalStateException("The transport broke.");
        };
    failing.enqueue(Lane.ORDERED, new byte[] {1, 2, 3});
    assertThatIllegalStateException().isThrownBy(() -> failing.flush(0));

    assertThat(firstPacket(shared)).isEqualTo(firstPacket(new Workbench()));
  }

  private static byte[] firstPacket(Workbench workbench) {
    LinkEnd end = new LinkEnd(LinkEnd.DEFAULTS, workbench);
    end.payloadsPerFlush = 1;
    end.flush(0);
    return end.session.lastSent.plaintext();
  }
}
