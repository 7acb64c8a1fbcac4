package dev.replication.internal.wire;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** A player's login options and token. Immutable. */
public final class Credentials {
  /** How many times its size a login may take on the wire, where each option has two lengths. */
  public static final int MAX_EXPANSION = 3;

  private final Map<String, String> options;
  private final byte[] token;

  /** Copies both. */
  public Credentials(Map<String, String> options, byte[] token) {
    this.options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
    this.token = token.clone();
  }

  static Credentials read(BitReader in) {
    Map<String, String> options = new LinkedHashMap<>();
    while (in.readBit()) {
      options.put(in.readString(), in.readString());
    }
    return new Credentials(
        options, in.readBytes(in.readCount(Integer.MAX_VALUE, "a token's length")));
  }

  /** Returns the options. */
  public Map<String, String> options() {
    return options;
  }

  /** Returns a copy of the token. */
  public byte[] token() {
    return token.clone();
  }

  /** Returns this, or throws if it is too large to send. */
  public Credentials checked(NetLimits limits) {
    if (bytes() > limits.maxLoginBytes()) {
      throw new IllegalArgumentException(
          "The login's options and token take "
              + bytes()
              + " bytes, and the limit is "
              + limits.maxLoginBytes()
              + ". Send less, or first raise NetLimits.maxLoginBytes on both ends.");
    }
    return this;
  }

  /** Returns the size that the limit applies to. */
  public long bytes() {
    long bytes = token.length;
    for (Map.Entry<String, String> option : options.entrySet()) {
      bytes += (option.getKey() + option.getValue()).getBytes(StandardCharsets.UTF_8).length;
    }
    return bytes;
  }

  void write(BitWriter out) {
    options.forEach(
        (name, value) -> {
          out.writeBit(true);
          out.writeString(name);
          out.writeString(value);
        });
    out.writeBit(false);
    out.writeVarUnsigned(token.length);
    out.writeBytes(token, 0, token.length);
  }
}
