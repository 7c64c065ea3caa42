package dev.tenon.phase.canonicalizer;

import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Op;
import dev.tenon.model.JavaClass;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds, during a walk down the dominator tree, an earlier instruction with the same result.
 *
 * <p>Operands count as equal however they were refined, so the earlier result may have a wider
 * type. A comparison is shared only within its block: repeating one is cheaper than keeping its
 * answer in a register, and {@link Facts} finds those that are decided.
 */
final class Numbering {
  private record Entry(Instruction instruction, Block block, @Nullable Entry older) {}

  private final Dominators dominators;

  /** Stacks by hash. Entries from blocks that the walk has left are popped when next looked at. */
  private final @Nullable Entry[] buckets;

  Numbering(Function function, Dominators dominators) {
    this.dominators = dominators;
    buckets = new Entry[Integer.highestOneBit(function.valueCount() | 16)];
  }

  /** The earlier instruction; or null, after which this one can be found. */
  @Nullable Instruction findOrAdd(Instruction instruction) {
    if (!isNumbered(instruction)) {
      return null;
    }
    Block block = instruction.block();
    int bucket = hash(instruction) & (buckets.length - 1);
    Entry top = buckets[bucket];
    while (top != null && !dominators.dominates(top.block(), block)) {
      top = top.older();
    }
    buckets[bucket] = top;
    for (Entry entry = top; entry != null; entry = entry.older()) {
      if (isSame(entry.instruction(), instruction)) {
        return entry.instruction();
      }
    }
    buckets[bucket] = new Entry(instruction, block, top);
    return null;
  }

  private static boolean isNumbered(Instruction instruction) {
    return switch (instruction.op()) {
      case DIV, REM, UDIV, UREM -> true;
      default -> instruction.effect() == Effect.NONE && instruction.kind() != Kind.VOID;
    };
  }

  private static int hash(Instruction instruction) {
    int hash = instruction.op().ordinal();
    for (int i = 0; i < instruction.operandCount(); i++) {
      hash = hash * 8191 + instruction.operand(i).unrefined().id();
    }
    if (instruction.op() == Op.CMP) {
      hash = hash * 8191 + instruction.block().id();
    } else if (instruction.attribute() instanceof Access access) {
      hash = hash * 8191 + access.offset();
    } else if (instruction.attribute() instanceof Lanes lanes) {
      hash += lanes.hashCode();
    } else if (instruction.attribute() instanceof JavaClass tested) {
      hash += System.identityHashCode(tested);
    }
    return (hash * 0x9E3779B9) >>> 10;
  }

  private static boolean isSame(Instruction earlier, Instruction later) {
    if (earlier.op() != later.op()
        || earlier.kind() != later.kind()
        || earlier.operandCount() != later.operandCount()
        || (later.op() == Op.CMP && earlier.block() != later.block())) {
      return false;
    }
    for (int i = 0; i < later.operandCount(); i++) {
      if (earlier.operand(i).unrefined() != later.operand(i).unrefined()) {
        return false;
      }
    }
    return Objects.equals(earlier.attribute(), later.attribute());
  }
}
