package dev.tenon.ir;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The value of a {@link Op#VECTOR_CONSTANT}. A lane is held as {@link Constant#bits} holds a
 * scalar: an integer or a float's raw bits, sign-extended.
 */
public final class Lanes {
  private final Kind kind;
  private final long[] bits;

  private Lanes(Kind kind, long[] bits) {
    this.kind = kind;
    this.bits = bits;
  }

  /** A vector with these lanes, each cut to its width. */
  public static Lanes of(Kind kind, long... lanes) {
    if (!kind.isVector() || lanes.length != kind.lanes()) {
      throw new IllegalArgumentException(kind + " does not have " + lanes.length + " lanes");
    }
    int unused = Long.SIZE - kind.laneBits();
    long[] bits = new long[lanes.length];
    for (int i = 0; i < bits.length; i++) {
      bits[i] = lanes[i] << unused >> unused;
    }
    return new Lanes(kind, bits);
  }

  /** A vector with the same bits in every lane. */
  public static Lanes all(Kind kind, long lane) {
    return series(kind, lane, 0);
  }

  /** A vector of integers whose lane i is {@code first + i * step}. */
  public static Lanes series(Kind kind, long first, long step) {
    long[] bits = new long[kind.lanes()];
    for (int i = 0; i < bits.length; i++) {
      bits[i] = first + i * step;
    }
    return of(kind, bits);
  }

  /** The lanes of a value, if it is a constant vector. */
  public static @Nullable Lanes known(Value value) {
    return value.current() instanceof Instruction constant
            && constant.attribute() instanceof Lanes lanes
        ? lanes
        : null;
  }

  /** Whether a value is a constant vector with these sign-extended bits in every lane. */
  public static boolean areAll(Value value, long lane) {
    Lanes lanes = known(value);
    return lanes != null && lanes.get(0) == lane && lanes.isUniform();
  }

  /**
   * If a vector is the distances between two of integers, {@code max(a, b) - min(a, b)} with or
   * without signs, then that maximum; otherwise null.
   */
  public static @Nullable Instruction maximumOfDistances(Value vector) {
    if (!(vector instanceof Instruction difference)
        || difference.attribute() != Lanewise.SUB
        || vector.kind().hasFloatLanes()
        || !(difference.operand(0) instanceof Instruction high && high.op() == Op.LANEWISE)
        || !(difference.operand(1) instanceof Instruction low && low.op() == Op.LANEWISE)) {
      return null;
    }
    boolean opposite =
        (high.attribute() == Lanewise.MAX && low.attribute() == Lanewise.MIN)
            || (high.attribute() == Lanewise.UMAX && low.attribute() == Lanewise.UMIN);
    int first = low.operand(0) == high.operand(0) ? 0 : 1;
    return opposite
            && low.operand(first) == high.operand(0)
            && low.operand(1 - first) == high.operand(1)
        ? high
        : null;
  }

  /** The vector whose bits the value flips, or null. */
  public static @Nullable Value complemented(Value value) {
    if (value instanceof Instruction not
        && not.op() == Op.LANEWISE
        && not.attribute() == Lanewise.XOR) {
      if (areAll(not.operand(1), -1)) {
        return not.operand(0);
      }
      return areAll(not.operand(0), -1) ? not.operand(1) : null;
    }
    return null;
  }

  /** The kind of the vector. */
  public Kind kind() {
    return kind;
  }

  /** The bits of one lane. */
  public long get(int lane) {
    return bits[lane];
  }

  /** Whether all lanes have the same bits. */
  public boolean isUniform() {
    for (long lane : bits) {
      if (lane != bits[0]) {
        return false;
      }
    }
    return true;
  }

  /** The vector as it lies in little-endian memory. */
  public byte[] bytes() {
    int size = kind.lane().bytes();
    byte[] bytes = new byte[bits.length * size];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (bits[i / size] >> (i % size * Byte.SIZE));
    }
    return bytes;
  }

  /** The same bits as another vector of the same width. */
  public Lanes reinterpreted(Kind other) {
    byte[] bytes = bytes();
    int size = other.lane().bytes();
    long[] lanes = new long[bytes.length / size];
    for (int i = 0; i < bytes.length; i++) {
      lanes[i / size] |= Byte.toUnsignedLong(bytes[i]) << (i % size * Byte.SIZE);
    }
    return of(other, lanes);
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof Lanes other && kind == other.kind && Arrays.equals(bits, other.bits);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bits);
  }

  @Override
  public String toString() {
    return kind + Arrays.toString(bits);
  }
}
