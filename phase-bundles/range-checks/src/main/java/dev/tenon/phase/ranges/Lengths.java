package dev.tenon.phase.ranges;

import dev.tenon.analysis.internal.Comparison;
import dev.tenon.analysis.internal.Induction;
import dev.tenon.analysis.internal.Inductions;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes invariants of the lengths that hoisting had to leave in a loop, because the null check
 * before them is a branch or runs under a condition.
 *
 * <pre>loop { check(a != null); a.length }   =>   n = a == null ? 0 : a.length; loop { check; n }
 * </pre>
 */
final class Lengths {
  private static final int MOST_NESTED_OPS = 3;

  private record Length(Instruction length, Value array) {}

  private final Inductions inductions;
  private final Instruction jump;
  private final List<Length> found = new ArrayList<>(0);
  private boolean hasRegularCheck;

  /** The jump ends the block before the loop. */
  Lengths(Inductions inductions, Instruction jump) {
    this.inductions = inductions;
    this.jump = jump;
  }

  /** Looks for such lengths in a guard or a branch that compares an induction variable. */
  void consider(Instruction test) {
    Comparison compared = Comparison.of(test.operand(0), true);
    if (compared != null && (moves(compared.left()) || moves(compared.right()))) {
      hasRegularCheck |= Check.of(test) != null;
      findIn(compared.left(), MOST_NESTED_OPS);
      findIn(compared.right(), MOST_NESTED_OPS);
    }
  }

  private boolean moves(Value value) {
    Induction induction = inductions.of(value);
    return induction != null && !induction.progression().isFixed();
  }

  private void findIn(Value value, int depth) {
    if (!(value.unrefined() instanceof Instruction made) || inductions.isInvariant(made)) {
      return;
    }
    switch (made.op()) {
      case ARRAY_LENGTH -> {
        Value array = outside(made.operand(0));
        if (array != null) {
          found.add(new Length(made, array));
        }
      }
      case ADD, SUB, SEXT, ZEXT -> {
        for (int i = 0; depth > 0 && i < made.operandCount(); i++) {
          findIn(made.operand(i), depth - 1);
        }
      }
      default -> {}
    }
  }

  /** The array as it is known before the loop; null if it is not known there to be an array. */
  private @Nullable Value outside(Value array) {
    Value value = array;
    while (value != null && !inductions.isInvariant(value)) {
      value = value instanceof Instruction made ? made.refined() : null;
    }
    JavaClass bound = value == null ? null : value.type().bound();
    return bound != null && bound.component() != null ? value : null;
  }

  /** Says whether there were any. The analyses of the control flow are then out of date. */
  boolean moveOut(Builder builder) {
    IdentityHashMap<Value, Value> built = new IdentityHashMap<>();
    for (int i = 0; hasRegularCheck && i < found.size(); i++) {
      Instruction length = found.get(i).length;
      if (length.isPlaced()) {
        length.replaceWith(
            built.computeIfAbsent(found.get(i).array, array -> lengthOrZero(array, builder)));
        length.remove();
      }
    }
    return !built.isEmpty();
  }

  private Value lengthOrZero(Value array, Builder builder) {
    builder.before(jump);
    if (array.type().isNonNull()) {
      return builder.op(Op.ARRAY_LENGTH, array);
    }
    Block join = builder.function().newBlock();
    Value length = join.addParameter(Type.LENGTH);
    builder.leaveIf(builder.compare(Condition.EQ, array, 0), Builder.RARE, join, builder.i32(0));
    builder.jump(join, builder.op(Op.ARRAY_LENGTH, builder.refine(array, Type.NON_NULL)));
    builder.at(join).resume();
    return length;
  }
}
