package dev.tenon.target.aarch64.select;

import static dev.tenon.target.aarch64.asm.Register.ZR;
import static dev.tenon.target.aarch64.link.A64Linkage.SCRATCH;
import static dev.tenon.target.aarch64.link.A64Linkage.SECOND_SCRATCH;
import static dev.tenon.target.aarch64.select.Draft.operand;
import static dev.tenon.target.aarch64.select.Draft.sizeOf;

import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.target.aarch64.asm.Address;
import dev.tenon.target.aarch64.asm.Alu;
import dev.tenon.target.aarch64.asm.Arrangement;
import dev.tenon.target.aarch64.asm.Assembler;
import dev.tenon.target.aarch64.asm.Choice;
import dev.tenon.target.aarch64.asm.ConditionCode;
import dev.tenon.target.aarch64.asm.Extend;
import dev.tenon.target.aarch64.asm.Neon;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.asm.Shift;
import dev.tenon.target.aarch64.asm.Size;
import dev.tenon.target.aarch64.emit.Code;

/** Conditional selects, and jump tables. */
final class ChoiceRules {
  private ChoiceRules() {}

  /** A truth value as 0 or 1 in a register. */
  static void materialize(Draft draft, Value truth) {
    choose(draft, Flags.of(draft, truth).negated(), Choice.CSINC, Source.ZERO, Source.ZERO);
  }

  static void select(Draft draft, Instruction select) {
    Flags flags = Flags.of(draft, select.operand(0));
    Value first = select.operand(1);
    Value second = select.operand(2);
    if (select.kind().isVector()) {
      selectVector(draft, flags, draft.read(first), draft.read(second));
    } else if (select.kind().isFloat()) {
      selectFloat(draft, flags, draft.use(first), draft.use(second));
    } else if (change(draft, second) == Choice.CSEL && change(draft, first) != Choice.CSEL) {
      selectGeneral(draft, flags.negated(), second, first);
    } else {
      selectGeneral(draft, flags, first, second);
    }
  }

  private static void selectGeneral(Draft draft, Flags flags, Value first, Value second) {
    Choice op = change(draft, second);
    Source other =
        op == Choice.CSEL
            ? draft.readOrZero(second)
            : second instanceof Constant ? Source.ZERO : draft.read(operand(second, 0));
    choose(draft, flags, op, draft.readOrZero(first), other);
  }

  /** The instruction that makes the value of its operand, or of zero, as it chooses it. */
  private static Choice change(Draft draft, Value value) {
    Instruction sum = draft.single(value, Op.ADD);
    if (value.is(1) || (sum != null && sum.operand(1).is(1))) {
      return Choice.CSINC;
    } else if (value.is(-1) || draft.complemented(value) != null) {
      return Choice.CSINV;
    }
    return draft.single(value, Op.NEG) != null ? Choice.CSNEG : Choice.CSEL;
  }

  private static void selectFloat(Draft draft, Flags flags, Slot first, Slot second) {
    Size size = sizeOf(draft.root());
    Slot result = draft.def();
    draft.writes(
        out -> {
          flags.compare().write(out);
          out.floats()
              .choose(
                  size, result.register(), first.register(), second.register(), flags.condition());
        });
  }

  private static void selectVector(Draft draft, Flags flags, Slot first, Slot second) {
    Slot result = draft.defEarly();
    draft.writes(
        out -> {
          flags.compare().write(out);
          out.asm().choose(Choice.CSINV, Size.WORD, SCRATCH, ZR, ZR, flags.condition().negated());
          Register to = result.register();
          out.neon().duplicate(Arrangement.BYTES, to, SCRATCH);
          out.neon().binary(Neon.BSL, Arrangement.BYTES, to, first.register(), second.register());
        });
  }

  static void extremum(Draft draft, Instruction root, ConditionCode firstWins) {
    Slot first = draft.read(root.operand(0));
    Source second = draft.readOrZero(root.operand(1));
    if (second == Source.ZERO) {
      // The sign, spread over the register, keeps or clears it.
      Size size = sizeOf(root);
      Alu op = firstWins == ConditionCode.LT ? Alu.AND : Alu.BIC;
      Slot result = draft.def();
      draft.writes(
          out -> {
            Register input = first.register();
            out.asm().alu(op, size, result.register(), input, input, Shift.ASR, size.bits() - 1);
          });
      return;
    }
    Code compare = out -> out.asm().compare(sizeOf(root), first.register(), second.register());
    choose(draft, new Flags(compare, firstWins, null), Choice.CSEL, first, second);
  }

  static void magnitude(Draft draft, Instruction root) {
    Slot input = draft.read(root.operand(0));
    Code compare = out -> out.asm().compare(sizeOf(root), input.register(), 0);
    choose(draft, new Flags(compare, ConditionCode.GE, null), Choice.CSNEG, input, input);
  }

  private static void choose(Draft draft, Flags flags, Choice op, Source first, Source second) {
    Size size = sizeOf(draft.root());
    Slot result = draft.def();
    draft.writes(
        out -> {
          flags.compare().write(out);
          Register to = result.register();
          out.asm().choose(op, size, to, first.register(), second.register(), flags.condition());
        });
  }

  static void table(Draft draft, Instruction table) {
    Slot index = draft.read(table.operand(0));
    draft.writes(
        out -> {
          Assembler asm = out.asm();
          Address entry = new Address.Indexed(SCRATCH, index.register(), Extend.UXTW, true);
          asm.address(SCRATCH, out.jumpTable(table.edgeCount()));
          asm.loadSigned(Size.WORD, Size.DOUBLE, SECOND_SCRATCH, entry);
          asm.alu(Alu.ADD, Size.DOUBLE, SCRATCH, SCRATCH, SECOND_SCRATCH);
          asm.jump(SCRATCH);
        });
  }
}
