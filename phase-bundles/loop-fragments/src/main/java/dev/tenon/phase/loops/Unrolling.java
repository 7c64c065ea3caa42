package dev.tenon.phase.loops;

import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.Copy;
import dev.tenon.analysis.internal.Fragment;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds a <em>round</em>: several iterations in a row, inside a {@link Window}.
 *
 * <p>Each induction variable of a later iteration is that of the first plus a constant. So no
 * iteration waits for the one before it, and the constant can become part of an address.
 */
final class Unrolling {
  /** A value of the loop that each iteration adds a constant to. */
  private record Stepping(Value value, long step) {}

  private final Window window;
  private final int factor;

  /** By the index of a header's parameter: its step, or zero. */
  private final long[] steps;

  private final List<Stepping> derived = new ArrayList<>();

  Unrolling(CanonicalLoop loop, Windows windows, Window window, int factor) {
    this.window = window;
    this.factor = factor;
    steps = new long[loop.header().parameterCount()];
    for (int i = 0; i < steps.length; i++) {
      steps[i] = windows.stepOf(loop.header().parameter(i));
    }
    for (Block block : loop.spine()) {
      for (Instruction at = block.first(); at != null && factor > 1; at = at.next()) {
        long step = hidesConstant(at) ? windows.stepOf(at) : 0;
        if (step != 0) {
          derived.add(new Stepping(at, step));
        }
      }
    }
  }

  /** One with a narrower type is left alone, since that may rest on a check above it. */
  private static boolean hidesConstant(Instruction instruction) {
    boolean hides =
        switch (instruction.op()) {
          case ADD -> !(instruction.operand(1) instanceof Constant);
          case SUB, MUL, SHL, TRUNC -> true;
          default -> false;
        };
    return hides && instruction.type().equals(Type.of(instruction.kind()));
  }

  /** How many iterations a round has. */
  int factor() {
    return factor;
  }

  /** As {@link Copy#inside}, for a whole round and with no poll. */
  Value @Nullable [] build(Fragment fragment, Value[] start, Builder builder) {
    Copy first = window.decide(fragment.copy().withoutPoll());
    Value[] values = first.inside(start);
    for (int done = 1; values != null; done++) {
      for (int i = 0; i < steps.length; i++) {
        values[i] = steps[i] == 0 ? values[i] : builder.op(Op.ADD, start[i], done * steps[i]);
      }
      if (done == factor) {
        break;
      }
      Copy copy = window.decide(fragment.copy().withoutPoll());
      for (Stepping each : derived) {
        copy.substitute(each.value, builder.op(Op.ADD, first.of(each.value), done * each.step));
      }
      values = copy.inside(values);
    }
    return values;
  }
}
