package dev.tenon.target.x86.asm;

import dev.tenon.codegen.emit.Label;
import org.jspecify.annotations.Nullable;

/**
 * A memory operand: {@code base + (index << shift) + displacement}, or a label reached relative to
 * the instruction pointer.
 */
public record Address(
    @Nullable Register base,
    @Nullable Register index,
    int shift,
    int displacement,
    @Nullable Label label)
    implements Operand {
  /** The largest shift that an index can have. */
  public static final int MAX_SHIFT = 3;

  /** Refuses what has no encoding. */
  public Address {
    if (index == Register.RSP || shift < 0 || shift > MAX_SHIFT) {
      throw new IllegalArgumentException("no address has the index " + index + " << " + shift);
    }
    if (label != null && (base != null || index != null || displacement != 0)) {
      throw new IllegalArgumentException("an address of a label has no other part");
    }
  }

  /** {@code [base + displacement]}. */
  public static Address of(Register base, int displacement) {
    return new Address(base, null, 0, displacement, null);
  }

  /** {@code [base + (index << shift) + displacement]}. */
  public static Address of(
      @Nullable Register base, @Nullable Register index, int shift, int displacement) {
    return new Address(base, index, shift, displacement, null);
  }

  /** The bytes at {@code label}. */
  public static Address of(Label label) {
    return new Address(null, null, 0, 0, label);
  }

  /** Whether {@code register} takes part in the address. */
  public boolean uses(Register register) {
    return base == register || index == register;
  }
}
