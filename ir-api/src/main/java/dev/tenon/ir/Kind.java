package dev.tenon.ir;

import dev.tenon.model.Storage;

/**
 * The machine representation of a value. Raw addresses are {@code I64}.
 *
 * <p>A vector has a power of two of lanes, of one of Java's six signed number types. Lane 0 holds
 * its lowest bits, and lies at the lowest address. A <em>mask</em> is a vector of integers in which
 * every lane is -1 (set) or 0. A vector is neither {@linkplain #isInteger an integer} nor
 * {@linkplain #isFloat a float}.
 *
 * <p>More may be added.
 */
public enum Kind {
  VOID(0),
  /** A truth value. Never stored, passed, or kept in a frame state. */
  I1(1),
  I32(32),
  I64(64),
  F32(32),
  F64(64),
  /** A reference that the collector knows about. */
  REF(64),
  /** A compressed reference that the collector knows about. */
  NARROW(32),
  I8X1(Storage.BYTE, 1),
  I8X2(Storage.BYTE, 2),
  I8X4(Storage.BYTE, 4),
  I8X8(Storage.BYTE, 8),
  I8X16(Storage.BYTE, 16),
  I8X32(Storage.BYTE, 32),
  I8X64(Storage.BYTE, 64),
  I16X1(Storage.SHORT, 1),
  I16X2(Storage.SHORT, 2),
  I16X4(Storage.SHORT, 4),
  I16X8(Storage.SHORT, 8),
  I16X16(Storage.SHORT, 16),
  I16X32(Storage.SHORT, 32),
  I32X1(Storage.INT, 1),
  I32X2(Storage.INT, 2),
  I32X4(Storage.INT, 4),
  I32X8(Storage.INT, 8),
  I32X16(Storage.INT, 16),
  I64X1(Storage.LONG, 1),
  I64X2(Storage.LONG, 2),
  I64X4(Storage.LONG, 4),
  I64X8(Storage.LONG, 8),
  F32X1(Storage.FLOAT, 1),
  F32X2(Storage.FLOAT, 2),
  F32X4(Storage.FLOAT, 4),
  F32X8(Storage.FLOAT, 8),
  F32X16(Storage.FLOAT, 16),
  F64X1(Storage.DOUBLE, 1),
  F64X2(Storage.DOUBLE, 2),
  F64X4(Storage.DOUBLE, 4),
  F64X8(Storage.DOUBLE, 8);

  /** The width of the widest vectors, which may grow. */
  public static final int MOST_BITS = I8X64.bits;

  private static final Kind[] ALL = values();

  private final int bits;
  private final Storage lane;
  private final int lanes;

  Kind(int bits) {
    this.bits = bits;
    this.lane = Storage.VOID;
    this.lanes = 0;
  }

  Kind(Storage lane, int lanes) {
    this.bits = lane.bytes() * Byte.SIZE * lanes;
    this.lane = lane;
    this.lanes = lanes;
  }

  /** Whether there is a vector of so many such lanes. Booleans count as bytes, chars as shorts. */
  public static boolean hasVector(Storage lane, int lanes) {
    return single(lane) != VOID
        && Integer.bitCount(lanes) == 1
        && lanes > 0
        && lanes <= MOST_BITS / Byte.SIZE / lane.bytes();
  }

  /** The vector of so many such lanes, which {@linkplain #hasVector must exist}. */
  public static Kind vector(Storage lane, int lanes) {
    if (!hasVector(lane, lanes)) {
      throw new IllegalArgumentException("there is no vector of " + lanes + " " + lane + " lanes");
    }
    return ALL[single(lane).ordinal() + Integer.numberOfTrailingZeros(lanes)];
  }

  private static Kind single(Storage lane) {
    return switch (lane) {
      case BOOLEAN, BYTE -> I8X1;
      case CHAR, SHORT -> I16X1;
      case INT -> I32X1;
      case LONG -> I64X1;
      case FLOAT -> F32X1;
      case DOUBLE -> F64X1;
      case REF, NARROW, VOID -> VOID;
    };
  }

  /** The kind of a value once loaded from such storage. */
  public static Kind of(Storage storage) {
    return switch (storage) {
      case BOOLEAN, BYTE, CHAR, SHORT, INT -> I32;
      case LONG -> I64;
      case FLOAT -> F32;
      case DOUBLE -> F64;
      case REF -> REF;
      case NARROW -> NARROW;
      case VOID -> VOID;
    };
  }

  /** The width of a value, which for a vector is that of all its lanes. */
  public int bits() {
    return bits;
  }

  /** Whether it is {@code I1}, {@code I32} or {@code I64}. */
  public boolean isInteger() {
    return this == I32 || this == I64 || this == I1;
  }

  /** Whether it is {@link #F32} or {@link #F64}. */
  public boolean isFloat() {
    return this == F32 || this == F64;
  }

  /** Whether it is a reference, full or narrow. */
  public boolean isReference() {
    return this == REF || this == NARROW;
  }

  /** Whether it has lanes. */
  public boolean isVector() {
    return lanes != 0;
  }

  /** The type of a vector's lanes: BYTE, SHORT, INT, LONG, FLOAT or DOUBLE. VOID for a scalar. */
  public Storage lane() {
    return lane;
  }

  /** How many lanes a vector has. Zero for a scalar. */
  public int lanes() {
    return lanes;
  }

  /** The width of one lane of a vector. */
  public int laneBits() {
    return lane.bytes() * Byte.SIZE;
  }

  /** Whether it is a vector of floats or doubles. */
  public boolean hasFloatLanes() {
    return lane == Storage.FLOAT || lane == Storage.DOUBLE;
  }

  /** Whether it is a vector of integers of any width. */
  public boolean hasIntegerLanes() {
    return isVector() && !hasFloatLanes();
  }

  /** The kind of one of a vector's lanes on its own. Bytes and shorts are sign-extended ints. */
  public Kind scalar() {
    return of(lane);
  }

  /** The vector of integers with this one's count and width of lanes: its masks and its indexes. */
  public Kind mask() {
    if (!hasFloatLanes()) {
      return this;
    }
    return vector(lane == Storage.FLOAT ? Storage.INT : Storage.LONG, lanes);
  }

  /** The vector of another number of the same lanes. */
  public Kind withLanes(int count) {
    return vector(lane, count);
  }

  /** The vector of as many lanes of another type. */
  public Kind withLane(Storage type) {
    return vector(type, lanes);
  }

  /** The vector of the same width in all, cut into lanes of another type. */
  public Kind reinterpreted(Storage type) {
    return vector(type, bits / Byte.SIZE / type.bytes());
  }
}
