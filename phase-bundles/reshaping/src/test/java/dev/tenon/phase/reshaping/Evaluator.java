package dev.tenon.phase.reshaping;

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
import java.util.HashMap;
import java.util.Map;

/**
 * Runs a function of arithmetic and branches, by giving each op constants for the builder to fold.
 */
final class Evaluator {
  private final Function function;
  private final Builder folder;
  private final Map<Value, Value> values = new HashMap<>();

  Evaluator(Function function) {
    this.function = function;
    Function scratch = new Function("scratch", Kind.VOID, function.compilation());
    this.folder = new Builder(scratch).at(scratch.entry());
  }

  /** The bits of the result, for arguments with these bits. */
  long run(long... arguments) {
    Block block = function.entry();
    for (int i = 0; i < block.parameterCount(); i++) {
      values.put(block.parameter(i), folder.constant(block.parameter(i).kind(), arguments[i]));
    }
    while (true) {
      Instruction end = block.terminator();
      for (Instruction at = block.first(); at != null && at != end; at = at.next()) {
        Value[] operands = valuesOf(at.operands());
        values.put(
            at,
            (Constant) folder.emit(at.op(), Type.of(at.kind()), at.attribute(), null, operands));
      }
      Value[] operands = valuesOf(end.operands());
      if (end.op() == Op.RETURN) {
        return ((Constant) operands[0]).bits();
      }
      Edge edge = end.edge(end.op() == Op.BRANCH && operands[0].is(0) ? 1 : 0);
      block = edge.target();
      Value[] passed = valuesOf(edge.arguments());
      for (int i = 0; i < passed.length; i++) {
        values.put(block.parameter(i), passed[i]);
      }
    }
  }

  private Value[] valuesOf(Value[] operands) {
    return Arrays.stream(operands)
        .map(
            operand ->
                operand instanceof Constant constant
                    ? folder.constant(constant.kind(), constant.bits())
                    : values.get(operand))
        .toArray(Value[]::new);
  }
}
