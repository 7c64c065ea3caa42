package dev.tenon.phase.canonicalizer;

import dev.tenon.ir.Block;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs functions over ints and one array, with Java's own operators. */
final class Runner {
  private static final int MOST_POLLS = 60;

  private final int[] values;
  private final int[] array = new int[4];
  private final List<String> trace = new ArrayList<>();
  private int polls;

  private Runner(Function function) {
    values = new int[function.valueCount()];
  }

  /** All that can be seen of a run. It fails if a value is ever outside its type. */
  static List<String> run(Function function, int... arguments) {
    Runner runner = new Runner(function);
    Block block = function.entry();
    int[] passed = arguments;
    while (true) {
      for (int i = 0; i < passed.length; i++) {
        runner.define(block.parameter(i), passed[i]);
      }
      Edge edge = runner.run(block);
      if (edge == null) {
        return runner.trace;
      }
      passed = Arrays.stream(edge.arguments()).mapToInt(runner::valueOf).toArray();
      block = edge.target();
    }
  }

  private @Nullable Edge run(Block block) {
    for (Instruction at = block.first(); at != null; at = at.next()) {
      int[] operands = Arrays.stream(at.operands()).mapToInt(this::valueOf).toArray();
      switch (at.op()) {
        case JUMP -> {
          return at.edge(0);
        }
        case BRANCH -> {
          return at.edge(1 - operands[0]);
        }
        case TABLE -> {
          return at.edge(operands[0]);
        }
        case RETURN -> trace.add("return " + operands[0]);
        case DEOPTIMIZE, GUARD -> {
          if (at.op() == Op.DEOPTIMIZE || operands[0] == 0) {
            trace.add("deoptimize " + describe(at.requiredState()));
            return null;
          }
          if (operands.length == 2) {
            define(at, operands[1]);
          }
        }
        case POLL -> {
          trace.add("poll " + describe(at.requiredState()));
          if (++polls > MOST_POLLS) {
            return null;
          }
        }
        case ARRAY_SET -> {
          array[operands[1]] = operands[2];
          trace.add(Arrays.toString(array));
        }
        case ARRAY_GET -> define(at, array[operands[1]]);
        case ARRAY_LENGTH -> define(at, array.length);
        default -> define(at, compute(at, operands));
      }
    }
    return null;
  }

  private static int compute(Instruction at, int[] operands) {
    int left = operands[0];
    int right = operands[operands.length - 1];
    return switch (at.op()) {
      case ADD -> left + right;
      case SUB -> left - right;
      case MUL -> left * right;
      case NEG -> -left;
      case AND -> left & right;
      case OR -> left | right;
      case XOR -> left ^ right;
      case SHL -> left << right;
      case SHR -> left >> right;
      case USHR -> left >>> right;
      case REFINE, FROM_BOOL -> left;
      case SELECT -> left == 1 ? operands[1] : right;
      case CMP -> holds(at.attribute(Condition.class), left, right) ? 1 : 0;
      default -> throw new AssertionError("unexpected " + at.op());
    };
  }

  private static boolean holds(Condition condition, int left, int right) {
    return switch (condition) {
      case EQ -> left == right;
      case NE -> left != right;
      case LT -> left < right;
      case LE -> left <= right;
      case GT -> left > right;
      case GE -> left >= right;
      case ULT -> Integer.compareUnsigned(left, right) < 0;
      case ULE -> Integer.compareUnsigned(left, right) <= 0;
      case UGT -> Integer.compareUnsigned(left, right) > 0;
      case UGE -> Integer.compareUnsigned(left, right) >= 0;
    };
  }

  private String describe(FrameState state) {
    return state.position().bci() + " " + valueOf(Objects.requireNonNull(state.slot(0)));
  }

  private void define(Value value, int result) {
    if (result < value.type().min() || result > value.type().max()) {
      throw new AssertionError(value + " is " + result + ", outside " + value.type());
    }
    values[value.id()] = result;
  }

  private int valueOf(Value value) {
    return value instanceof Constant constant ? constant.asInt() : values[value.id()];
  }
}
