package dev.replication.internal.state;

/** Turns movement into the whole numbers that travel, and back. */
public final class MovementPrecision {
  /** Hundredths of a unit. */
  public static final MovementPrecision DEFAULT = new MovementPrecision(0.01);

  /** A power of two, so that whole degrees are exact; the error stays below 0.01°. */
  private static final double STEPS_PER_DEGREE = 64;

  private static final int EXACT_BITS = 50;
  private static final double MAX_EXACT_STEPS = 1L << EXACT_BITS;

  private final double step;
  private final double stepsPerUnit;

  /** Makes one whose locations and velocities are multiples of {@code step}. */
  public MovementPrecision(double step) {
    if (!isValid(step)) {
      throw new IllegalArgumentException(
          "locationPrecision must be between 1e-12 and 1e12, but is " + step + ".");
    }
    this.step = step;
    stepsPerUnit = 1 / step;
  }

  /** Returns whether {@code step} can be a precision. */
  public static boolean isValid(double step) {
    return step >= 1e-12 && step <= 1e12;
  }

  /** Returns the step of locations and velocities. */
  public double step() {
    return step;
  }

  /** Returns the step of locations. */
  public double location() {
    return step;
  }

  /** Returns the step of velocities. */
  public double velocity() {
    return step;
  }

  /** Returns the step of rotations, in degrees. */
  public double rotation() {
    return 1 / STEPS_PER_DEGREE;
  }

  /** Returns a coordinate in steps. One beyond 2^63 steps is clamped. */
  public long quantize(double coordinate) {
    return Math.round(coordinate * stepsPerUnit);
  }

  /**
   * Returns whether a coordinate is so many steps, which is quicker than rounding it. It is never
   * so far out that neighbouring steps are hard to tell apart.
   */
  boolean roundsTo(double coordinate, long steps) {
    double scaled = coordinate * stepsPerUnit;
    double rest = scaled - (double) steps;
    return rest >= -0.5 && rest < 0.5 && Math.abs(scaled) < MAX_EXACT_STEPS;
  }

  /**
   * Returns whether a location in steps is near enough to the origin for neighbouring steps to be
   * told apart.
   */
  static boolean isExact(long x, long y, long z) {
    return (Math.abs(x) | Math.abs(y) | Math.abs(z)) >>> EXACT_BITS == 0;
  }

  /** Undoes {@link #quantize}. Dividing makes 7 hundredths 0.07, which multiplying does not. */
  public double restore(long steps) {
    return step < 1 ? steps / stepsPerUnit : steps * step;
  }

  /** Returns an angle in steps. */
  public static long quantizeAngle(double degrees) {
    return Math.round(degrees * STEPS_PER_DEGREE);
  }

  /** Undoes {@link #quantizeAngle}. */
  public static double restoreAngle(long steps) {
    return steps / STEPS_PER_DEGREE;
  }
}
