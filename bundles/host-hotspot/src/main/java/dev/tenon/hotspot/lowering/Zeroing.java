package dev.tenon.hotspot.lowering;

import dev.tenon.hotspot.model.VmField;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.model.Storage;
import dev.tenon.platform.InitializerFinder;
import dev.tenon.plugin.Context;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/**
 * The parts of new objects that need not be cleared, by the word of the pipeline's {@link
 * InitializerFinder}.
 *
 * <p>Nobody sees what such a part held before. No safepoint comes before the write, and until the
 * next one the collector does not look into the thread's buffer. A write with a barrier would read
 * the old contents, and so does not count. The fence that orders an object's contents before its
 * publication moves from the allocation to behind the last write.
 */
final class Zeroing {
  /** Writes further into an object than this are not worth noting. */
  static final int MOST_BYTES = 128;

  private static final BitSet NO_BYTES = new BitSet(0);

  private final Layout layout;
  private final IdentityHashMap<Instruction, BitSet> written = new IdentityHashMap<>(0);

  /** For each copy that fills a new array, and for that array: its allocation. */
  private final IdentityHashMap<Instruction, Instruction> copying = new IdentityHashMap<>(0);

  /** Asks about every allocation, and adds the fences after stores. A copy brings its own. */
  Zeroing(Builder builder, Layout layout, FreshObjects freshObjects, Context context) {
    this.layout = layout;
    List<Context.Service<InitializerFinder>> finders = context.services(InitializerFinder.class);
    if (finders.isEmpty()) {
      return;
    }
    Context.Service<InitializerFinder> finder = finders.getFirst();
    Function function = builder.function();
    for (Block block : function.blocks()) {
      for (Instruction each = block.first(); each != null; each = each.next()) {
        if (each.op() == Op.NEW || each.op() == Op.NEW_ARRAY) {
          note(each, finder.provider().initializers(each, finder.context()), freshObjects, builder);
        }
      }
    }
  }

  private void note(
      Instruction allocation, List<Instruction> writes, FreshObjects fresh, Builder builder) {
    if (writes.isEmpty()
        || (writes.getFirst().op() == Op.ARRAY_COPY
            && !ArrayCopy.isBlind(writes.getFirst(), fresh))) {
      return;
    }
    BitSet bytes = new BitSet(MOST_BYTES);
    for (Instruction write : writes) {
      if (write.op() == Op.ARRAY_COPY) {
        copying.put(allocation, allocation);
        copying.put(write, allocation);
      } else if (storage(write) != Storage.REF || fresh.isWrittenBy(write)) {
        long start = offset(write);
        if (start >= 0 && start < MOST_BYTES) {
          bytes.set((int) start, (int) start + layout.onHeap(storage(write)).bytes());
        }
      }
    }
    written.put(allocation, bytes);
    if (!isLeftToCopy(allocation)) {
      builder.before(Objects.requireNonNull(writes.getLast().next()));
      builder.opWith(Op.FENCE, Ordering.STORE_STORE);
    }
  }

  private static Storage storage(Instruction store) {
    return Op.storage(store.attribute(Object.class));
  }

  private long offset(Instruction store) {
    if (store.op() == Op.FIELD_SET) {
      return store.attribute(VmField.class).offset();
    }
    Storage element = storage(store);
    return layout.arrayBase(element)
        + (((Constant) store.operand(1).unrefined()).bits() << layout.scale(element));
  }

  /** Whether stores will fill all these bytes of the allocation's object. */
  boolean isFilled(Instruction allocation, int offset, int bytes) {
    return written.getOrDefault(allocation, NO_BYTES).nextClearBit(offset) >= offset + bytes;
  }

  /** Whether this is a new array whose clearing is left to a copy, or that copy. */
  boolean isLeftToCopy(Instruction allocationOrCopy) {
    return copying.containsKey(allocationOrCopy);
  }

  Instruction allocationFor(Instruction copy) {
    return Objects.requireNonNull(copying.get(copy));
  }

  /** Whether the allocation's fence comes later. */
  boolean hasFenceFor(Instruction allocation) {
    return written.containsKey(allocation);
  }
}
