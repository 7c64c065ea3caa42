package dev.tenon.target.gcn.structure;

import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.plugin.KernelLinkage;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives a kernel one return, and for each constant error code one block that reports it. */
final class Endings {
  private final Function function;
  private final Block end;
  private final Map<Value, Block> failures = new LinkedHashMap<>();

  /** The host's store of the error code, if it is all that its block does. */
  private @Nullable Instruction report;

  private @Nullable Block trap;

  private Endings(Function function) {
    this.function = function;
    end = function.newBlock();
  }

  static Endings unify(Function function) {
    Endings endings = new Endings(function);
    endings.joinReturns();
    for (Block block : function.blocks()) {
      for (int i = 0; i < block.successorCount(); i++) {
        endings.shorten(block.successor(i));
      }
    }
    endings.chooseTrap();
    return endings;
  }

  private void joinReturns() {
    Builder builder = new Builder(function);
    for (Instruction at : Structure.instructions(function)) {
      if (at.op() == Op.RETURN) {
        Block block = at.block();
        at.remove();
        builder.at(block).jump(end);
      } else if (at.attribute() instanceof Access access
          && access.alias().equals(KernelLinkage.ERROR)
          && at.previous() == null
          && Objects.requireNonNull(at.next()).op() == Op.RETURN) {
        report = at;
      }
    }
    builder.at(end).exit(Op.RETURN);
  }

  /**
   * Leads an edge past blocks that only jump, if it then comes to the end or to a known failure.
   */
  private void shorten(Edge edge) {
    Map<Value, Value> known = new HashMap<>();
    Set<Block> passed = new HashSet<>();
    for (Edge step = edge; passed.add(step.target()); step = step.target().successor(0)) {
      Block block = step.target();
      for (int i = 0; i < step.argumentCount(); i++) {
        known.put(block.parameter(i), known.getOrDefault(step.argument(i), step.argument(i)));
      }
      Instruction first = Objects.requireNonNull(block.first());
      if (block == end) {
        edge.retarget(end);
      } else if (first == report
          && known.getOrDefault(first.operand(2), first.operand(2)) instanceof Constant code) {
        edge.retarget(failures.computeIfAbsent(code, _ -> failure(first, code)));
      }
      if (first.op() != Op.JUMP) {
        return;
      }
    }
  }

  private Block failure(Instruction store, Constant code) {
    Block block = function.newBlock();
    Builder builder = new Builder(function).at(block);
    builder.append(
        Op.STORE, Type.VOID, store.attribute(), null, store.operand(0), store.operand(1), code);
    builder.jump(end);
    return block;
  }

  private void chooseTrap() {
    failures.values().retainAll(function.blocks());
    if (end.predecessorCount() > 1) {
      trap =
          failures.values().stream()
              .max(Comparator.comparingInt(Block::predecessorCount))
              .orElse(null);
    }
  }

  /** The block that returns. */
  Block end() {
    return end;
  }

  /**
   * The failure that most edges lead to. Lanes on those edges are simply switched off. At the end,
   * they are the ones that have started and not arrived.
   */
  @Nullable Block trap() {
    return trap;
  }

  /** Whether it is the end, or reports a constant code and goes there. */
  boolean isEnding(Block block) {
    return block == end || failures.containsValue(block);
  }
}
