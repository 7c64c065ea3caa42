package dev.tenon.phase.alias;

import dev.tenon.analysis.internal.AliasClass;
import dev.tenon.analysis.internal.Aliases;
import dev.tenon.ir.Block;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import org.jspecify.annotations.Nullable;

/**
 * For each block, the instructions that matter to memory: accesses, other writes and orderings,
 * allocations and safepoints. A search steps over the rest for nothing.
 *
 * <p>A read that has been replaced stays, since it still tells what the place held there.
 */
final class History {
  /** One such instruction. */
  static final class Event {
    final Instruction instruction;

    /** The class in which it may change something. */
    final @Nullable AliasClass changed;

    /** The one before it in its block. */
    final @Nullable Event previous;

    /** Its place, if it is a plain access. */
    @Nullable Address address;

    private Event(
        Instruction instruction,
        @Nullable Address address,
        @Nullable AliasClass changed,
        @Nullable Event previous) {
      this.instruction = instruction;
      this.address = address;
      this.changed = changed;
      this.previous = previous;
    }

    boolean isWrite() {
      return changed != null;
    }
  }

  private final Aliases aliases;
  private final @Nullable Event[] lastInBlock;
  private final @Nullable Event[] byInstruction;
  private final Repeats repeats;

  History(Function function, Aliases aliases) {
    this.aliases = aliases;
    repeats = new Repeats(function);
    lastInBlock = new Event[function.blockCount()];
    byInstruction = new Event[function.valueCount()];
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        byInstruction[at.id()] = mayMatter(at.op()) ? append(at) : null;
      }
    }
  }

  private static boolean mayMatter(Op op) {
    return op.effect() != Effect.NONE
        && op.effect() != Effect.PINNED
        && op.effect() != Effect.ENDS
        && op != Op.GUARD;
  }

  /** Takes in an instruction that comes after all others of its block that matter. */
  @Nullable Event append(Instruction at) {
    Address address = Address.of(at, aliases);
    AliasClass changed = aliases.changedBy(at);
    if (address == null && changed == null && !isSafepoint(at)) {
      return null;
    }
    if (address != null) {
      repeats.add(address);
    }
    int block = at.block().id();
    Event event = new Event(at, address, changed, lastInBlock[block]);
    lastInBlock[block] = event;
    return event;
  }

  /** Allocations count. A guard does not, since the code does not go on after a safepoint there. */
  static boolean isSafepoint(Instruction at) {
    return at.state() != null && at.op() != Op.GUARD && at.op() != Op.DEOPTIMIZE;
  }

  Repeats repeats() {
    return repeats;
  }

  @Nullable Event lastIn(Block block) {
    return lastInBlock[block.id()];
  }

  /** The event of one of the function's original instructions, if it has one. */
  @Nullable Event of(Instruction instruction) {
    return instruction.id() < byInstruction.length ? byInstruction[instruction.id()] : null;
  }

  /** The place of any plain access, from its operands as they are now. */
  @Nullable Address addressOf(Instruction instruction) {
    return Address.of(instruction, aliases);
  }
}
