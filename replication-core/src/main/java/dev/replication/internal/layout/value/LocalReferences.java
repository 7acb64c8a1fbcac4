package dev.replication.internal.layout.value;

import dev.replication.NetLimits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes a value through its frozen form without leaving this end. Objects get stand-ins for their
 * guids, which a default component does not have yet, and resolve to themselves.
 */
public final class LocalReferences implements Freezer, Resolver {
  private final NetLimits limits;
  private final List<Object> mentioned = new ArrayList<>();

  /** Makes one for a few values. */
  public LocalReferences(NetLimits limits) {
    this.limits = limits;
  }

  /** Returns a live value in resolved form, or null if it is one that cannot replicate. */
  public @Nullable Object resolvedFormOf(ValueCodec codec, @Nullable Object live) {
    return resolvedFormOf(codec.codec(), live);
  }

  @Nullable Object resolvedFormOf(Codec codec, @Nullable Object live) {
    try {
      return codec.resolve(codec.freeze(live, null, this, 0), this);
    } catch (RuntimeException unfit) {
      // This value is never sent, so there is nothing to report.
      return null;
    }
  }

  @Override
  public NetLimits limits() {
    return limits;
  }

  @Override
  public long guidOf(Object object) {
    mentioned.add(object);
    return mentioned.size();
  }

  @Override
  public void clamped(String member, double value) {
    // A number that is out of range is not sent from here, so it is not worth a warning.
  }

  @Override
  public Object find(long guid) {
    return mentioned.get((int) guid - 1);
  }
}
