package dev.tenon.target.gcnisa.binary;

import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Opcode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first bits of each encoding, where its opcode is, and its size without a literal. */
enum Frame {
  // One whose prefix is longer comes before any that it begins with.
  SOP1(0b101111101, 9, 8, 8, 4),
  SOPC(0b101111110, 9, 16, 7, 4),
  SOPP(0b101111111, 9, 16, 7, 4),
  SOPK(0b1011, 4, 23, 5, 4),
  SOP2(0b10, 2, 23, 7, 4),
  VOP1(0b0111111, 7, 9, 8, 4),
  VOPC(0b0111110, 7, 17, 8, 4),
  VOP2(0b0, 1, 25, 6, 4),
  VOP3P(0b110100111, 9, 16, 7, 8),
  VOP3(0b110100, 6, 16, 10, 8),
  SMEM(0b110000, 6, 18, 8, 8),
  DS(0b110110, 6, 17, 8, 8),
  FLAT(0b110111, 6, 18, 7, 8),
  BUFFER(0b111000, 6, 18, 7, 8),
  TYPED_BUFFER(0b111010, 6, 15, 4, 8),
  IMAGE(0b111100, 6, 18, 7, 8),
  EXPORT(0b110001, 6, 0, 0, 8),
  INTERPOLATION(0b110101, 6, 16, 2, 4);

  /** VOP3's numbers for the opcodes of VOP2 and of VOP1 start here, and its own at the third. */
  static final int PROMOTED_VOP2 = 0x100;

  static final int PROMOTED_VOP1 = 0x140;
  static final int NATIVE_VOP3 = 0x1C0;

  /** Which of flat, scratch and global a flat instruction is. */
  static final Field SEGMENT = new Field(14, 2);

  static final List<Format> SEGMENTS = List.of(Format.FLAT, Format.SCRATCH, Format.GLOBAL);

  /** The first source of a short vector instruction, and its codes for a second dword. */
  static final Field FIRST_SOURCE = new Field(0, 9);

  static final int SDWA = 249;
  static final int DPP = 250;

  private static final Frame[] ALL = values();

  private final int prefix;
  private final int prefixBits;
  private final int opcodeShift;
  private final int opcodeBits;
  final int bytes;

  Frame(int prefix, int prefixBits, int opcodeShift, int opcodeBits, int bytes) {
    this.prefix = prefix;
    this.prefixBits = prefixBits;
    this.opcodeShift = opcodeShift;
    this.opcodeBits = opcodeBits;
    this.bytes = bytes;
  }

  static @Nullable Frame startingWith(int dword) {
    for (Frame frame : ALL) {
      if (dword >>> (Integer.SIZE - frame.prefixBits) == frame.prefix) {
        return frame;
      }
    }
    return null;
  }

  static Frame of(Format format, Form form) {
    return form == Form.VOP3 ? VOP3 : format.isFlatLike() ? FLAT : valueOf(format.name());
  }

  int number(long word) {
    return new Field(opcodeShift, opcodeBits).of(word);
  }

  /** The bits that say which opcode this is, and in which form. */
  long naming(Opcode opcode, Form form) {
    Format format = opcode.format();
    int number = opcode.number();
    if (form == Form.VOP3) {
      number += format == Format.VOP2 ? PROMOTED_VOP2 : format == Format.VOP1 ? PROMOTED_VOP1 : 0;
    }
    return (long) prefix << (Integer.SIZE - prefixBits)
        | (long) number << opcodeShift
        | (format.isFlatLike() ? SEGMENT.with(SEGMENTS.indexOf(format)) : 0)
        | (form == Form.SDWA ? SDWA : form == Form.DPP ? DPP : 0);
  }
}
