package dev.replication.internal.session;

import dev.replication.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A server's long-lived key. Immutable. */
public final class ServerIdentity {
  private final X25519KeyPair keys;

  /** Whether the key outlives the process. */
  final boolean isStored;

  ServerIdentity(X25519KeyPair keys, boolean isStored) {
    this.keys = keys;
    this.isStored = isStored;
  }

  /** Returns the key of a server on these transports, from its file if it has one. */
  public static ServerIdentity of(@Nullable Path file, List<Transport> transports) {
    // A key that outlives the simulation, or meets a real network, must not come from its seed.
    if (file != null) {
      return loadOrCreate(file, new SecureRandom());
    }
    boolean seeded =
        !transports.isEmpty() && transports.stream().allMatch(SeededTransport.class::isInstance);
    return generate(seeded ? Randomness.of(transports.get(0)) : new SecureRandom());
  }

  /** Makes a key that lasts as long as this object. */
  public static ServerIdentity generate(RandomGenerator random) {
    return new ServerIdentity(X25519KeyPair.generate(random), false);
  }

  /**
   * Reads the key from a file, first making both if there is none. An existing file is never
   * changed.
   *
   * @throws UncheckedIOException if the file cannot be read or created
   * @throws IllegalStateException if its content is not an identity
   */
  public static ServerIdentity loadOrCreate(Path file, RandomGenerator random) {
    try {
      if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        SecretFile.createIfAbsent(file, IdentityText.format(X25519KeyPair.generate(random)));
      }
      // Read even what was just written: a server starting beside this one may have been first.
      return new ServerIdentity(IdentityText.parse(SecretFile.read(file)), true);
    } catch (IOException e) {
      throw new UncheckedIOException(
          "Cannot read or create the identity file "
              + file
              + " ("
              + e
              + "). Name a file that this user may read, or a new one in a writable directory.",
          e);
    } catch (IllegalArgumentException e) {
      throw new IllegalStateException(
          "Cannot use the identity file "
              + file
              + ": "
              + e.getMessage()
              + " The file was left as it is. Mend or restore it, or delete it to get a new key,"
              + " whose fingerprint every client must then be given.",
          e);
    }
  }

  /** Returns what clients pin: 64 hexadecimal digits. */
  public String fingerprint() {
    return Fingerprint.ofKey(keys.publicKey()).toString();
  }

  X25519KeyPair keys() {
    return keys;
  }
}
