package dev.tenon.ir;

import dev.tenon.model.Storage;

/**
 * What {@link Op#CONVERT_LANES} does to a lane. {@link Op#SUM_LANES} takes the first two. More may
 * be added.
 */
public enum LaneConversion {
  /**
   * Java's cast between two different types. So an integer is sign-extended or cut, which also
   * makes a mask one of another width; and a float becomes a byte or a short by way of an int.
   */
  CAST,
  /** From an integer to a wider one. */
  ZERO_EXTEND,
  /** From shorts to floats, as {@code Float.float16ToFloat}. */
  FROM_FLOAT16,
  /** From floats to shorts, as {@code Float.floatToFloat16}. */
  TO_FLOAT16,
  /**
   * From floats or doubles to ints, towards zero, but the least int for NaN and for whatever does
   * not fit. Only {@code reshaping} makes it.
   */
  CAST_OR_LEAST;

  /** Whether it is defined from the lanes of one vector to those of another. */
  public boolean appliesTo(Kind from, Kind to) {
    return switch (this) {
      case CAST -> from.lane() != to.lane();
      case ZERO_EXTEND ->
          from.hasIntegerLanes() && to.hasIntegerLanes() && from.laneBits() < to.laneBits();
      case FROM_FLOAT16 -> from.lane() == Storage.SHORT && to.lane() == Storage.FLOAT;
      case TO_FLOAT16 -> from.lane() == Storage.FLOAT && to.lane() == Storage.SHORT;
      case CAST_OR_LEAST -> from.hasFloatLanes() && to.lane() == Storage.INT;
    };
  }
}
