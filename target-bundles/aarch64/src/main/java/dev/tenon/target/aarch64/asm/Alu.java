package dev.tenon.target.aarch64.asm;

/** Sums and logic. Those that end in S set the flags; BIC, ORN and EON invert the second input. */
public enum Alu {
  ADD(0x0B000000),
  ADDS(0x2B000000),
  SUB(0x4B000000),
  SUBS(0x6B000000),
  AND(0x0A000000),
  ANDS(0x6A000000),
  ORR(0x2A000000),
  EOR(0x4A000000),
  BIC(0x0A200000),
  ORN(0x2A200000),
  EON(0x4A200000);

  /** The form with a shifted register. */
  final int bits;

  Alu(int bits) {
    this.bits = bits;
  }

  /** Whether it adds or subtracts. */
  public boolean isSum() {
    return compareTo(SUBS) <= 0;
  }

  /** Whether it has a form with this immediate, or with the negation that is as good. */
  public boolean takes(Size size, long immediate) {
    return isSum()
        ? Immediates.isSummand(immediate) || Immediates.isSummand(-immediate)
        : compareTo(BIC) < 0 && Immediates.logical(size, immediate) != Immediates.NONE;
  }

  /** The sum that does the same with the negated immediate. */
  Alu opposite() {
    return switch (this) {
      case ADD -> SUB;
      case ADDS -> SUBS;
      case SUB -> ADD;
      case SUBS -> ADDS;
      default -> throw new IllegalArgumentException(this + " is no sum");
    };
  }

  boolean setsFlags() {
    return this == ADDS || this == SUBS || this == ANDS;
  }
}
