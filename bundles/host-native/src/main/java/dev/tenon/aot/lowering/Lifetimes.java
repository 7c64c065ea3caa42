package dev.tenon.aot.lowering;

import dev.tenon.aot.model.FileClass;
import dev.tenon.aot.model.FileField;
import dev.tenon.aot.model.Structs;
import dev.tenon.aot.program.NativeCompilation;
import dev.tenon.ir.Block;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import dev.tenon.plugin.Declined;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Refuses an allocation that could be used after its memory is gone. There is no collector: an
 * object lasts until its function returns or its instruction runs again, whichever is first. Only
 * what a loop collects in an older object, as the rows of a table, lasts to the return in any case.
 *
 * <p>No callee can keep an object, because a reference is only ever stored in one that the storing
 * function has made. In SSA form, only a value whose definition dominates an instruction can be
 * live there. A struct is {@linkplain Records copied} instead, wherever it is known to be one, and
 * those copies count as allocations too.
 */
final class Lifetimes {
  private final Function function;
  private final NativeCompilation compilation;
  private final List<Value> allocations = new ArrayList<>();

  /** For a reference, the values that may be it or lead to it, and the returns that give it. */
  private final IdentityHashMap<Value, List<Value>> holders = new IdentityHashMap<>();

  Lifetimes(Function function, NativeCompilation compilation) {
    this.function = function;
    this.compilation = compilation;
  }

  /** Gives the allocations whose objects are collected. */
  Set<Instruction> check() {
    Set<Instruction> collected = new HashSet<>();
    Instructions.of(function).forEach(this::connect);
    Dominators dominators = function.dominators();
    allocations.addAll(Records.carried(function));
    for (Value allocation : allocations) {
      boolean repeats = isInCycle(homeOf(allocation));
      boolean outlives = false;
      for (Value holder : holdersOf(allocation)) {
        if (holder.is(Op.RETURN)) {
          throw refusal(allocation, "escapes as the result of " + compilation.method().name());
        }
        if (holder.is(Op.FIELD_SET) || holder.is(Op.ARRAY_SET)) {
          throw refusal(allocation, "escapes into an object that was made elsewhere");
        }
        if (repeats && isLiveAt(holder, allocation, dominators)) {
          outlives = true;
          if (isAllocation(holder) && isAllocation(allocation)) {
            collected.add((Instruction) allocation);
          }
        }
      }
      if (outlives && !collected.contains(allocation)) {
        throw refusal(allocation, "escapes from the iteration of its loop");
      }
    }
    for (Instruction each : Instructions.of(function)) {
      if (isForeignStore(each)) {
        throw compilation.refusal(
            each, "it stores a reference in an object that was made elsewhere, which needs a JVM");
      }
    }
    return collected;
  }

  private Declined refusal(Value allocation, String how) {
    return compilation.refusal(
        allocation instanceof Instruction made ? made : homeOf(allocation).first(),
        "the allocation of %s %s, which needs a JVM".formatted(allocation.type().bound(), how));
  }

  private void connect(Instruction at) {
    for (int e = 0; e < at.edgeCount(); e++) {
      Edge edge = at.edge(e);
      for (int i = 0; i < edge.argumentCount(); i++) {
        connect(edge.argument(i), edge.target().parameter(i));
      }
    }
    if (at.op() == Op.RETURN && Structs.of(compilation.method().resultType()) != null) {
      return;
    }
    if (isAllocation(at) || (at.op() == Op.INVOKE && Records.isStruct(at))) {
      allocations.add(at);
    } else if (isStoreOfReference(at)) {
      List<Value> owners = isForeignStore(at) ? List.of(at) : origins(at.operand(0));
      owners.forEach(owner -> connect(stored(at), owner));
    } else if (Copies.copiesReferences(at)) {
      connect(at.operand(0), at.operand(2).unrefined());
    } else if (at.op() == Op.RETURN || (at.kind() == Kind.REF && !holdsNothing(at))) {
      for (Value operand : at.operands()) {
        connect(operand, at);
      }
    }
  }

  private void connect(Value reference, Value holder) {
    if (reference.kind() == Kind.REF) {
      holders.computeIfAbsent(reference, _ -> new ArrayList<>()).add(holder);
    }
  }

  private Set<Value> holdersOf(Value allocation) {
    Set<Value> found = new LinkedHashSet<>();
    ArrayDeque<Value> pending = new ArrayDeque<>(List.of(allocation));
    while (!pending.isEmpty()) {
      holders.getOrDefault(pending.poll(), List.of()).stream()
          .filter(found::add)
          .forEach(pending::add);
    }
    return found;
  }

  private static boolean isAllocation(Value value) {
    return (value.is(Op.NEW) || value.is(Op.NEW_ARRAY) || value.is(Op.NEW_MULTI_ARRAY))
        && !holdsNothing(value);
  }

  private static boolean holdsNothing(Value value) {
    return value.type().bound() instanceof FileClass type && type.isThrowable();
  }

  /** What is stored in a struct, or in an array of them, is copied. */
  private static boolean isStoreOfReference(Instruction at) {
    boolean keeps =
        at.op() == Op.FIELD_SET
            ? at.attribute(FileField.class).holder().flatLayout() == null
            : at.op() == Op.ARRAY_SET && RecordArrays.elementsOf(at) == null;
    return keeps && stored(at).kind() == Kind.REF;
  }

  private static boolean isForeignStore(Instruction at) {
    return isStoreOfReference(at)
        && !origins(at.operand(0)).stream().allMatch(Lifetimes::isAllocation)
        && !stored(at).type().isNull();
  }

  /** The values that a reference may be, seen through refinements and merges. */
  private static List<Value> origins(Value reference) {
    List<Value> origins = new ArrayList<>();
    Set<Value> seen = new HashSet<>();
    ArrayDeque<Value> pending = new ArrayDeque<>(List.of(reference));
    while (!pending.isEmpty()) {
      Value next = pending.pop().unrefined();
      if (!seen.add(next) || next.type().isNull()) {
        continue;
      }
      if (next instanceof Parameter merge && merge.block().predecessorCount() > 0) {
        for (int i = 0; i < merge.block().predecessorCount(); i++) {
          pending.push(merge.block().predecessor(i).argument(merge.index()));
        }
      } else if (next instanceof Instruction choice && choice.op() == Op.SELECT) {
        pending.addAll(List.of(choice.operand(1), choice.operand(2)));
      } else {
        origins.add(next);
      }
    }
    return origins;
  }

  private static Value stored(Instruction store) {
    return store.operand(store.operandCount() - 1);
  }

  /** An object that is made just before, in the same block, is made anew as often as this one. */
  private static boolean isLiveAt(Value holder, Value allocation, Dominators dominators) {
    Block home = homeOf(holder);
    Block made = homeOf(allocation);
    if (Records.isStruct(holder) || (holder instanceof Instruction && home == made)) {
      return false;
    }
    return dominators.dominates(home, made)
        && (holder instanceof Parameter || isInCycle(made, home));
  }

  private static Block homeOf(Value value) {
    return value instanceof Parameter parameter ? parameter.block() : ((Instruction) value).block();
  }

  private static boolean isInCycle(Block block) {
    return isInCycle(block, null);
  }

  /** Whether the block can run again without the other running in between. */
  private static boolean isInCycle(Block block, @Nullable Block avoided) {
    BitSet seen = new BitSet();
    ArrayDeque<Block> pending = new ArrayDeque<>(List.of(block));
    while (!pending.isEmpty()) {
      Block next = pending.pop();
      for (int i = 0; i < next.successorCount(); i++) {
        Block successor = next.successor(i).target();
        if (successor != avoided && !seen.get(successor.id())) {
          seen.set(successor.id());
          pending.push(successor);
        }
      }
    }
    return seen.get(block.id());
  }
}
