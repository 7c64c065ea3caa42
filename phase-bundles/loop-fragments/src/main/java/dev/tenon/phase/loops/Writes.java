package dev.tenon.phase.loops;

import dev.tenon.analysis.Loop;
import dev.tenon.analysis.Loops;
import dev.tenon.analysis.Places;
import dev.tenon.ir.Block;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a loop may change in memory. No two objects are assumed to differ. */
final class Writes {
  /** By field, or by the storage of array elements: a store there. */
  private final IdentityHashMap<Object, Instruction> stores = new IdentityHashMap<>(2);

  /** Those keys that have more than one store. */
  private final Set<Object> repeated = Collections.newSetFromMap(new IdentityHashMap<>(2));

  /** Whether there is a call, a lock, a fence or anything else after which nothing is known. */
  private boolean anything;

  private Writes() {}

  /** What each of the loops writes. */
  static IdentityHashMap<Loop, Writes> of(Loops loops) {
    IdentityHashMap<Loop, Writes> all = new IdentityHashMap<>();
    for (Loop loop : loops.innermostFirst()) {
      Writes writes = new Writes();
      for (Block block : loop.outline()) {
        if (loops.of(block) == loop) {
          writes.include(block);
        } else {
          writes.include(Objects.requireNonNull(all.get(loops.of(block))));
        }
      }
      all.put(loop, writes);
    }
    return all;
  }

  private void include(Block block) {
    for (Instruction each = block.first(); each != null && !anything; each = each.next()) {
      // Waiting for a class orders the reads of its static fields.
      if (each.effect() == Effect.WRITES || each.op() == Op.IS_INITIALIZED) {
        anything = !Places.isPlainAccess(each);
        if (!anything) {
          add(each);
        }
      }
    }
  }

  private void include(Writes inner) {
    anything |= inner.anything;
    repeated.addAll(inner.repeated);
    for (Instruction store : inner.stores.values()) {
      add(store);
    }
  }

  private void add(Instruction store) {
    Object key = store.attribute(Object.class);
    if (stores.put(key, store) != null) {
      repeated.add(key);
    }
  }

  /** Whether the loop may change what a plain read gives. */
  boolean mayChange(Instruction read) {
    return anything || stores.containsKey(read.attribute());
  }

  /** The store that may change what a plain read gives, if nothing else may. */
  @Nullable Instruction onlyStoreReaching(Instruction read) {
    return anything || repeated.contains(read.attribute()) ? null : stores.get(read.attribute());
  }
}
