package dev.tenon.target.aarch64.select;

import static dev.tenon.target.aarch64.link.A64Linkage.SCRATCH;
import static dev.tenon.target.aarch64.link.A64Linkage.VECTOR_SCRATCH;

import dev.tenon.ir.Instruction;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Value;
import dev.tenon.target.aarch64.asm.Alu;
import dev.tenon.target.aarch64.asm.Arrangement;
import dev.tenon.target.aarch64.asm.Neon;
import dev.tenon.target.aarch64.asm.NeonAssembler;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.asm.Size;
import dev.tenon.target.aarch64.emit.Emitter;

/** Shifts of lanes. By a register the processor shifts to the left, or back by a negative count. */
final class ShiftRules {
  private ShiftRules() {}

  static void byOneCount(Draft draft, Instruction root) {
    Lanewise op = root.attribute(Lanewise.class);
    Arrangement shape = Vectors.shapeOf(root);
    int width = shape.lane().bits();
    if (Draft.isNumber(root.operand(1))) {
      byConstant(draft, op, root.operand(0), (int) Draft.bits(root.operand(1)) & (width - 1));
      return;
    }
    Slot input = draft.read(root.operand(0));
    Slot count = draft.read(root.operand(1));
    Slot result = op == Lanewise.ROTATE_LEFT ? draft.defEarly() : draft.def();
    draft.writes(
        out -> {
          Register to = result.register();
          out.asm().alu(Alu.AND, Size.WORD, SCRATCH, count.register(), width - 1);
          if (op == Lanewise.SHR || op == Lanewise.USHR) {
            out.asm().alu(Alu.SUB, Size.WORD, SCRATCH, Register.ZR, SCRATCH);
          }
          byScratch(out, byRegister(op), shape, to, input.register());
          if (op == Lanewise.ROTATE_LEFT) {
            out.asm().alu(Alu.SUB, Size.WORD, SCRATCH, SCRATCH, width);
            byScratch(out, Neon.USHL, shape, VECTOR_SCRATCH, input.register());
            out.neon().binary(Neon.ORR, shape.with(Size.BYTE), to, to, VECTOR_SCRATCH);
          }
        });
  }

  private static void byScratch(
      Emitter out, Neon op, Arrangement shape, Register to, Register from) {
    out.neon().duplicate(shape.with(Size.BYTE), VECTOR_SCRATCH, SCRATCH);
    out.neon().binary(op, shape, to, from, VECTOR_SCRATCH);
  }

  private static void byConstant(Draft draft, Lanewise op, Value value, int distance) {
    Arrangement shape = Vectors.shapeOf(value);
    if (distance == 0) {
      draft.retype(value);
    } else if (op != Lanewise.ROTATE_LEFT) {
      Neon shift = op == Lanewise.SHL ? Neon.SHL : op == Lanewise.SHR ? Neon.SSHR : Neon.USHR;
      new Chain().then(shift, shape, distance).define(draft, value);
    } else {
      Slot input = draft.read(value);
      Slot result = draft.defEarly();
      draft.writes(
          out -> {
            int back = shape.lane().bits() - distance;
            out.neon().shift(Neon.USHR, shape, result.register(), input.register(), back);
            out.neon().shift(Neon.SLI, shape, result.register(), input.register(), distance);
          });
    }
  }

  static void byEachLane(Draft draft, Instruction root) {
    Lanewise op = root.attribute(Lanewise.class);
    Arrangement shape = Vectors.shapeOf(root);
    Lanes lowBits = Lanes.all(root.kind(), shape.lane().bits() - 1);
    Slot input = draft.read(root.operand(0));
    Slot counts = draft.read(root.operand(1));
    Slot mask = draft.use(draft.selection().constant(lowBits));
    Slot result = draft.def();
    draft.writes(
        out -> {
          NeonAssembler asm = out.neon();
          Arrangement bytes = shape.with(Size.BYTE);
          asm.binary(Neon.AND, bytes, VECTOR_SCRATCH, counts.register(), mask.register());
          if (op != Lanewise.SHL) {
            asm.unary(Neon.NEG, bytes, VECTOR_SCRATCH, VECTOR_SCRATCH);
          }
          asm.binary(byRegister(op), shape, result.register(), input.register(), VECTOR_SCRATCH);
        });
  }

  private static Neon byRegister(Lanewise op) {
    return op == Lanewise.SHR ? Neon.SSHL : Neon.USHL;
  }
}
