package dev.tenon.phase.values;

import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.Copying;
import dev.tenon.analysis.internal.Fragment;
import dev.tenon.analysis.internal.LoopNest;
import dev.tenon.explain.Remark;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import dev.tenon.plugin.Context;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;

/**
 * Peels loops that start from an object that exists, and go round with a new one that holds others.
 *
 * <pre>loop(box = given) { box = new Box(new Point, new Point) }</pre>
 *
 * What an object of {@linkplain Form#EITHER either} kind holds must be allocated at a header. After
 * the first iteration, the loop is entered with new objects too, so none is.
 */
final class FirstIterations {
  /** The most instructions that are copied in one function. */
  private static final int MOST_GROWTH = 1500;

  // These are all by a value's id.
  /** What may be a new object. */
  private final BitSet fresh = new BitSet();

  /** Of those, what may hold a new object. */
  private final BitSet holders = new BitSet();

  /** And what holds one that is not new. */
  private final BitSet mixed = new BitSet();

  /** The parameters to which a holder comes round. */
  private final BitSet wanted = new BitSet();

  private FirstIterations(List<Origin> origins) {
    for (Origin origin : origins) {
      fresh.set(origin.allocation.id(), origin.isTracked());
    }
  }

  /** Says whether the function may have changed. */
  static boolean peel(Function function, List<Origin> origins, Context context) {
    if (origins.size() < 2 || !loopsWithObject(function)) {
      return false;
    }
    FirstIterations loops = new FirstIterations(origins);
    loops.walk(function);
    if (loops.wanted.isEmpty()) {
      return false;
    }
    loops.walk(function); // What leaves an inner loop is known only now.
    loops.peelWanted(function, context);
    return true;
  }

  private static boolean loopsWithObject(Function function) {
    for (Block block : function.blocks()) {
      for (int i = 0; i < block.parameterCount(); i++) {
        if (block.parameter(i).kind() == Kind.REF && isHeader(block)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isHeader(Block block) {
    return Objects.requireNonNull(block.first()).op() == Op.POLL;
  }

  private void walk(Function function) {
    BitSet seen = new BitSet();
    for (Block block : function.blocks()) {
      seen.set(block.id());
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if ((at.op() == Op.FIELD_SET || at.op() == Op.ARRAY_SET) && at.operandCount() > 1) {
          store(at.operand(0).unrefined(), at.operand(at.operandCount() - 1).unrefined());
        }
      }
      for (int s = 0; s < block.successorCount(); s++) {
        Edge edge = block.successor(s);
        for (int i = 0; i < edge.argumentCount(); i++) {
          pass(
              edge.argument(i).unrefined().id(),
              edge.target().parameter(i).id(),
              seen.get(edge.target().id()));
        }
      }
    }
  }

  /** An object that gets what its loop came round with is a link in a chain, and so escapes. */
  private void store(Value object, Value content) {
    if (content.kind() != Kind.REF || content.type().isNull()) {
      return;
    }
    if (!fresh.get(object.id())) {
      fresh.clear(content.id());
    } else if (content instanceof Parameter carried
        && isHeader(carried.block())
        && carried.type().bound() == object.type().bound()) {
      fresh.clear(object.id());
    } else {
      (fresh.get(content.id()) ? holders : mixed).set(object.id());
    }
  }

  private void pass(int argument, int parameter, boolean back) {
    if (fresh.get(argument)) {
      fresh.set(parameter);
      if (holders.get(argument)) {
        holders.set(parameter);
        wanted.set(parameter, back || wanted.get(parameter));
      }
    }
  }

  private boolean gains(CanonicalLoop loop) {
    for (int i = 0; i < loop.header().parameterCount(); i++) {
      int start = loop.entry().argument(i).unrefined().id();
      if (wanted.get(loop.header().parameter(i).id())
          && (!holders.get(start) || mixed.get(start))) {
        return true;
      }
    }
    return false;
  }

  private static int sizeOf(CanonicalLoop loop) {
    int size = 0;
    for (Block block : loop.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        size++;
      }
    }
    return size;
  }

  /** The outermost go first: a loop inside one then starts from new objects anyway. */
  private void peelWanted(Function function, Context context) {
    LoopNest nest = LoopNest.of(function);
    Builder builder = new Builder(function);
    Copying copying = new Copying(builder);
    int left = MOST_GROWTH;
    for (CanonicalLoop loop : nest.innermostFirst().reversed()) {
      if (gains(loop) && copying.isFree(loop) && sizeOf(loop) <= left) {
        left -= sizeOf(loop);
        context.remark(
            Remark.Kind.LOOP_TRANSFORMED,
            loop.position(),
            "loop peeled, so that it starts from new objects");
        Fragment fragment = copying.open(loop);
        Value[] next = fragment.copy().inside(fragment.entryArguments());
        if (next != null) {
          builder.jump(loop.header(), next);
        }
      }
    }
    copying.repair();
  }
}
