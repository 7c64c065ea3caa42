package dev.tenon.target.x86.asm;

import dev.tenon.codegen.emit.CodeBuffer;
import dev.tenon.target.x86.asm.Packed.Form;

/**
 * Writes the {@link Packed} instructions at one vector length. Operands stand in Intel's order.
 *
 * <p>Without VEX, an operand of 16 bytes in memory must be aligned, except for {@code movdqu}.
 */
public final class PackedAssembler {
  private static final int NO_IMMEDIATE = -1;

  /** The mask register that is scratch. */
  private static final int K1 = 1;

  private final CodeBuffer code;
  private final Encoder encoder;
  private final Listing listing;
  private final boolean vex;
  private final boolean ymm;

  PackedAssembler(CodeBuffer code, Encoder encoder, Listing listing, boolean vex, boolean ymm) {
    this.code = code;
    this.encoder = encoder;
    this.listing = listing;
    this.vex = vex;
    this.ymm = ymm;
  }

  /** For the form UNARY. */
  public void unary(Packed op, Register register, Operand operand) {
    require(op, op.form() == Form.UNARY);
    write(op, register.encoding(), 0, operand, NO_IMMEDIATE);
  }

  /** For the forms UNARY_IMMEDIATE and SHIFT. */
  public void unary(Packed op, Register register, Operand operand, int immediate) {
    if (op.form() == Form.SHIFT) {
      require(op, vex ? operand instanceof Register : operand == register);
      write(op, op.extension, register.encoding(), operand, immediate & 0xFF);
    } else {
      require(op, op.form() == Form.UNARY_IMMEDIATE);
      write(op, register.encoding(), 0, operand, immediate & 0xFF);
    }
  }

  /** For the forms BINARY and TERNARY. */
  public void binary(Packed op, Register register, Register first, Operand operand) {
    require(op, op.form() == Form.BINARY || op.form() == Form.TERNARY);
    require(op, vex || register == first);
    write(op, register.encoding(), first.encoding(), operand, NO_IMMEDIATE);
  }

  /** For the forms BINARY_IMMEDIATE and TERNARY_IMMEDIATE. */
  public void binary(Packed op, Register register, Register first, Operand operand, int immediate) {
    require(op, op.form() == Form.BINARY_IMMEDIATE || op.form() == Form.TERNARY_IMMEDIATE);
    require(op, vex || register == first);
    write(op, register.encoding(), first.encoding(), operand, immediate & 0xFF);
  }

  /** For the form BLEND, which takes {@code operand} where the mask has its sign bit set. */
  public void blend(Packed op, Register register, Register first, Operand operand, Register mask) {
    require(op, op.form() == Form.BLEND);
    write(op, register.encoding(), first.encoding(), operand, mask.encoding() << 4);
  }

  /** For the form STORE. */
  public void store(Packed op, Operand operand, Register register) {
    require(op, op.form() == Form.STORE);
    write(op, register.encoding(), 0, operand, NO_IMMEDIATE);
  }

  /** For the form EXTRACT. */
  public void extract(Packed op, Operand operand, Register register, int immediate) {
    require(op, op.form() == Form.EXTRACT);
    write(op, register.encoding(), 0, operand, immediate & 0xFF);
  }

  /** For the form MASKED_STORE. */
  public void maskedStore(Packed op, Address address, Register mask, Register register) {
    require(op, op.form() == Form.MASKED_STORE);
    write(op, register.encoding(), mask.encoding(), address, NO_IMMEDIATE);
  }

  /** For the form GATHER, whose three vector registers must differ. */
  public void gather(Packed op, Register register, Address address, Register mask) {
    Register index = address.index();
    require(op, op.form() == Form.GATHER && index != null && index.isVector());
    require(op, register != mask && register != index && mask != index);
    write(op, register.encoding(), mask.encoding(), address, NO_IMMEDIATE);
  }

  /**
   * Works on the lanes whose sign bits are set in a vector. The others become zero in a register,
   * and are not touched in memory.
   */
  public void masked(Masked op, Operand destination, Operand source, Register mask) {
    int bits = (op.isWide() ? Encoder.VEX_W : 0) | (ymm ? Encoder.VEX_L : 0);
    listing.signsToMask(op.laneBytes, ymm, mask);
    encoder.evex(0xF3, bits, op.laneBytes < Integer.BYTES ? 0x0F3829 : 0x0F3839, K1, 0, mask, 0, 0);
    listing.masked(op, ymm, destination, source);
    int field = ((Register) (op.stores ? source : destination)).encoding();
    int masking = K1 | (destination instanceof Register ? Encoder.EVEX_Z : 0);
    encoder.evex(
        op.prefix, bits, op.opcode, field, 0, op.stores ? destination : source, masking, 0);
  }

  private void write(Packed op, int field, int extra, Operand operand, int immediate) {
    listing.packed(op, ymm, field, extra, operand, immediate);
    int immediateBytes = immediate == NO_IMMEDIATE ? 0 : 1;
    int bits = (op.wide ? Encoder.VEX_W : 0) | (ymm ? Encoder.VEX_L : 0);
    if (vex && op.needsEvex()) {
      encoder.evex(op.prefix, bits, op.opcode, field, extra, operand, 0, immediateBytes);
    } else if (vex) {
      encoder.vex(op.prefix, bits, op.opcode, field, extra, operand, immediateBytes);
    } else {
      require(op, !ymm && !op.needsVex());
      int rex = op.wide ? Encoder.REX_W : 0;
      encoder.legacy(op.prefix, rex, op.opcode, field, operand, immediateBytes);
    }
    if (immediate != NO_IMMEDIATE) {
      code.int8(immediate);
    }
  }

  private static void require(Packed op, boolean operandsFit) {
    if (!operandsFit) {
      throw new IllegalArgumentException(op + " has no encoding with these operands");
    }
  }
}
