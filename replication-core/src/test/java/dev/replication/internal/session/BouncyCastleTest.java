package dev.replication.internal.session;

import static dev.replication.NetCounter.FORGED_PACKETS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.internal.support.LoopbackAddresses;
import java.security.GeneralSecurityException;
import java.security.Security;
import java.util.HexFormat;
import javax.crypto.KeyAgreement;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A game may put another security provider first, which refuses bad input in its own ways. */
class BouncyCastleTest {
  private final Bench bench = new Bench(3);

  @BeforeAll
  static void putItFirst() throws GeneralSecurityException {
    Security.insertProviderAt(new BouncyCastleProvider(), 1);
    assertThat(KeyAgreement.getInstance("X25519").getProvider().getName()).isEqualTo("BC");
  }

  @AfterAll
  static void removeIt() {
    Security.removeProvider("BC");
  }

  @Test
  void sessionCarriesDataAndOutlivesAForgery() {
    Bench.Client client = bench.connect();
    Bench.Datagram genuine = bench.intercept(() -> client.send("hello")).get(0);
    byte[] forged = genuine.bytes().clone();
    forged[forged.length - 1]++;

    bench.deliver(genuine.with(forged));
    bench.deliver(genuine);
    bench.run(1);

    assertThat(bench.serverPort.count(FORGED_PACKETS)).isOne();
    assertThat(client.onServer.texts).endsWith("hello");
  }

  /** Points of small order, and the field's prime, which is zero again. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "0000000000000000000000000000000000000000000000000000000000000000",
        "0100000000000000000000000000000000000000000000000000000000000000",
        "e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800",
        "ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
        "edffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f"
      })
  void helloWithAnUnusableKeyIsCountedAndTheServerGoesOn(String key) {
    bench.leaveHalfDone(LoopbackAddresses.numbered(66, 1), HexFormat.of().parseHex(key));
    bench.run(1);

    assertThat(bench.serverPort.count(FORGED_PACKETS)).isOne();
    assertThat(bench.connect().session).isNotNull();
  }
}
