package dev.tenon.phase.loops;

import dev.tenon.analysis.Loop;
import dev.tenon.analysis.Places;
import dev.tenon.ir.Block;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a loop may change in memory. No two objects are assumed to differ. */
final class Writes {
  /** The stores to plain fields and to array elements. */
  private final List<Instruction> stores = new ArrayList<>();

  /** Whether there is a call, a lock, a fence or anything else after which nothing is known. */
  private boolean anything;

  Writes(Loop loop) {
    for (Block block : loop.blocks()) {
      for (Instruction each = block.first(); each != null && !anything; each = each.next()) {
        // Waiting for a class orders the reads of its static fields.
        if (each.effect() == Effect.WRITES || each.op() == Op.IS_INITIALIZED) {
          anything = !Places.isPlainAccess(each);
          stores.add(each);
        }
      }
    }
  }

  /** The stores that may change what a plain read gives; null if other things may too. */
  @Nullable List<Instruction> reaching(Instruction read) {
    if (anything) {
      return null;
    }
    List<Instruction> reaching = new ArrayList<>(0);
    for (Instruction store : stores) {
      if (store.attribute() == read.attribute()) {
        reaching.add(store);
      }
    }
    return reaching;
  }
}
