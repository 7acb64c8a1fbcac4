package dev.replication.internal.wire;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import java.util.Arrays;

/**
 * The tick and the time that start a server's payload. They are counted from a <em>reference</em>,
 * an earlier payload that the client acknowledged. An instance remembers those for a client.
 *
 * <pre>
 * clock = 0 var(tick), var(microseconds)
 *       | 1 gamma(packets since - 1), gamma(ticks since), expGolomb(microseconds since, 17)
 * </pre>
 */
public final class PayloadClock {
  /** How many packets back a reference may be. A client remembers twice as many. */
  private static final int WINDOW = 256;

  private static final int MICROS_ORDER = 17;
  private static final long MAX_TICK = 1L << 42;
  private static final long MAX_MICROS = 1L << 52;

  /** One payload's place in time. Its tick is 0 until there is one. */
  public static final class Stamp {
    /** The number of its packet. */
    public long packet;

    /** The server's tick. */
    public long tick;

    /** The time since the server started. */
    public long micros;

    /** Makes one of no payload. */
    public Stamp() {}

    /** Sets all three. */
    public void set(long packetNumber, long atTick, long atMicros) {
      packet = packetNumber;
      tick = atTick;
      micros = atMicros;
    }
  }

  private final Stamp[] kept = new Stamp[2 * WINDOW];

  /** Makes a client's memory of payloads. */
  public PayloadClock() {
    Arrays.setAll(kept, place -> new Stamp());
  }

  /** Writes a payload's stamp, and returns the age of the reference in ticks, or 0 for none. */
  public static long write(BitWriter out, Stamp now, Stamp reference) {
    boolean relative = reference.tick > 0 && now.packet - reference.packet <= WINDOW;
    out.writeBit(relative);
    if (!relative) {
      out.writeVarUnsigned(now.tick);
      out.writeVarUnsigned(now.micros);
      return 0;
    }
    out.writeGamma(now.packet - reference.packet - 1);
    out.writeGamma(now.tick - reference.tick);
    out.writeExpGolomb(now.micros - reference.micros, MICROS_ORDER);
    return now.tick - reference.tick;
  }

  /**
   * Reads a payload's stamp into {@code now}, and returns what {@link #write} did.
   *
   * @throws StaleBunchException if the reference is forgotten
   */
  public long read(BitReader in, long packet, Stamp now) {
    long age = 0;
    if (in.readBit()) {
      long number = packet - 1 - in.readGamma();
      Stamp reference = kept[Math.floorMod(number, kept.length)];
      if (reference.packet != number || reference.tick == 0) {
        throw new StaleBunchException();
      }
      age = in.readGamma();
      now.set(packet, reference.tick + age, reference.micros + in.readExpGolomb(MICROS_ORDER));
    } else {
      now.set(packet, in.readVarUnsigned(), in.readVarUnsigned());
    }
    if (now.tick <= 0 || now.tick > MAX_TICK || now.micros < 0 || now.micros > MAX_MICROS) {
      throw new MalformedDataException("a payload's tick or time is impossible");
    }
    return age;
  }

  /** Remembers a payload that is going to be acknowledged. */
  public void keep(Stamp payload) {
    Stamp place = kept[Math.floorMod(payload.packet, kept.length)];
    if (payload.packet >= place.packet) {
      place.set(payload.packet, payload.tick, payload.micros);
    }
  }
}
