package dev.tenon.target.x86.select;

import static dev.tenon.target.x86.link.X86Linkage.SCRATCH;

import dev.tenon.code.Safepoint;
import dev.tenon.codegen.emit.Blocks;
import dev.tenon.codegen.emit.Label;
import dev.tenon.ir.Constant;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Value;
import dev.tenon.target.x86.asm.Address;
import dev.tenon.target.x86.asm.Alu;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Compute;
import dev.tenon.target.x86.asm.Condition;
import dev.tenon.target.x86.asm.Packed;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.asm.Size;
import dev.tenon.target.x86.emit.Emitter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The users of truth values, and the ways to leave a block other than by a call or a return. */
final class ControlRules {
  private ControlRules() {}

  /** An out-of-line path that takes the trap of a guard. */
  static Label trapPath(Instruction guard, Safepoint safepoint, Emitter out) {
    return out.assembly().outOfLine(() -> out.frame().trap(guard.attribute(Trap.class), safepoint));
  }

  static void guard(Draft draft, Instruction guard) {
    Flags fails = Flags.of(draft, guard.operand(0)).negated();
    draft.guards(guard);
    draft.writes(
        out -> {
          Safepoint safepoint = out.safepoint(draft.machine(), guard.requiredState());
          fails.jumpIfTrue(out, trapPath(guard, safepoint, out));
        });
  }

  static void deoptimize(Draft draft, Instruction deoptimize) {
    FrameState state = deoptimize.requiredState();
    Trap trap = deoptimize.attribute(Trap.class);
    draft.keep(state);
    draft.writes(out -> out.frame().trap(trap, out.safepoint(draft.machine(), state)));
  }

  static void poll(Draft draft, FrameState state) {
    draft.keep(state);
    draft.machine().safepoint();
    draft.writes(out -> out.frame().poll(out.safepoint(draft.machine(), state)));
  }

  static void keepAlive(Draft draft, Instruction keep) {
    draft.machine().state(draft.selection().useAll(Arrays.asList(keep.operands())));
  }

  static void branch(Draft draft, Instruction branch) {
    Flags flags = Flags.of(draft, branch.operand(0));
    draft.writes(
        out -> {
          Blocks blocks = out.blocks();
          // With no edge to fall into, the likelier one gets the first jump.
          boolean negate =
              blocks.fallsThrough(0)
                  || (!blocks.fallsThrough(1) && blocks.probability(1) > blocks.probability(0));
          (negate ? flags.negated() : flags).jumpIfTrue(out, blocks.successor(negate ? 1 : 0));
          int other = negate ? 0 : 1;
          if (!blocks.fallsThrough(other)) {
            out.jump(blocks.successor(other));
          }
        });
  }

  static void table(Draft draft, Instruction table) {
    Slot index = draft.use(table.operand(0));
    Slot target = draft.temp();
    draft.writes(
        out -> {
          List<Label> targets = new ArrayList<>(table.edgeCount());
          for (int edge = 0; edge < table.edgeCount(); edge++) {
            targets.add(out.blocks().successor(edge));
          }
          Assembler asm = out.asm();
          Address entry = Address.of(SCRATCH, index.register(), 2, 0);
          asm.compute(Compute.LEA, Size.QWORD, SCRATCH, Address.of(out.assembly().table(targets)));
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
