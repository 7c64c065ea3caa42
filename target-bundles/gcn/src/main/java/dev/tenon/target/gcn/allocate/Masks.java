package dev.tenon.target.gcn.allocate;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Role;
import dev.tenon.target.gcnisa.op.Slot;
import java.util.ArrayList;
import java.util.List;

/** The lane masks of vector instructions, which the 32-bit encodings can only have in vcc. */
final class Masks {
  private Masks() {}

  /** Fixes them to vcc where the instruction cannot take the 64-bit form instead. */
  static void fixWhereImplied(Instruction at, Chip chip) {
    boolean isImplied =
        switch (at.form()) {
          case NATIVE -> at.format().isShortValu() && hasLiteral(at);
          case VOP3 -> false;
          case SDWA -> at.format() != Format.VOPC || !chip.has(Feature.SDWA_SCALARS);
          case DPP -> true;
        };
    if (isImplied) {
      fix(at.results(), at.opcode().results());
      fix(at.operands(), at.opcode().operands());
    }
  }

  private static boolean hasLiteral(Instruction at) {
    return at.operand(0).isLiteral(at.opcode().operands().getFirst().type());
  }

  private static void fix(List<Operand> mentions, List<Slot> slots) {
    for (int i = 0; i < slots.size(); i++) {
      if (slots.get(i).role() == Role.MASK) {
        mentions.set(i, mentions.get(i).at(Register.VCC));
      }
    }
  }

  /** Those that keep the instruction short if they all are in vcc. */
  static List<Operand> wantingVcc(Instruction at) {
    List<Operand> masks = new ArrayList<>();
    if (at.format().isShortValu() && at.form() == Form.NATIVE) {
      collect(at.results(), at.opcode().results(), masks);
      collect(at.operands(), at.opcode().operands(), masks);
    }
    return masks;
  }

  private static void collect(List<Operand> mentions, List<Slot> slots, List<Operand> masks) {
    for (int i = 0; i < slots.size(); i++) {
      if (slots.get(i).role() == Role.MASK) {
        masks.add(mentions.get(i));
      }
    }
  }

  /** Gives the 64-bit form to an instruction with a mask that has been put elsewhere. */
  static void widenIfNeeded(Instruction at) {
    if (wantingVcc(at).stream().anyMatch(mask -> !mask.isAt(Register.VCC))) {
      at.form(Form.VOP3);
    }
  }
}
