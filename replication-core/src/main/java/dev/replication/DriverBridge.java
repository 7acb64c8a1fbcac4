package dev.replication;

import dev.replication.internal.driver.DriverAccess;
import dev.replication.internal.driver.DriverCore;

/** Lets the library's other packages reach what the public drivers keep private. */
final class DriverBridge extends DriverAccess {
  @Override
  public DriverCore coreOf(NetDriver driver) {
    return driver.core();
  }

  @Override
  public NetException exception(String message, Throwable cause) {
    return new NetException(message, cause);
  }
}
