package dev.tenon.target.x86.select;

import static dev.tenon.target.x86.link.X86Linkage.SCRATCH;

import dev.tenon.codegen.emit.Label;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Value;
import dev.tenon.target.x86.asm.Address;
import dev.tenon.target.x86.asm.Alu;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Compute;
import dev.tenon.target.x86.asm.Condition;
import dev.tenon.target.x86.asm.Packed;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.asm.Size;

/** Jump tables, and the users of truth values that do not jump. */
final class ControlRules {
  private ControlRules() {}

  static void table(Draft draft, Instruction table) {
    Slot index = draft.use(table.operand(0));
    Slot target = draft.temp();
    draft.writes(
        out -> {
          Assembler asm = out.asm();
          Address entry = Address.of(SCRATCH, index.register(), 2, 0);
          asm.compute(
              Compute.LEA, Size.QWORD, SCRATCH, Address.of(out.jumpTable(table.edgeCount())));
          asm.compute(Compute.MOVSX_DWORD, Size.QWORD, target.register(), entry);
          asm.alu(Alu.ADD, Size.QWORD, target.register(), SCRATCH);
          asm.jump(target.register());
        });
  }

  /** A truth value as 0 or 1 in a register. */
  static void materialize(Draft draft, Value truth) {
    Flags flags = Flags.of(draft, truth);
    Slot result = draft.def();
    draft.writes(
        out -> {
          Assembler asm = out.asm();
          Register register = result.register();
          // Cleared first, the register need not be extended, and setcc waits for no older value.
          boolean cleared = !draft.reads(register);
          if (cleared) {
            asm.alu(Alu.XOR, Size.DWORD, register, register);
          }
          flags.compare().write(out);
          asm.set(flags.condition(), register);
          if (flags.floatEquality()) {
            boolean equal = flags.condition() == Condition.EQUAL;
            asm.set(equal ? Condition.NO_PARITY : Condition.PARITY, SCRATCH);
            asm.alu(equal ? Alu.AND : Alu.OR, Size.BYTE, register, SCRATCH);
          }
          if (!cleared) {
            asm.compute(Compute.MOVZX_BYTE, Size.DWORD, register, register);
          }
        });
  }

  static void select(Draft draft, Instruction select) {
    Flags given = Flags.of(draft, select.operand(0));
    // "Equal and ordered" is no sequence of conditional moves, but its negation is. And a constant
    // is better made in the result's register than in one of its own.
    boolean negate =
        given.floatEquality()
            ? given.condition() == Condition.EQUAL
            : select.operand(1) instanceof Constant;
    Flags replaces = negate ? given.negated() : given;
    Slot target = draft.use(select.operand(negate ? 1 : 2));
    Value replacement = select.operand(negate ? 2 : 1);
    if (select.kind().isFloat() || select.kind().isVector()) {
      selectFloat(draft, replaces, Term.bytesOf(select.kind()), target, draft.use(replacement));
    } else {
      selectGeneral(draft, replaces, Draft.sizeOf(select), target, draft.useAny(replacement));
    }
    draft.defReusing(target);
  }

  private static void selectGeneral(
      Draft draft, Flags replaces, Size size, Slot target, Slot other) {
    draft.writes(
        out -> {
          replaces.compare().write(out);
          out.asm().moveIf(replaces.condition(), size, target.register(), other.resolve(out));
          if (replaces.floatEquality()) {
            out.asm().moveIf(Condition.PARITY, size, target.register(), other.resolve(out));
          }
        });
  }

  private static void selectFloat(Draft draft, Flags replaces, int bytes, Slot target, Slot other) {
    draft.writes(
        out -> {
          Label done = new Label();
          replaces.negated().jumpIfTrue(out, done);
          out.asm().packed(bytes).unary(Packed.MOVAPS, target.register(), other.register());
          out.bind(done);
        });
  }
}
