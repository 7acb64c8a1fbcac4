package dev.replication.internal.world;

import dev.replication.NetDormancy;
import dev.replication.RepCondition;

/** An actor's numeric settings. Actors share the defaults until they change one. */
public final class NetSettings {
  static final NetSettings ACTOR_DEFAULTS = new NetSettings(1);
  static final NetSettings PLAYER_DEFAULTS = new NetSettings(3);

  private double priority;
  private double frequency = Double.POSITIVE_INFINITY;
  private double minFrequency = Double.POSITIVE_INFINITY;

  /** NaN stands for the server's default. */
  double cullDistance = Double.NaN;

  int teleports;
  NetDormancy dormancy = NetDormancy.AWAKE;
  RepCondition movementCondition = RepCondition.NONE;

  private NetSettings(double priority) {
    this.priority = priority;
  }

  /** Returns this, or a copy if it is one of the shared defaults. */
  NetSettings unshared() {
    return this == ACTOR_DEFAULTS || this == PLAYER_DEFAULTS ? new NetSettings(priority) : this;
  }

  /** Returns the weight when not everything fits. */
  public double priority() {
    return priority;
  }

  /** Sets the weight. */
  public void setPriority(double priority) {
    if (!(priority > 0) || Double.isInfinite(priority)) {
      throw new IllegalArgumentException(
          "netPriority must be finite and above zero, but is " + priority + ".");
    }
    this.priority = priority;
  }

  /** Returns the update frequency in hertz; infinity means every flush. */
  public double frequency() {
    return frequency;
  }

  /** Sets the update frequency. */
  public void setFrequency(double hertz) {
    frequency = checkFrequency("netUpdateFrequency", hertz);
  }

  /** Returns the frequency of an unchanging actor, which is never above the usual one. */
  public double minFrequency() {
    return Math.min(minFrequency, frequency);
  }

  /** Sets the frequency of an unchanging actor. */
  public void setMinFrequency(double hertz) {
    minFrequency = checkFrequency("minNetUpdateFrequency", hertz);
  }

  /** Returns whether there is a frequency or a minimum frequency. */
  public boolean isTimed() {
    return minFrequency() != Double.POSITIVE_INFINITY;
  }

  /** Returns whether the actor sleeps for nobody. */
  public boolean isAwake() {
    return dormancy == NetDormancy.AWAKE || dormancy == NetDormancy.NEVER;
  }

  /** Returns the dormancy. */
  public NetDormancy dormancy() {
    return dormancy;
  }

  /** Returns who gets movement after the spawn. */
  public RepCondition movementCondition() {
    return movementCondition;
  }

  private static double checkFrequency(String name, double hertz) {
    if (!(hertz > 0)) {
      throw new IllegalArgumentException(
          name + " must be above zero, but is " + hertz + ". To stop updates, use setDormancy.");
    }
    return hertz;
  }
}
