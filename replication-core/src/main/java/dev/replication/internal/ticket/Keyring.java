package dev.replication.internal.ticket;

import dev.replication.Destination;
import dev.replication.Disconnect.Cause;
import dev.replication.VerifiedTicket;
import dev.replication.internal.session.Pass;
import dev.replication.internal.session.TicketKey;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * Seals tickets with its first key, and opens those of any. Safe from any thread.
 *
 * <pre>
 * sealed pass  length of the rest (1) | key id (4) | salt (16) | sealed claims
 * </pre>
 */
public final class Keyring {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int SALT_BYTES = 16;
  private static final int CLAIMS = 0;
  private static final int DATA = 1;
  private static final byte[] NOTHING = {};

  /** A pass that has proved authentic. */
  public static final class Opened {
    /** What it says. */
    public final Claims claims;

    private final Pass pass;
    private final TicketKey key;
    private final byte[] salt;

    private Opened(Pass pass, Claims claims, TicketKey key, byte[] salt) {
      this.pass = pass;
      this.claims = claims;
      this.key = key;
      this.salt = salt;
    }

    /** Returns the whole ticket, if this is the body that the pass was made for. */
    public VerifiedTicket complete(byte[] body) throws TicketRefusal {
      if (pass.isFor(body)) {
        TicketParts parts = new TicketParts(pass.sealed(), body);
        byte[] data = key.open(salt, DATA, NOTHING, parts.sealedData);
        if (data != null) {
          return new Verified(claims.player(), claims.match(), parts.destination(), data);
        }
      }
      throw TicketRefusal.altered();
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // copied on the way out, never compared
  private record Verified(String player, String match, Destination destination, byte[] bytes)
      implements VerifiedTicket {
    @Override
    public byte[] data() {
      return bytes.clone();
    }
  }

  private volatile List<TicketKey> keys;
  private final LongSupplier epochMillis;

  /** Takes at least one key, and the clock by which tickets expire. */
  public Keyring(List<TicketKey> keys, LongSupplier epochMillis) {
    this.keys = keys;
    this.epochMillis = epochMillis;
  }

  /** Returns the keys, the sealing one first. */
  public List<TicketKey> keys() {
    return keys;
  }

  /** Changes the keys. */
  public void setKeys(List<TicketKey> keys) {
    this.keys = keys;
  }

  long nowMillis() {
    return epochMillis.getAsLong();
  }

  /** Makes a ticket from values that are within their limits. */
  public TicketParts issue(
      Destination to, String match, String player, byte[] data, long lifetimeMillis) {
    TicketKey key = keys.get(0);
    byte[] salt = new byte[SALT_BYTES];
    RANDOM.nextBytes(salt);
    byte[] body = TicketParts.bodyOf(to, key.seal(salt, DATA, NOTHING, data));
    long now = nowMillis();
    Claims claims = new Claims(now, now + lifetimeMillis, to.fingerprint(), match, player);
    byte[] sealed = key.seal(salt, CLAIMS, Pass.routingKeyOf(body), claims.encode());
    int length = Integer.BYTES + SALT_BYTES + sealed.length;
    ByteBuffer pass = ByteBuffer.allocate(1 + length).put((byte) length).putInt(key.id());
    return new TicketParts(pass.put(salt).put(sealed).array(), body);
  }

  Opened open(Pass pass) throws TicketRefusal {
    try {
      ByteBuffer in = ByteBuffer.wrap(pass.sealed());
      int length = Byte.toUnsignedInt(in.get());
      if (length != in.remaining()) {
        throw TicketRefusal.altered();
      }
      TicketKey key = keyWith(in.getInt());
      byte[] salt = TicketParts.take(in, SALT_BYTES);
      byte[] plain =
          key.open(salt, CLAIMS, pass.routingKey(), TicketParts.take(in, in.remaining()));
      if (plain == null) {
        throw TicketRefusal.altered();
      }
      return new Opened(pass, Claims.decode(plain), key, salt);
    } catch (BufferUnderflowException cutShort) {
      throw TicketRefusal.altered();
    }
  }

  private TicketKey keyWith(int id) throws TicketRefusal {
    for (TicketKey key : keys) {
      if (key.id() == id) {
        return key;
      }
    }
    throw new TicketRefusal(
        Cause.TICKET_INVALID,
        "The ticket is forged, or was made with a key that this server lacks. Get a new one, and"
            + " check that the backend and the server have the same ticket keys.");
  }
}
