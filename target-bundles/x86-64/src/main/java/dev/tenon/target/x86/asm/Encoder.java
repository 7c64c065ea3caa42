package dev.tenon.target.x86.asm;

import dev.tenon.codegen.emit.CodeBuffer;
import dev.tenon.codegen.emit.Label;
import dev.tenon.codegen.emit.Piece;

/**
 * The layout that instructions share: prefixes, REX or VEX, opcode, ModRM, SIB and displacement.
 *
 * <p>An opcode is written as the manual prints it, escape bytes first: {@code 0x0FAF}. A "field" is
 * the content of ModRM.reg, either a register's encoding or an extension of the opcode.
 */
final class Encoder {
  /** A REX prefix without any bit, which turns ah, ch, dh and bh into spl, bpl, sil and dil. */
  static final int REX = 0x40;

  static final int REX_W = 0x48;

  static final int VEX_W = 0x80;

  /** The bit of VEX that asks for 256 bits. */
  static final int VEX_L = 0x04;

  /** The bit of EVEX that clears the lanes which the mask does not set. */
  static final int EVEX_Z = 0x80;

  private static final int SIB_FOLLOWS = 4;
  private static final int NO_INDEX = 4;
  private static final int NO_BASE = 5;
  private static final int RIP_RELATIVE = 5;

  private final CodeBuffer code;

  Encoder(CodeBuffer code) {
    this.code = code;
  }

  /** The REX prefix that {@code operand} needs when it is used as a byte, or 0. */
  static int byteRex(Operand operand) {
    return operand instanceof Register register && register.encoding() >= 4 ? REX : 0;
  }

  /** Writes all of an instruction but its immediate, which will take {@code immediateBytes}. */
  void legacy(int prefix, int rex, int opcode, int field, Operand operand, int immediateBytes) {
    if (prefix != 0) {
      code.int8(prefix);
    }
    rex(rex, highBits(field, operand));
    opcode(opcode);
    modRm(field, operand, immediateBytes);
  }

  /** Writes an instruction whose opcode holds its register. */
  void registerInOpcode(int rex, int opcode, Register register) {
    rex(rex, register.encoding() >> 3);
    opcode(opcode | (register.encoding() & 7));
  }

  /**
   * As {@link #legacy}, with a VEX prefix.
   *
   * @param bits any of {@link #VEX_W} and {@link #VEX_L}
   * @param extra VEX.vvvv, or 0 if unused
   */
  void vex(
      int prefix, int bits, int opcode, int field, int extra, Operand operand, int immediateBytes) {
    int inverted = ~highBits(field, operand) & 7;
    int map = vexMap(opcode);
    int last = (~extra & 15) << 3 | bits | vexPrefix(prefix);
    if (map == 1 && (bits & VEX_W) == 0 && (inverted & 3) == 3) {
      code.int8(0xC5);
      code.int8((inverted & 4) << 5 | last);
    } else {
      code.int8(0xC4);
      code.int8(inverted << 5 | map);
      code.int8(last);
    }
    code.int8(opcode);
    modRm(field, operand, immediateBytes);
  }

  /**
   * As {@link #vex}, with an EVEX prefix, for the first 16 registers and at most 256 bits.
   *
   * @param masking the number of a mask register or 0, and maybe {@link #EVEX_Z}
   */
  void evex(
      int prefix,
      int bits,
      int opcode,
      int field,
      int extra,
      Operand operand,
      int masking,
      int immediateBytes) {
    code.int8(0x62);
    code.int8((~highBits(field, operand) & 7) << 5 | 0x10 | vexMap(opcode));
    code.int8((bits & VEX_W) | (~extra & 15) << 3 | 0x04 | vexPrefix(prefix));
    code.int8(masking | (bits & VEX_L) << 3 | 0x08);
    code.int8(opcode);
    if (operand instanceof Address address && address.label() == null) {
      memory(field, address, address.displacement() == 0); // A byte would be scaled.
    } else {
      modRm(field, operand, immediateBytes);
    }
  }

  /** Writes the bytes of {@code opcode}, from the highest that is not zero. */
  void opcode(int opcode) {
    if (opcode > 0xFFFF) {
      code.int8(opcode >> 16);
    }
    if (opcode > 0xFF) {
      code.int8(opcode >> 8);
    }
    code.int8(opcode);
  }

  private void rex(int rex, int highBits) {
    if ((rex | highBits) != 0) {
      code.int8(REX | rex | highBits);
    }
  }

  private static int vexMap(int opcode) {
    return switch (opcode >> 8) {
      case 0x0F -> 1;
      case 0x0F38 -> 2;
      case 0x0F3A -> 3;
      default -> throw new IllegalArgumentException("VEX has no map for the opcode " + opcode);
    };
  }

  private static int vexPrefix(int prefix) {
    return switch (prefix) {
      case 0 -> 0;
      case 0x66 -> 1;
      case 0xF3 -> 2;
      case 0xF2 -> 3;
      default -> throw new IllegalArgumentException("VEX has no code for the prefix " + prefix);
    };
  }

  /** The bits R, X and B: the fourth bit of the field, of the index and of the base. */
  private static int highBits(int field, Operand operand) {
    int bits = (field >> 3) << 2;
    if (operand instanceof Register register) {
      return bits | register.encoding() >> 3;
    }
    Address address = (Address) operand;
    Register index = address.index();
    Register base = address.base();
    return bits
        | (index == null ? 0 : (index.encoding() >> 3) << 1)
        | (base == null ? 0 : base.encoding() >> 3);
  }

  private void modRm(int field, Operand operand, int immediateBytes) {
    if (operand instanceof Register register) {
      triple(3, field, register.encoding());
      return;
    }
    Address address = (Address) operand;
    Label label = address.label();
    if (label != null) {
      triple(0, field, RIP_RELATIVE);
      code.add(new RipDisplacement(label, immediateBytes));
    } else {
      memory(field, address, address.displacement() == (byte) address.displacement());
    }
  }

  private void memory(int field, Address address, boolean inAByte) {
    Register base = address.base();
    Register index = address.index();
    int indexBits = index == null ? NO_INDEX : index.encoding();
    int displacement = address.displacement();
    if (base == null) {
      triple(0, field, SIB_FOLLOWS);
      triple(address.shift(), indexBits, NO_BASE);
      code.int32(displacement);
      return;
    }
    // The numbers of rbp and r13 mean "no base" unless there is a displacement, and those of rsp
    // and r12 announce a SIB byte.
    int baseBits = base.encoding() & 7;
    boolean none = displacement == 0 && baseBits != NO_BASE;
    int mode = none ? 0 : inAByte ? 1 : 2;
    if (index != null || baseBits == SIB_FOLLOWS) {
      triple(mode, field, SIB_FOLLOWS);
      triple(address.shift(), indexBits, baseBits);
    } else {
      triple(mode, field, baseBits);
    }
    if (mode == 1) {
      code.int8(displacement);
    } else if (mode == 2) {
      code.int32(displacement);
    }
  }

  /** ModRM and SIB are both fields of two, three and three bits. */
  private void triple(int high, int middle, int low) {
    code.int8(high << 6 | (middle & 7) << 3 | (low & 7));
  }

  /** The distance to a label from the end of the instruction, which lies past its immediate. */
  private record RipDisplacement(Label target, int immediateBytes) implements Piece {
    @Override
    public int size(int offset) {
      return Integer.BYTES;
    }

    @Override
    public void write(CodeBuffer out, int offset) {
      out.int32(target.offset() - (offset + Integer.BYTES + immediateBytes));
    }
  }
}
