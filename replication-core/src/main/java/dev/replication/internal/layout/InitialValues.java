package dev.replication.internal.layout;

import dev.replication.NetLimits;
import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.layout.value.Resolver;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Captures the values that a constructor left in a client's object. It remembers the objects that
 * they refer to, so that it can resolve them again before the driver knows any of them.
 */
final class InitialValues implements Freezer, Resolver {
  private final Freezer driver;
  private final List<Object> mentioned = new ArrayList<>();

  InitialValues(Freezer driver) {
    this.driver = driver;
  }

  /** Returns a field's value in resolved form, or null if it is one that cannot replicate. */
  @Nullable Object resolvedValueOf(RepField field, Object target) {
    try {
      return field.codec().resolve(field.currentValue(target, null, this), this);
    } catch (RuntimeException unfit) {
      // This value is never sent, and the server's replaces it, so there is nothing to report.
      return null;
    }
  }

  @Override
  public NetLimits limits() {
    return driver.limits();
  }

  /** Returns a stand-in for the guid, which a default component does not have yet. */
  @Override
  public long guidOf(Object object) {
    mentioned.add(object);
    return mentioned.size();
  }

  @Override
  public void clamped(String member, double value) {
    // A default that is out of range is not sent from here, so it is not worth a warning.
  }

  @Override
  public Object find(long guid) {
    return mentioned.get((int) guid - 1);
  }
}
