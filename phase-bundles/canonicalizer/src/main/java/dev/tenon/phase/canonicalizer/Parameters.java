package dev.tenon.phase.canonicalizer;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.fold.Inference;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Removes block parameters that always have one value.
 *
 * <p>A parameter is redundant if its arguments, other than itself, are all that value. Repeating
 * the test also dissolves cycles of parameters in reducible flow (Braun and others, 2013).
 */
final class Parameters {
  /** Each pass dissolves at least one more level of nested loops. */
  private static final int MOST_PASSES = 8;

  private Parameters() {}

  /** Says whether any was removed. */
  static boolean removeRedundant(Builder builder) {
    List<Block> blocks = builder.function().blocks();
    int passes = 0;
    for (boolean changed = true; changed && passes < MOST_PASSES; passes++) {
      changed = false;
      for (int i = 1; i < blocks.size(); i++) {
        // Forward passes follow merges, and backward ones go from inner loops to outer ones.
        changed |= removeRedundant(blocks.get(passes % 2 == 0 ? i : blocks.size() - i), builder);
      }
    }
    return passes > 1;
  }

  static boolean removeRedundant(Block block, Builder builder) {
    boolean changed = false;
    for (int i = block.parameterCount() - 1; i >= 0 && block.predecessorCount() > 0; i--) {
      Parameter parameter = block.parameter(i);
      Type type = parameter.type();
      Value only =
          Inference.isSingle(type) ? builder.constant(type.kind(), type.min()) : only(parameter);
      if (only != null) {
        replace(parameter, only, builder);
        changed = true;
      }
    }
    return changed;
  }

  private static @Nullable Value only(Parameter parameter) {
    Block block = parameter.block();
    Value only = null;
    for (int p = 0; p < block.predecessorCount(); p++) {
      Value argument = block.predecessor(p).argument(parameter.index());
      if (argument == only || argument.unrefined() == parameter) {
        continue;
      }
      if (only != null && only.unrefined() != argument.unrefined()) {
        return null;
      }
      only = only == null ? argument : argument.unrefined();
    }
    return only;
  }

  /** Removes a parameter. What its type said beyond the value's stays pinned to its block. */
  static void replace(Parameter parameter, Value value, Builder builder) {
    Block block = parameter.block();
    Value result = value;
    if (!(value instanceof Constant) && !value.type().isWithin(parameter.type())) {
      Type type = value.type().intersection(parameter.type());
      builder.before(Objects.requireNonNull(block.first()));
      result = builder.append(Op.REFINE, type, null, null, value);
    }
    parameter.replaceWith(result);
    block.removeParameter(parameter.index());
  }
}
