package dev.tenon.phase.inliner;

import dev.tenon.analysis.Frequencies;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaMethod;
import dev.tenon.plugin.Stress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hands out the invokes that a function starts with, hottest first.
 *
 * <p>What is known about a call's operands decides what it binds to and what folds in its body. So
 * the calls that its operands come from or are constructed by are handed out before it, and the
 * instructions in between are simplified again once those have been built. Each instruction is
 * visited once.
 */
final class RootCalls {
  /** An invoke, and how often it runs for each entry of the function. */
  record Call(Instruction invoke, double frequency) implements Comparable<Call> {
    @Override
    public int compareTo(Call other) {
      return Double.compare(other.frequency, frequency);
    }
  }

  private final Builder builder;
  private final List<Call> calls = new ArrayList<>();
  private final @Nullable Call[] callsById;

  /** By the id of an allocation: the call of its constructor. */
  private final @Nullable Instruction[] constructors;

  private final boolean[] visited;
  private final double hottest;

  /** Each instruction is an operand of the one below it. */
  private final ArrayDeque<Instruction> path = new ArrayDeque<>();

  private int started;

  RootCalls(Function function, Builder builder, Stress stress) {
    this.builder = builder;
    this.callsById = new Call[function.valueCount()];
    this.constructors = new Instruction[function.valueCount()];
    this.visited = new boolean[function.valueCount()];
    Frequencies frequencies = new Frequencies(function);
    for (Block block : function.blocks()) {
      for (Instruction each = block.first(); each != null; each = each.next()) {
        if (each.op() == Op.INVOKE) {
          Call call = new Call(each, frequencies.of(block));
          calls.add(call);
          callsById[each.id()] = call;
          if (each.attribute(Invocation.class).method().is(JavaMethod.Trait.CONSTRUCTOR)
              && each.operand(0).is(Op.NEW)) {
            constructors[each.operand(0).id()] = each;
          }
        }
      }
    }
    Collections.sort(calls);
    hottest = calls.isEmpty() ? 0 : calls.getFirst().frequency();
    stress.shuffle(calls);
  }

  /** The greatest frequency of a call, or zero. */
  double hottest() {
    return hottest;
  }

  /** The next call, or null at the end. The one before it must have been dealt with. */
  @Nullable Call next() {
    while (!path.isEmpty() || started < calls.size()) {
      if (path.isEmpty()) {
        visit(calls.get(started++).invoke());
      } else if (!visitAnOperand(path.element())) {
        Instruction ready = path.pop();
        if (ready.op() == Op.INVOKE) {
          return callsById[ready.id()];
        }
        Value simpler = builder.before(ready).simplify(ready);
        if (simpler != null) {
          builder.replace(ready, simpler);
        }
      }
    }
    return null;
  }

  private boolean visitAnOperand(Instruction user) {
    for (int i = 0; i < user.operandCount(); i++) {
      if (user.operand(i) instanceof Instruction operand
          && (visit(operand) || visitConstructor(operand))) {
        return true;
      }
    }
    return false;
  }

  private boolean visitConstructor(Instruction object) {
    Instruction call = object.id() < constructors.length ? constructors[object.id()] : null;
    return call != null && visit(call);
  }

  /** Instructions made since the start were simplified as they were built. */
  private boolean visit(Instruction instruction) {
    int id = instruction.id();
    if (id >= visited.length || visited[id] || !instruction.isPlaced()) {
      return false;
    }
    visited[id] = true;
    path.push(instruction);
    return true;
  }
}
