package dev.tenon.phase.alias;

import dev.tenon.analysis.internal.Places;
import dev.tenon.ir.Block;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.phase.alias.History.Event;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Removes a plain write if, on every path, its place is written again before anybody can look.
 *
 * <p>A frame state reads all memory, since the interpreter may go on from there. So does whatever
 * orders memory. No path is followed into a cycle, where the address would mean another place.
 */
final class DeadStores {
  /** What an instruction means to a value that waits in memory. */
  private enum Fate {
    WAITS,
    LOST,
    SEEN
  }

  private final Function function;
  private final History history;
  private final Flow flow;
  private final int reach;
  private final ArrayDeque<Block> pending = new ArrayDeque<>();

  /** By block id: the write for which it was last entered. */
  private final @Nullable Instruction[] enteredFor;

  private int stepsLeft;

  DeadStores(Function function, History history, Flow flow, int reach) {
    this.function = function;
    this.history = history;
    this.flow = flow;
    this.reach = reach;
    this.enteredFor = new Instruction[function.blockCount()];
  }

  /** Says how many are gone. */
  int run() {
    int removed = 0;
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        Address address = Places.isPlainWrite(at) ? addressOf(at) : null;
        if (address != null
            && (history.repeats().mayInclude(address) || isConfined(address))
            && isDead(at, address)) {
          at.remove();
          removed++;
        }
      }
    }
    return removed;
  }

  private @Nullable Address addressOf(Instruction at) {
    Event event = history.of(at);
    return event == null ? history.addressOf(at) : event.address;
  }

  private static boolean isConfined(Address address) {
    return address.isInNewObject() && !address.aliasClass().isShared();
  }

  private boolean isDead(Instruction write, Address address) {
    pending.clear();
    stepsLeft = reach;
    boolean seen = maySee(write.next(), write, address);
    while (!seen && !pending.isEmpty()) {
      seen = maySee(pending.pop().first(), write, address);
    }
    return !seen;
  }

  /** Follows the rest of one block, and leaves its successors pending if the value outlasts it. */
  private boolean maySee(@Nullable Instruction first, Instruction write, Address address) {
    for (Instruction at = first; at != null; at = at.next()) {
      Fate fate = --stepsLeft < 0 ? Fate.SEEN : fate(at, address);
      if (fate != Fate.WAITS) {
        return fate == Fate.SEEN;
      }
      for (int e = 0; e < at.edgeCount(); e++) {
        Block next = at.edge(e).target();
        if (--stepsLeft < 0 || flow.isReentered(next)) {
          return true;
        }
        if (enteredFor[next.id()] != write) {
          enteredFor[next.id()] = write;
          pending.push(next);
        }
      }
    }
    return false;
  }

  private Fate fate(Instruction at, Address address) {
    // Raw memory that becomes an object is read under other names from then on.
    if (at.state() != null || at.op() == Op.OBJECT_AT) {
      return Fate.SEEN;
    }
    if (at.op() == Op.RETURN || at.op() == Op.UNWIND) {
      return isConfined(address) ? Fate.LOST : Fate.SEEN;
    }
    Effect effect = at.effect();
    Address other = addressOf(at);
    if (other == null) {
      boolean blind = effect == Effect.NONE || effect == Effect.PINNED || effect == Effect.ENDS;
      return blind ? Fate.WAITS : Fate.SEEN;
    }
    if (effect == Effect.WRITES) {
      return other.isSame(address) ? Fate.LOST : Fate.WAITS;
    }
    return other.mayOverlap(address, flow) ? Fate.SEEN : Fate.WAITS;
  }
}
