package dev.tenon.target.aarch64.asm;

/** A memory operand: a base with an offset or with an index. */
public sealed interface Address {
  /** The register that the address starts from. */
  Register base();

  /** Whether, and when, an access adds its offset to the base register itself. */
  enum Update {
    NEVER,
    BEFORE,
    AFTER
  }

  /** A base and a number of bytes. */
  record Offset(Register base, int offset, Update update) implements Address {}

  /** A base and an index, which is a word or a whole register, and may count in accesses. */
  record Indexed(Register base, Register index, Extend extend, boolean scaled) implements Address {}

  /** {@code [base, #offset]}. */
  static Address of(Register base, int offset) {
    return new Offset(base, offset, Update.NEVER);
  }

  /** {@code [base, #offset]!}. */
  static Address preIndexed(Register base, int offset) {
    return new Offset(base, offset, Update.BEFORE);
  }

  /** {@code [base], #offset}. */
  static Address postIndexed(Register base, int offset) {
    return new Offset(base, offset, Update.AFTER);
  }

  /** {@code [base, index]}. */
  static Address of(Register base, Register index) {
    return new Indexed(base, index, Extend.UXTX, false);
  }

  /** Whether one load or store of this size can hold the offset. */
  static boolean reaches(Size size, long offset) {
    return Fields.fitsSigned(offset, 9)
        || (offset >= 0 && offset % size.bytes() == 0 && offset / size.bytes() < 1 << 12);
  }

  /** Whether a load or store of two registers of this size can hold the offset. */
  static boolean reachesPair(Size size, long offset) {
    return offset % size.bytes() == 0 && Fields.fitsSigned(offset / size.bytes(), 7);
  }
}
