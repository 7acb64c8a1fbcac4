package dev.replication.internal.driver;

import dev.replication.NetDriver;
import dev.replication.NetException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The bridge to what the public drivers keep private. */
public abstract class DriverAccess {
  private static @Nullable DriverAccess installed;

  /** For the one subclass. */
  protected DriverAccess() {}

  /** Called by {@link NetDriver}'s static initializer, so before any driver exists. */
  public static void install(DriverAccess access) {
    if (installed == null) {
      installed = access;
    }
  }

  /** Returns the bridge. */
  public static DriverAccess get() {
    return Objects.requireNonNull(installed);
  }

  /** Returns what stands behind a driver. */
  public abstract DriverCore coreOf(NetDriver driver);

  /** Makes the exception that error handlers get. */
  public abstract NetException exception(String message, Throwable cause);
}
