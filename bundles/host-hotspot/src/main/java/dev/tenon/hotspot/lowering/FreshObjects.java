package dev.tenon.hotspot.lowering;

import dev.tenon.ir.Block;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the stores and copies into an object that was allocated since the last safepoint, which
 * need no barriers. Concurrent marking starts at a safepoint, so it does not trace such an object.
 * And the object is young, unless the allocation's slow path has had all its cards marked.
 */
final class FreshObjects {
  private final BitSet stores = new BitSet();

  FreshObjects(Function function, Layout layout) {
    if (!layout.newObjectsNeedNoBarriers) {
      return;
    }
    @Nullable Value[] freshAtEnd = new Value[function.blockCount()];
    for (Block block : function.blocks()) {
      // A predecessor that comes later, along a back edge, has no entry yet and so says "none".
      Value fresh = null;
      for (int i = 0; i < block.predecessorCount(); i++) {
        Value arriving = freshAtEnd[block.predecessor(i).source().id()];
        fresh = i == 0 || arriving == fresh ? arriving : null;
      }
      for (Instruction each = block.first(); each != null; each = each.next()) {
        Op op = each.op();
        if (op == Op.NEW || op == Op.NEW_ARRAY) {
          fresh = each;
        } else if (each.state() != null && op != Op.GUARD) {
          fresh = null;
        } else if ((op == Op.FIELD_SET || op == Op.ARRAY_SET)
            && each.operandCount() > 1
            && each.operand(0).unrefined() == fresh) {
          stores.set(each.id());
        } else if (op == Op.ARRAY_COPY && each.operand(2).unrefined() == fresh) {
          stores.set(each.id());
        }
      }
      freshAtEnd[block.id()] = fresh;
    }
  }

  boolean isWrittenBy(Instruction store) {
    return stores.get(store.id());
  }
}
