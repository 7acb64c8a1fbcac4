package dev.replication.internal.world;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import java.util.List;

/**
 * The steps in which movement travels.
 *
 * @param velocityScale how many steps of the location a step of the velocity is
 */
public record MovementPrecision(Step location, Step velocity, Step rotation, double velocityScale) {
  /** The default step of locations and velocities. */
  public static final double DEFAULT_LENGTH = 0.01;

  /** The default step of angles: a power of two, so that whole degrees are exact. */
  public static final double DEFAULT_DEGREES = 1.0 / 64;

  /** The defaults. */
  public static final MovementPrecision DEFAULT =
      of(DEFAULT_LENGTH, DEFAULT_LENGTH, DEFAULT_DEGREES);

  /** Turns numbers into whole multiples of a size, and back. */
  public record Step(double size, double perUnit) {
    /** Returns a number in steps. One beyond 2^63 steps is clamped. */
    public long quantize(double number) {
      return Math.round(number * perUnit);
    }

    /** Undoes {@link #quantize}. Dividing makes 7 hundredths 0.07, which multiplying does not. */
    public double restore(long steps) {
      return size < 1 ? steps / perUnit : steps * size;
    }
  }

  /** Returns the precision with three {@linkplain #isValid valid} steps. */
  public static MovementPrecision of(double location, double velocity, double degrees) {
    return new MovementPrecision(
        new Step(location, 1 / location),
        new Step(velocity, 1 / velocity),
        new Step(degrees, 1 / degrees),
        velocity / location);
  }

  /** Reads what {@link #write} wrote. */
  public static MovementPrecision read(BitReader in) {
    return of(readStep(in), readStep(in), readStep(in));
  }

  /** Reads the 64 bits of one step. */
  public static double readStep(BitReader in) {
    double step = Double.longBitsToDouble(in.readBits(Double.SIZE));
    if (!isValid(step)) {
      throw new MalformedDataException("a precision is impossible");
    }
    return step;
  }

  /** Returns a step that a game has given for a setting, or throws if it cannot be one. */
  public static double checked(String setting, double step) {
    if (!isValid(step)) {
      throw new IllegalArgumentException(
          setting + " must be between 1e-12 and 1e12, but is " + step + ".");
    }
    return step;
  }

  /** Writes the steps of location, velocity and rotation, as the 64 bits of each. */
  public void write(BitWriter out) {
    for (Step step : List.of(location, velocity, rotation)) {
      out.writeBits(Double.doubleToLongBits(step.size), Double.SIZE);
    }
  }

  private static boolean isValid(double step) {
    return step >= 1e-12 && step <= 1e12;
  }
}
