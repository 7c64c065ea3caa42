package dev.tenon.target.aarch64.asm;

/** The numbers that instructions can hold. */
public final class Immediates {
  /** Stands for a number that has no encoding. */
  public static final int NONE = -1;

  /** The bits of a summand, which may also be shifted left by as many. */
  static final int SUMMAND_BITS = 12;

  private static final long SUMMAND_MASK = (1 << SUMMAND_BITS) - 1;

  private Immediates() {}

  /** Whether {@code add} and {@code sub} take the number. */
  public static boolean isSummand(long value) {
    return (value & ~SUMMAND_MASK) == 0 || (value & ~(SUMMAND_MASK << SUMMAND_BITS)) == 0;
  }

  /**
   * The fields N, immr and imms of a logical immediate, or {@link #NONE}. Such a number repeats an
   * element of 2, 4, 8, 16, 32 or 64 bits, which is a rotated run of ones.
   */
  public static int logical(Size size, long value) {
    long bits = size == Size.WORD ? value << Integer.SIZE | (value & 0xFFFF_FFFFL) : value;
    if (bits == 0 || bits == -1) {
      return NONE;
    }
    // Turn the number until a run starts at bit zero. The next run then starts the next element.
    int start = Long.numberOfTrailingZeros(bits & ~Long.rotateLeft(bits, 1));
    long turned = Long.rotateRight(bits, start);
    int ones = Long.numberOfTrailingZeros(~turned);
    int element = Math.min(Long.SIZE, ones + Long.numberOfTrailingZeros(turned >>> ones));
    if (Integer.bitCount(element) != 1 || Long.rotateRight(bits, element) != bits) {
      return NONE;
    }
    int rotation = -start & (element - 1);
    return (element / Long.SIZE) << 12 | rotation << 6 | ((-2 * element | (ones - 1)) & 0x3F);
  }

  /**
   * The eight bits with which {@code fmov} makes the float or double with these bits, or {@link
   * #NONE}: a sign, three bits of exponent and four of fraction.
   */
  public static int floating(Size size, long bits) {
    int dropped = size == Size.WORD ? 19 : 48;
    int repeated = size == Size.WORD ? 5 : 8;
    long kept = (size == Size.WORD ? bits & 0xFFFF_FFFFL : bits) >>> dropped;
    long exponent = (kept >> 6) & ((2 << repeated) - 1);
    if (Long.numberOfTrailingZeros(bits) < dropped
        || (exponent != 1 << repeated && exponent != (1 << repeated) - 1)) {
      return NONE;
    }
    return (int) ((kept >> (repeated + 7)) << 7 | (kept & 0x7F));
  }
}
