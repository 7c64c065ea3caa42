package dev.tenon.phase.loops;

import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.Copy;
import dev.tenon.analysis.internal.Copying;
import dev.tenon.analysis.internal.Fragment;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import java.util.List;

/**
 * Runs a loop's first iteration in front of it, and leaves out of the others what that has settled.
 *
 * <pre>loop { guard(p); body }   =>   guard(p); body; loop { body }</pre>
 *
 * @param settled what is the same from then on: instructions of the spine that give the first
 *     iteration's result again, and parameters that get the same invariant each time round
 * @param exits branches of the spine on settled conditions, which never leave if they did not then
 */
record Peeling(CanonicalLoop loop, List<Value> settled, List<Instruction> exits)
    implements Transformation {
  @Override
  public int copies() {
    return 1;
  }

  @Override
  public String outcome() {
    return "peeled";
  }

  @Override
  public void apply(Copying copying, Builder builder) {
    Fragment fragment = copying.open(loop);
    Copy first = fragment.copy();
    Value[] next = first.inside(fragment.entryArguments());
    if (next == null) {
      return;
    }
    Copy rest = fragment.copy();
    for (Value value : settled) {
      rest.substitute(
          value, value instanceof Parameter parameter ? next[parameter.index()] : first.of(value));
    }
    for (Instruction exit : exits) {
      rest.assume(exit.operand(0), loop.contains(exit.edge(0).target()));
    }
    rest.whole(next);
  }
}
