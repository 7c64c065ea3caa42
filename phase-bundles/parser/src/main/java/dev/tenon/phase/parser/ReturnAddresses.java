package dev.tenon.phase.parser;

import dev.tenon.ir.Block;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes every return address a constant, which is the only form in which a host can hand one to its
 * interpreter.
 *
 * <p>A {@code jsr} pushes a constant, and each copy of a subroutine has one caller. But the header
 * of an irreducible loop has parameters for all slots, and any header has them for the stack. So
 * once the method is parsed, the parameters that only one constant can reach are replaced by it.
 */
final class ReturnAddresses {
  private ReturnAddresses() {}

  /** Simplifies the given parameters, whose blocks have all their predecessors. */
  static void makeConstant(List<Parameter> parameters) {
    // Null while nothing is known to reach one, then a constant, and then the parameter itself.
    Map<Value, @Nullable Value> reaching = new HashMap<>();
    for (Parameter parameter : parameters) {
      reaching.put(parameter, null);
    }
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Parameter parameter : parameters) {
        Value value = meet(parameter, reaching);
        changed |= reaching.put(parameter, value) != value;
      }
    }
    for (Parameter parameter : parameters) {
      if (reaching.get(parameter) instanceof Constant constant) {
        parameter.replaceWith(constant);
        parameter.block().removeParameter(parameter.index());
      }
    }
  }

  private static @Nullable Value meet(Parameter parameter, Map<Value, @Nullable Value> reaching) {
    Block block = parameter.block();
    Value only = null;
    for (int i = 0; i < block.predecessorCount(); i++) {
      Value argument = block.predecessor(i).argument(parameter.index());
      Value value = reaching.getOrDefault(argument, argument);
      if (value != null && (!(value instanceof Constant) || (only != null && only != value))) {
        return parameter;
      }
      only = value == null ? only : value;
    }
    return only;
  }
}
