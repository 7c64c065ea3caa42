package dev.tenon.target.aarch64.select;

import dev.tenon.ir.Value;
import dev.tenon.target.aarch64.asm.Arrangement;
import dev.tenon.target.aarch64.asm.Neon;
import dev.tenon.target.aarch64.asm.Register;
import java.util.ArrayList;
import java.util.List;

/** Instructions on one vector, each of which works on the result of the one before. */
final class Chain {
  private record Step(Neon op, Arrangement shape, int amount) {}

  private final List<Step> steps = new ArrayList<>();

  /** Appends an instruction with one input, or a shift by zero. */
  Chain then(Neon op, Arrangement shape) {
    return then(op, shape, 0);
  }

  /** Appends a shift. */
  Chain then(Neon op, Arrangement shape, int amount) {
    steps.add(new Step(op, shape, amount));
    return this;
  }

  /** Makes the chain on this input the result of the draft. */
  void define(Draft draft, Value value) {
    Slot input = draft.read(value);
    if (steps.isEmpty()) {
      draft.defReusing(input);
      return;
    }
    Slot result = draft.def();
    draft.writes(
        out -> {
          Register from = input.register();
          for (Step step : steps) {
            if (step.op.form().shifts()) {
              out.neon().shift(step.op, step.shape, result.register(), from, step.amount);
            } else {
              out.neon().unary(step.op, step.shape, result.register(), from);
            }
            from = result.register();
          }
        });
  }
}
