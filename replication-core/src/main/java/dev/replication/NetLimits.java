package dev.replication;

import java.util.Arrays;

/**
 * The bounds on what a driver holds and accepts. Immutable: start from {@link #DEFAULT}. Each end
 * applies its own, so raise a limit on both.
 */
public final class NetLimits {
  private static final int KIB = 1 << 10;
  private static final int MIB = 1 << 20;

  private enum Limit {
    STATE_BYTES(4 * MIB),
    CLIENT_RPC_BYTES(64 * KIB),
    LOGIN_BYTES(8 * KIB),
    ELEMENTS(1_000_000),
    NESTING(32),
    CONNECTION_BYTES(16 * MIB),
    SERVER_BYTES(Runtime.getRuntime().maxMemory() / 4),
    CLIENT_RPCS_PER_SECOND(1_000),
    JOINS(256),
    MULTICASTS_PER_UPDATE(Integer.MAX_VALUE),
    LOCAL_PLAYERS(4);

    final long byDefault;

    Limit(long byDefault) {
      this.byDefault = byDefault;
    }
  }

  /** The limits that apply unless a builder is given others. */
  public static final NetLimits DEFAULT =
      new NetLimits(Arrays.stream(Limit.values()).mapToLong(limit -> limit.byDefault).toArray());

  private final long[] values;

  private NetLimits(long[] values) {
    this.values = values;
  }

  /** Returns the largest state of one actor, or RPC from the server. Default 4 MiB. */
  public int maxStateBytes() {
    return get(Limit.STATE_BYTES);
  }

  /** Returns a copy with another {@link #maxStateBytes()}, of at most 128 MiB. */
  public NetLimits withMaxStateBytes(int bytes) {
    return with(Limit.STATE_BYTES, "maxStateBytes", bytes, 128 * MIB);
  }

  /** Returns the largest RPC from a client. Default 64 KiB. */
  public int maxClientRpcBytes() {
    return get(Limit.CLIENT_RPC_BYTES);
  }

  /** Returns a copy with another {@link #maxClientRpcBytes()}, of at most 128 MiB. */
  public NetLimits withMaxClientRpcBytes(int bytes) {
    return with(Limit.CLIENT_RPC_BYTES, "maxClientRpcBytes", bytes, 128 * MIB);
  }

  /** Returns the largest size of a login's options and token together. Default 8 KiB. */
  public int maxLoginBytes() {
    return get(Limit.LOGIN_BYTES);
  }

  /** Returns a copy with another {@link #maxLoginBytes()}, of at most 128 MiB. */
  public NetLimits withMaxLoginBytes(int bytes) {
    return with(Limit.LOGIN_BYTES, "maxLoginBytes", bytes, 128 * MIB);
  }

  /**
   * Returns the most elements in one array or collection. Default 1,000,000. A {@code byte[]} is
   * exempt: only the limits on size, such as {@link #maxStateBytes()}, bound it.
   */
  public int maxElements() {
    return get(Limit.ELEMENTS);
  }

  /** Returns a copy with another {@link #maxElements()}. */
  public NetLimits withMaxElements(int count) {
    return with(Limit.ELEMENTS, "maxElements", count, Integer.MAX_VALUE);
  }

  /** Returns how deeply values may nest. Default 32. */
  public int maxNesting() {
    return get(Limit.NESTING);
  }

  /** Returns a copy with another {@link #maxNesting()}, of at most 512. */
  public NetLimits withMaxNesting(int depth) {
    return with(Limit.NESTING, "maxNesting", depth, 512);
  }

  /**
   * Returns the most data held for one connection: unacknowledged, waiting to run or being
   * reassembled. Past it the connection ends. Default 16 MiB.
   */
  public long maxConnectionBytes() {
    return values[Limit.CONNECTION_BYTES.ordinal()];
  }

  /** Returns a copy with another {@link #maxConnectionBytes()}. */
  public NetLimits withMaxConnectionBytes(long bytes) {
    return with(Limit.CONNECTION_BYTES, "maxConnectionBytes", bytes, Long.MAX_VALUE);
  }

  /**
   * Returns the most data held for all connections together, in which what they share counts once.
   * Past it the connection that holds the most ends. Default: a quarter of the largest heap.
   */
  public long maxServerBytes() {
    return values[Limit.SERVER_BYTES.ordinal()];
  }

  /** Returns a copy with another {@link #maxServerBytes()}. */
  public NetLimits withMaxServerBytes(long bytes) {
    return with(Limit.SERVER_BYTES, "maxServerBytes", bytes, Long.MAX_VALUE);
  }

  /**
   * Returns how many RPCs a client may call each second, with a burst that covers an outage as long
   * as the timeout. Past it unreliable calls are dropped and a reliable one ends the connection.
   * Default 1,000.
   */
  public int maxClientRpcsPerSecond() {
    return get(Limit.CLIENT_RPCS_PER_SECOND);
  }

  /** Returns a copy with another {@link #maxClientRpcsPerSecond()}. */
  public NetLimits withMaxClientRpcsPerSecond(int count) {
    return with(Limit.CLIENT_RPCS_PER_SECOND, "maxClientRpcsPerSecond", count, Integer.MAX_VALUE);
  }

  /** Returns the most joins in progress at once. Default 256. */
  public int maxJoins() {
    return get(Limit.JOINS);
  }

  /** Returns a copy with another {@link #maxJoins()}. */
  public NetLimits withMaxJoins(int count) {
    return with(Limit.JOINS, "maxJoins", count, Integer.MAX_VALUE);
  }

  /**
   * Returns how often an unreliable multicast goes out per method, object and update. By default
   * only the byte budget bounds that; Unreal has 2.
   */
  public int maxMulticastsPerUpdate() {
    return get(Limit.MULTICASTS_PER_UPDATE);
  }

  /** Returns a copy with another {@link #maxMulticastsPerUpdate()}. */
  public NetLimits withMaxMulticastsPerUpdate(int count) {
    return with(Limit.MULTICASTS_PER_UPDATE, "maxMulticastsPerUpdate", count, Integer.MAX_VALUE);
  }

  /** Returns the most players on one connection, for split screen. Default 4. */
  public int maxLocalPlayers() {
    return get(Limit.LOCAL_PLAYERS);
  }

  /** Returns a copy with another {@link #maxLocalPlayers()}, of at most 64. */
  public NetLimits withMaxLocalPlayers(int count) {
    return with(Limit.LOCAL_PLAYERS, "maxLocalPlayers", count, 64);
  }

  private int get(Limit limit) {
    return (int) values[limit.ordinal()];
  }

  private NetLimits with(Limit limit, String name, long value, long most) {
    if (value < 1 || value > most) {
      throw new IllegalArgumentException(
          name + " must be between 1 and " + most + ", but is " + value + ".");
    }
    long[] changed = values.clone();
    changed[limit.ordinal()] = value;
    return new NetLimits(changed);
  }
}
