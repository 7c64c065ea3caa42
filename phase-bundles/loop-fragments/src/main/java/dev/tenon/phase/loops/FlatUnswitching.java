package dev.tenon.phase.loops;

import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.Copy;
import dev.tenon.analysis.internal.Copying;
import dev.tenon.analysis.internal.Fragment;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.ArrayProperty;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks before a loop, which may have others inside it, whether its arrays are flat. However many
 * arrays there are, it makes two copies.
 *
 * <pre>
 * if (all are flat) loop { fields } else if (none is) loop { references } else loop { either }
 * </pre>
 *
 * @param tests those of the arrays' properties whose answers the loop uses
 */
record FlatUnswitching(CanonicalLoop loop, List<Value> arrays, List<Instruction> tests)
    implements Transformation {
  private static final double FLAT = 0.7;

  /** The chance that flat arrays and others meet, which is too low for further copies. */
  static final double MIXED = 0.001;

  /** Null unless the loop asks about the flatness of an invariant array. */
  static @Nullable FlatUnswitching of(CanonicalLoop loop) {
    List<Value> arrays = new ArrayList<>(0);
    List<Instruction> tests = new ArrayList<>(0);
    for (Block block : loop.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        for (int i = 0; i < at.operandCount(); i++) {
          if (at.operand(i) instanceof Instruction test
              && test.op() == Op.ARRAY_IS
              && loop.isInvariant(arrayOf(test))) {
            tests.add(test);
            if (test.attribute() == ArrayProperty.FLAT && !arrays.contains(arrayOf(test))) {
              arrays.add(arrayOf(test));
            }
          }
        }
      }
    }
    tests.removeIf(test -> !arrays.contains(arrayOf(test)));
    return arrays.isEmpty() ? null : new FlatUnswitching(loop, arrays, tests);
  }

  private static Value arrayOf(Instruction test) {
    return test.operand(0).unrefined();
  }

  @Override
  public int copies() {
    return arrays.size() == 1 ? 1 : 2;
  }

  @Override
  public String outcome() {
    return "unswitched on flatness";
  }

  @Override
  public void apply(Copying copying, Builder builder) {
    Fragment fragment = copying.open(loop);
    Value all = builder.bool(true);
    Value any = builder.bool(false);
    for (Value array : arrays) {
      Value flat = builder.opWith(Op.ARRAY_IS, ArrayProperty.FLAT, array);
      all = builder.op(Op.AND, all, flat);
      any = builder.op(Op.OR, any, flat);
    }
    Block allFlat = builder.function().newBlock();
    builder.leaveIf(all, FLAT, allFlat);
    if (arrays.size() > 1) {
      builder.leaveIf(any, MIXED, loop.header(), fragment.entryArguments());
    }
    build(fragment, false);
    builder.at(allFlat);
    build(fragment, true);
  }

  /** A flat array is null-free. Of any other that is not known. */
  private void build(Fragment fragment, boolean flat) {
    Copy copy = fragment.copy();
    for (Instruction test : tests) {
      if (flat || test.attribute() == ArrayProperty.FLAT) {
        copy.assume(test, flat);
      }
    }
    copy.whole(fragment.entryArguments());
  }
}
