package dev.tenon.phase.parser;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs a function that computes with numbers alone. Arithmetic is done by the builder's folding. An
 * exception is any non-null stand-in, which every catch type matches.
 */
final class Evaluator {
  /** The outcome of a run that ends in an exception. */
  static final String THROWS = "throws";

  /** The outcome of a run that ends in the interpreter. */
  static final String DEOPTIMIZES = "deoptimizes";

  private final Function function;
  private final Builder scratch;
  private final @Nullable Value[] values;
  private final Object[] arguments;

  private Evaluator(Function function, Object[] arguments) {
    this.function = function;
    Function folding = new Function("scratch", Kind.VOID, function.compilation());
    this.scratch = new Builder(folding).at(folding.entry());
    this.values = new Value[function.valueCount()];
    this.arguments = arguments;
  }

  /** The result as text. For on-stack replacement the arguments are the locals. */
  static String run(Function function, Object... arguments) {
    return new Evaluator(function, arguments).run();
  }

  private String run() {
    Block block = function.entry();
    for (int i = 0; i < block.parameterCount(); i++) {
      values[block.parameter(i).id()] = scratch.function().literal(arguments[i]);
    }
    while (true) {
      Instruction end = block.terminator();
      for (Instruction at = block.first(); at != null && at != end; at = at.next()) {
        if (at.op() == Op.GUARD && !of(at.operand(0)).is(1)) {
          return DEOPTIMIZES;
        }
        define(at, evaluate(at));
      }
      if (end.edgeCount() == 0) {
        return end.op() == Op.RETURN
            ? of(end.operand(0)).toString()
            : end.op() == Op.UNWIND ? THROWS : DEOPTIMIZES;
      }
      Edge edge = end.edge(way(end));
      Value[] passed = Arrays.stream(edge.arguments()).map(this::of).toArray(Value[]::new);
      block = edge.target();
      for (int i = 0; i < passed.length; i++) {
        define(block.parameter(i), passed[i]);
      }
    }
  }

  /** Also checks that what the parser claims about an integer is true. */
  private void define(Value value, Value result) {
    if (value.kind().isInteger() && !result.type().isWithin(value.type())) {
      throw new AssertionError(value + " is " + result + ", outside " + value.type());
    }
    values[value.id()] = result;
  }

  private int way(Instruction end) {
    return switch (end.op()) {
      case BRANCH -> of(end.operand(0)).is(1) ? 0 : 1;
      case TABLE -> ((Constant) of(end.operand(0))).asInt();
      default -> 0;
    };
  }

  private Value evaluate(Instruction at) {
    return switch (at.op()) {
      case GUARD, REFINE -> of(at.operand(at.operandCount() - 1));
      case OSR_LOCAL -> scratch.function().literal(arguments[at.attribute(Integer.class)]);
      case POLL, OSR_END, NEW_FAILURE, INSTANCE_OF -> scratch.bool(true);
      default -> {
        Value[] operands = Arrays.stream(at.operands()).map(this::of).toArray(Value[]::new);
        yield (Constant) scratch.emit(at.op(), Type.of(at.kind()), at.attribute(), null, operands);
      }
    };
  }

  private Value of(Value value) {
    return value instanceof Constant constant
        ? scratch.constant(constant.kind(), constant.bits())
        : Objects.requireNonNull(values[value.id()]);
  }
}
