package dev.tenon.phase.loops;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import org.jspecify.annotations.Nullable;

/**
 * Passes an array element from the iteration that stores it to the next one, which reads it, so
 * that a recurrence does not wait for memory.
 *
 * <pre>loop(i) { a[i] = f(a[i-1]) }   =>   loop(i, x = a[i-1]) { x = a[i] = f(x) }</pre>
 *
 * That store must be the loop's only one to arrays of its kind. Within an iteration it goes to
 * another index than the read, so their order does not matter.
 */
final class Carrying {
  /** An index as a value plus a constant, with Java's wrap-around. */
  private record Sum(Value base, int addend) {
    static Sum of(Value index) {
      Value base = index.unrefined();
      int addend = 0;
      while (base instanceof Instruction add
          && add.op() == Op.ADD
          && add.operand(1) instanceof Constant constant) {
        addend += constant.asInt();
        base = add.operand(0).unrefined();
      }
      return new Sum(base, addend);
    }
  }

  private final LoopBody body;

  Carrying(LoopBody body) {
    this.body = body;
  }

  /** Says how many reads are gone. */
  int run() {
    if (body.loop().backEdges().size() != 1 || !body.mayGuardBefore()) {
      return 0;
    }
    int carried = 0;
    for (Block block : body.spine()) {
      for (Instruction each = block.first(); each != null; each = each.next()) {
        if (each.op() == Op.ARRAY_GET && body.isInvariant(each.operand(0)) && carry(each)) {
          carried++;
        }
      }
    }
    return carried;
  }

  private boolean carry(Instruction read) {
    Instruction store = onlyStoreTo(read);
    Sum readAt = Sum.of(read.operand(1));
    if (store == null
        || !(readAt.base instanceof Parameter counter)
        || counter.block() != body.loop().header()) {
      return false;
    }
    Edge back = body.loop().backEdges().getFirst();
    Sum step = Sum.of(back.argument(counter.index()));
    Sum storedAt = Sum.of(store.operand(1));
    if (step.base != counter
        || step.addend == 0
        || storedAt.base != counter
        || storedAt.addend != readAt.addend + step.addend) {
      return false;
    }
    Value first = readBefore(read, body.entry().argument(counter.index()), readAt.addend);
    Parameter element = counter.block().addParameter(read.type());
    body.entry().addArgument(first);
    back.addArgument(store.operand(2));
    read.replaceWith(element);
    read.remove();
    return true;
  }

  /** The one store that can affect the read, if it is to the same array in every iteration. */
  private @Nullable Instruction onlyStoreTo(Instruction read) {
    Instruction store = body.writes().onlyStoreReaching(read);
    // A narrower element keeps only some of the stored value's bits.
    if (store == null || read.attribute(Storage.class).bytes() < Integer.BYTES) {
      return null;
    }
    boolean sameArray = store.operand(0).unrefined() == read.operand(0).unrefined();
    return sameArray && body.spine().contains(store.block()) ? store : null;
  }

  private Value readBefore(Instruction read, Value start, int addend) {
    Builder builder = body.before();
    Value array = read.operand(0);
    Value index = builder.op(Op.ADD, start, addend);
    Value inRange = builder.compare(Condition.ULT, index, builder.op(Op.ARRAY_LENGTH, array));
    Value checked = body.guardBefore(index.type().intersection(Type.INDEX), inRange, index);
    return builder.emit(Op.ARRAY_GET, read.type(), read.attribute(), null, array, checked);
  }
}
