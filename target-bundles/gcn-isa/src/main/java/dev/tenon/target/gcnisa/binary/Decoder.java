package dev.tenon.target.gcnisa.binary;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Chips;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.op.Constants;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Opcodes;
import dev.tenon.target.gcnisa.op.Vop1;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Locale;

/**
 * Reads instructions from bytes. As the hardware does, it ignores the fields that an opcode lacks.
 */
public final class Decoder {
  private Decoder() {}

  /** What starts at an offset. It never throws: an instruction that is cut short is invalid. */
  public static Decoded decode(byte[] code, int offset, Chip chip) {
    int left = code.length - offset;
    byte[] padded = Arrays.copyOfRange(code, offset, offset + 8);
    long word = ByteBuffer.wrap(padded).order(ByteOrder.LITTLE_ENDIAN).getLong();
    Decoded decoded = decode(word, chip);
    return decoded.bytes() <= left
        ? decoded
        : new Decoded.Invalid("the code ends inside an instruction", left);
  }

  private static Decoded decode(long word, Chip chip) {
    Frame frame = Frame.startingWith((int) word);
    if (frame == null) {
      return new Decoded.Invalid("no encoding starts with these bits", 4);
    }
    Chips having = Unmodelled.having(frame);
    if (having != null) {
      String what = frame.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " instruction";
      return having.contains(chip)
          ? new Decoded.Unknown(what, frame.bytes)
          : new Decoded.Invalid(chip + " has no " + what, frame.bytes);
    }
    int number = frame.number(word);
    if (frame == Frame.FLAT) {
      int segment = Frame.SEGMENT.of(word);
      return segment < Frame.SEGMENTS.size()
          ? decode(word, chip, Frame.SEGMENTS.get(segment), number, Form.NATIVE)
          : new Decoded.Invalid("there is no flat segment " + segment, frame.bytes);
    }
    if (frame == Frame.VOP3 && number < Frame.NATIVE_VOP3) {
      if (number >= Frame.PROMOTED_VOP1) {
        return decode(word, chip, Format.VOP1, number - Frame.PROMOTED_VOP1, Form.VOP3);
      }
      Format format = number < Frame.PROMOTED_VOP2 ? Format.VOPC : Format.VOP2;
      return decode(word, chip, format, number % Frame.PROMOTED_VOP2, Form.VOP3);
    }
    Format format = Format.valueOf(frame.name());
    int first = format.isShortValu() ? Frame.FIRST_SOURCE.of(word) : 0;
    return decode(
        word,
        chip,
        format,
        number,
        first == Frame.SDWA ? Form.SDWA : first == Frame.DPP ? Form.DPP : Form.NATIVE);
  }

  private static Decoded decode(long word, Chip chip, Format format, int number, Form form) {
    Opcode opcode = Opcodes.numbered(chip, format, number).orElse(null);
    int bytes = size(word, format, form);
    if (opcode == null) {
      String what = format + " opcode " + number;
      return Unmodelled.has(chip, format, number)
          ? new Decoded.Unknown(what, bytes)
          : new Decoded.Invalid(chip + " has no " + what, bytes);
    }
    if (form != Form.NATIVE && opcode == Vop1.V_NOP) {
      return new Decoded.Unknown("v_nop in a long form", bytes);
    }
    if (form != Form.NATIVE && !opcode.promotable()) {
      return new Decoded.Invalid(opcode.mnemonic(chip) + " has no " + form + " form", bytes);
    }
    if (form == Form.DPP && !opcode.takesDpp() && Chips.FROM_GFX90A.contains(chip)) {
      return new Decoded.Unknown("DPP on 64 bits", bytes);
    }
    Layout layout = new Layout(opcode, form, chip);
    if ((word & layout.unmodelledBits()) != 0) {
      return new Decoded.Unknown(opcode.mnemonic(chip) + " with gds, lds, tfe or nv", bytes);
    }
    return new FieldReader(word, layout).read();
  }

  /** The size that the format alone tells. */
  private static int size(long word, Format format, Form form) {
    boolean first = new Field(0, 8).of(word) == Constants.LITERAL;
    boolean literal =
        switch (format) {
          case SOP1 -> first;
          case SOP2, SOPC -> first || new Field(8, 8).of(word) == Constants.LITERAL;
          case VOP1, VOP2, VOPC -> Frame.FIRST_SOURCE.of(word) == Constants.LITERAL;
          default -> false;
        };
    return literal || form != Form.NATIVE ? 8 : Frame.of(format, form).bytes;
  }
}
