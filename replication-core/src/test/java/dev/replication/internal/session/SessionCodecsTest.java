package dev.replication.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Disconnect;
import dev.replication.Disconnect.Cause;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

class SessionCodecsTest {
  @Property(tries = 500, seed = "1")
  void shortNumberIsRebuiltWhateverThePeerHasReceivedSince(
      @ForAll @LongRange(min = -1, max = 1L << 50) long seen,
      @ForAll @IntRange(min = 1, max = 16_384) int ahead,
      @ForAll @IntRange(max = 16_384 + ReplayWindow.SIZE) int receivedSince) {
    long number = seen + ahead;
    long newest = Math.min(seen + receivedSince, number + ReplayWindow.SIZE);
    byte[] header = new byte[2];
    SealedHeader.write(header, Wire.SHORT_DATA, number, false, 0);

    assertThat(SealedHeader.fitsShortForm(number, seen)).isTrue();
    assertThat(SealedHeader.number(Wire.SHORT_DATA, header, 0, newest)).isEqualTo(number);
  }

  @Property(tries = 100, seed = "1")
  void replayWindowAgreesWithASetOfAllNumbers(@ForAll long seed) {
    Random random = new Random(seed);
    ReplayWindow window = new ReplayWindow();
    Set<Long> seen = new HashSet<>();
    long newest = -1;
    for (int i = 0; i < 1_000; i++) {
      int reach = random.nextInt(20) == 0 ? 3_000 : 30;
      long number = newest + random.nextInt(2 * reach) - reach;
      boolean fresh = number >= 0 && number > newest - ReplayWindow.SIZE && seen.add(number);
      assertThat(window.isFresh(number)).isEqualTo(fresh);
      if (fresh) {
        window.mark(number);
        newest = Math.max(newest, number);
      }
    }
  }

  @Property(tries = 200, seed = "1")
  void longMessageIsCutBetweenCharacters(@ForAll @IntRange(min = 1, max = 120) int maxBytes) {
    String message = "aé€😀".repeat(10);
    byte[] encoded = DisconnectCodec.encode(new Disconnect(Cause.KICKED, message), maxBytes);

    assertThat(encoded.length).isBetween(Math.min(maxBytes - 3, 101), maxBytes);
    assertThat(message).startsWith(DisconnectCodec.decode(encoded, encoded.length).message());
  }
}
