package dev.tenon.target.aarch64.select;

import static dev.tenon.target.aarch64.select.Draft.operand;
import static dev.tenon.target.aarch64.select.Draft.sizeOf;

import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.target.aarch64.asm.FloatAssembler;
import dev.tenon.target.aarch64.asm.Floating;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.asm.Size;

/** Floats and doubles. The processor's extremes and conversions are exactly Java's. */
final class FloatRules {
  private FloatRules() {}

  static void compute(Draft draft, Instruction root, Floating op) {
    compute(draft, op, root.operands());
  }

  static void fusedMultiplyAdd(Draft draft, Instruction fma) {
    Value[] inputs = fma.operands();
    boolean negatesProduct = inputs[0].is(Op.FNEG) != inputs[1].is(Op.FNEG);
    Floating op =
        inputs[2].is(Op.FNEG)
            ? (negatesProduct ? Floating.FNMADD : Floating.FNMSUB)
            : (negatesProduct ? Floating.FMSUB : Floating.FMADD);
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] = inputs[i].is(Op.FNEG) ? operand(inputs[i], 0) : inputs[i];
    }
    compute(draft, op, inputs);
  }

  private static void compute(Draft draft, Floating op, Value[] values) {
    Slot[] inputs = new Slot[values.length];
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] = draft.use(values[i]);
    }
    Slot result = draft.def();
    draft.writes(
        out -> {
          Register[] registers = new Register[inputs.length];
          for (int i = 0; i < inputs.length; i++) {
            registers[i] = inputs[i].register();
          }
          out.floats().compute(op, sizeOf(values[0]), result.register(), registers);
        });
  }

  static void convert(Draft draft, Instruction root) {
    Size from = sizeOf(root.operand(0));
    Size to = sizeOf(root);
    Slot input = draft.read(root.operand(0));
    Slot result = draft.def();
    draft.writes(
        out -> {
          FloatAssembler asm = out.floats();
          switch (root.op()) {
            case FCONVERT -> asm.convert(from, result.register(), input.register());
            case TO_FLOAT -> asm.fromInteger(to, result.register(), from, input.register());
            case TO_INT -> asm.toInteger(to, result.register(), from, input.register());
            default -> asm.moveBits(to, result.register(), input.register());
          }
        });
  }
}
