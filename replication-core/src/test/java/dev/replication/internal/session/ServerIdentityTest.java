package dev.replication.internal.session;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerIdentityTest {
  /** Of Alice's public key in RFC 7748, section 6.1, whose private key the sample file holds. */
  private static final String FINGERPRINT =
      "300c9c9603b92a4b39ed3958bf9240114804db4fd373012c0ca47432d63425ae";

  @TempDir Path directory;

  @Test
  void newFileIsPrivateAloneAndGivesTheSameKeyAgain() throws IOException {
    Path file = directory.resolve("keys/server.key");
    String first = ServerIdentity.loadOrCreate(file, new Random(1)).fingerprint();

    assertThat(ServerIdentity.loadOrCreate(file, new Random(2)).fingerprint()).isEqualTo(first);
    assertThat(file.getParent().toFile().list()).containsExactly("server.key");
    assumeTrue(file.getFileSystem().supportedFileAttributeViews().contains("posix"));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void loserOfARaceToCreateKeepsTheWinnersFile() throws IOException {
    Path file = Files.writeString(directory.resolve("server.key"), "first");
    SecretFile.createIfAbsent(file, "second".getBytes(UTF_8));

    assertThat(file).hasContent("first");
    assertThat(directory.toFile().list()).containsExactly("server.key");
  }

  @Test
  void versionOneFileLoadsHoweverItWasSaved() throws IOException {
    String text = sample();
    for (byte[] saved :
        List.of(
            text.getBytes(UTF_8),
            text.replace("\n", "\r\n").getBytes(UTF_8),
            ("\uFEFF" + text).getBytes(UTF_8),
            text.toUpperCase(Locale.ROOT).strip().getBytes(UTF_8),
            ("\n " + text.replace(" ", "\t\u00A0").replace("\n", "  \n\n")).getBytes(UTF_8),
            text.getBytes(UTF_16),
            ("\uFEFF" + text).getBytes(UTF_16LE))) {
      Path file = Files.write(directory.resolve("server.key"), saved);
      assertThat(ServerIdentity.loadOrCreate(file, new Random(1)).fingerprint())
          .isEqualTo(FINGERPRINT);
    }
  }

  @Test
  void utf16WithoutAByteOrderMarkIsRefused() {
    byte[] saved = IdentityText.format(X25519KeyPair.generate(new Random(1)));

    assertThatThrownBy(() -> IdentityText.parse(new String(saved, UTF_8).getBytes(UTF_16LE)))
        .hasMessageContaining("is not UTF-8");
  }

  @Test
  void damagedFileIsExplainedAndLeftAlone() throws IOException {
    String text = sample();
    refused("", "It is empty");
    refused("hello", "no 'replication-identity' line");
    refused(text.replace("identity 1", "identity 2"), "version 2");
    refused(text.replace("77076d", "77076"), "63 hexadecimal digits");
    refused(text.replace("77076d", "77O76d"), "'o' at position 3");
    refused(text.replace("77076d", "77176d"), "does not belong");
    refused(text + "colour blue", "Line 5");
    refused(text + "private-key 00", "more than one 'private-key' line");
    refused("x".repeat(20_000), "too large");
  }

  @Test
  void directoryInPlaceOfTheFileIsNamed() {
    assertThatThrownBy(() -> ServerIdentity.loadOrCreate(directory, new Random(1)))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining(directory.toString());
  }

  @Test
  void fingerprintMayBePastedUntidily() {
    for (String pasted :
        List.of(
            "\uFEFF " + FINGERPRINT + "\r\n",
            FINGERPRINT.toUpperCase(Locale.ROOT),
            FINGERPRINT.replaceAll("(..)(?!$)", "$1:"),
            FINGERPRINT.replaceAll("(.{8})", "$1\u00A0"))) {
      assertThat(Fingerprint.parse(pasted)).hasToString(FINGERPRINT);
    }
  }

  @Test
  void wrongFingerprintIsExplained() {
    assertThatThrownBy(() -> Fingerprint.parse(FINGERPRINT.substring(2)))
        .hasMessageContainingAll("62 hexadecimal digits instead of 64", "fingerprint()");
    assertThatThrownBy(() -> Fingerprint.parse("ab?")).hasMessageContaining("'?' at position 3");
  }

  private void refused(String content, String cause) throws IOException {
    Path file = Files.writeString(directory.resolve("server.key"), content);
    assertThatThrownBy(() -> ServerIdentity.loadOrCreate(file, new Random(1)))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll(file.toString(), cause)
        .hasMessageNotContaining("0a7318a57d");
    assertThat(Files.readString(file)).isEqualTo(content);
  }

  private static String sample() throws IOException {
    try (InputStream in = ServerIdentityTest.class.getResourceAsStream("identity-v1.txt")) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }
}
