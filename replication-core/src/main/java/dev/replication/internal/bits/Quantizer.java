package dev.replication.internal.bits;

/**
 * Maps the numbers of a range to codes from 0 up, which are written in a fixed number of bits.
 *
 * <p>The grid is the multiples of the step, which makes zero exact. Its first and last points are
 * pulled in to the ends of the range, which makes those exact whether or not the step divides them.
 */
public final class Quantizer {
  /** Beyond this many steps from zero, a double cannot tell neighbouring points apart. */
  private static final double MOST_STEPS = 0x1p52;

  /**
   * What defines a quantizer, in a form that is the same on every JDK. For floating-point numbers,
   * the first three are the bits of doubles.
   *
   * @param firstPoint the multiple of the step that has code 0
   */
  public record Grid(long min, long max, long step, long firstPoint, long lastCode) {
    /** Returns the quantizer of this range and step. */
    public Quantizer quantizer(boolean floating) {
      return floating
          ? of(
              Double.longBitsToDouble(min),
              Double.longBitsToDouble(max),
              Double.longBitsToDouble(step))
          : ofIntegers(min, max, step);
    }
  }

  private final Grid grid;
  private final double min;
  private final double max;
  private final double step;
  private final long integerMin;
  private final long integerMax;
  private final long integerStep;
  private final long firstPoint;

  /** Unsigned, since a range of longs can have more than 2^63 points. */
  private final long lastCode;

  private Quantizer(double min, double max, double step) {
    this.min = min;
    this.max = max;
    this.step = step;
    integerMin = (long) Math.ceil(min);
    integerMax = (long) Math.floor(max);
    integerStep = 1;
    firstPoint = (long) Math.floor(withoutRoundingError(min / step));
    lastCode = Math.max(1, (long) Math.ceil(withoutRoundingError(max / step)) - firstPoint);
    grid =
        new Grid(
            Double.doubleToLongBits(min),
            Double.doubleToLongBits(max),
            Double.doubleToLongBits(step),
            firstPoint,
            lastCode);
  }

  private Quantizer(long min, long max, long step) {
    this.min = (double) min;
    this.max = (double) max;
    this.step = (double) step;
    integerMin = min;
    integerMax = max;
    integerStep = step;
    firstPoint = Math.floorDiv(min, step);
    lastCode = Math.floorDiv(max, step) + (max % step == 0 ? 0 : 1) - firstPoint;
    grid = new Grid(min, max, step, firstPoint, lastCode);
  }

  /** Returns a quantizer for floating-point numbers. */
  public static Quantizer of(double min, double max, double step) {
    if (!Double.isFinite(min) || !Double.isFinite(max) || min >= max) {
      throw badRange(min, max);
    }
    if (!Double.isFinite(step) || step <= 0) {
      throw new IllegalArgumentException(
          "step is " + step + ". Give a step above zero, such as step = 0.01.");
    }
    if (Math.max(Math.abs(min), Math.abs(max)) / step > MOST_STEPS) {
      throw new IllegalArgumentException(
          "step " + step + " is too fine for the range. Raise the step or narrow the range.");
    }
    return new Quantizer(min, max, step);
  }

  /** Returns a quantizer whose integer methods are exact over all longs. */
  public static Quantizer ofIntegers(long min, long max, long step) {
    if (min >= max) {
      throw badRange(min, max);
    }
    if (step < 1) {
      throw new IllegalArgumentException(
          "step is " + step + ". Give a step of at least 1, or leave it out.");
    }
    return new Quantizer(min, max, step);
  }

  /** Returns the least number in range. */
  public double min() {
    return min;
  }

  /** Returns the greatest number in range. */
  public double max() {
    return max;
  }

  /** Returns what defines it. */
  public Grid grid() {
    return grid;
  }

  /** Returns the code of the nearest point in range. NaN is taken for zero. */
  public long quantize(double value) {
    double number = Double.isNaN(value) ? 0 : value;
    if (number <= min) {
      return 0;
    }
    return number >= max ? lastCode : Math.round(number / step) - firstPoint;
  }

  /** Returns the number that a valid code stands for. */
  public double restore(long code) {
    if (code == 0) {
      return min;
    }
    if (code == lastCode) {
      return max;
    }
    // 3 / 10.0 is the 0.3 that the game wrote, and 3 * 0.1 is not.
    double stepsPerUnit = 1 / step;
    double point = (double) (firstPoint + code);
    return stepsPerUnit == Math.rint(stepsPerUnit) ? point / stepsPerUnit : point * step;
  }

  /** Returns the code of the nearest point in range; for quantizers from {@link #ofIntegers}. */
  public long quantizeInteger(long value) {
    if (value <= integerMin) {
      return 0;
    }
    if (value >= integerMax) {
      return lastCode;
    }
    long past = Math.floorMod(value, integerStep);
    return Math.floorDiv(value, integerStep) + (past >= integerStep - past ? 1 : 0) - firstPoint;
  }

  /** Returns the integer that a valid code stands for; for quantizers from {@link #ofIntegers}. */
  public long restoreInteger(long code) {
    if (code == 0) {
      return integerMin;
    }
    return code == lastCode ? integerMax : (firstPoint + code) * integerStep;
  }

  /** Returns whether a number is NaN or would be clamped. */
  public boolean isOutOfRange(double value) {
    return !(value >= min && value <= max);
  }

  /** Returns whether an integer would be clamped. */
  public boolean isOutOfRange(long value) {
    return value < integerMin || value > integerMax;
  }

  /** Returns whether a code stands for a number. */
  public boolean isValid(long code) {
    return Long.compareUnsigned(code, lastCode) <= 0;
  }

  /** Returns how many bits a code takes: at least one. */
  public int bits() {
    return Long.SIZE - Long.numberOfLeadingZeros(lastCode);
  }

  /** Writes a code. */
  public void write(BitWriter out, long code) {
    out.writeBits(code, bits());
  }

  /** Reads a code, which is valid. */
  public long read(BitReader in) {
    long code = in.readBits(bits());
    if (!isValid(code)) {
      throw new MalformedDataException("a quantized number is outside its range");
    }
    return code;
  }

  @Override
  public String toString() {
    return "[" + min + ".." + max + " by " + step + "]";
  }

  /** Keeps a quotient such as 255.00000000000003 from costing a point, and with it a bit. */
  private static double withoutRoundingError(double steps) {
    double whole = Math.rint(steps);
    double error = Math.abs(steps - whole);
    return error <= Math.min(4 * Math.ulp(steps), 1e-6) ? whole : steps;
  }

  private static IllegalArgumentException badRange(Number min, Number max) {
    return new IllegalArgumentException(
        "min is " + min + " and max is " + max + ". Give finite ends, with min below max.");
  }
}
