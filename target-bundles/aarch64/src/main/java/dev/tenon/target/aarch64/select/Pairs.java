package dev.tenon.target.aarch64.select;

import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.target.aarch64.asm.Address;
import dev.tenon.target.aarch64.asm.Size;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds plain accesses to neighbouring places that one {@code ldp} or {@code stp} can do.
 *
 * <p>Two loads meet at the first, if only loads and arithmetic lie between them. Two stores meet at
 * the second, if only arithmetic does. So neither crosses a guard, or memory that it may overlap.
 */
final class Pairs {
  /** How many loads wait for a partner. The further one moves, the longer it takes a register. */
  private static final int WINDOW = 6;

  private final IdentityHashMap<Instruction, Instruction> earlier = new IdentityHashMap<>();
  private final IdentityHashMap<Instruction, Instruction> later = new IdentityHashMap<>();
  private @Nullable Block scanned;

  /** The partner that comes before the access, or null. */
  @Nullable Instruction before(Instruction access) {
    scan(access.block());
    return earlier.get(access);
  }

  /** The partner that comes after the access, or null. */
  @Nullable Instruction after(Instruction access) {
    scan(access.block());
    return later.get(access);
  }

  static int offset(Instruction access) {
    return access.attribute(Access.class).offset();
  }

  /** Selection takes one block after the other, so each is scanned once. */
  private void scan(Block block) {
    if (block == scanned) {
      return;
    }
    scanned = block;
    List<Instruction> loads = new ArrayList<>();
    List<Instruction> stores = new ArrayList<>();
    for (Instruction at = block.first(); at != null; at = at.next()) {
      boolean isLoad = at.op() == Op.LOAD || at.op() == Op.VECTOR_LOAD;
      boolean isStore = at.op() == Op.STORE || at.op() == Op.VECTOR_STORE;
      boolean waits = (isLoad || isStore) && mayPair(at) && !meets(at, isLoad ? loads : stores);
      if (!at.effect().isRemovable()) {
        loads.clear();
      }
      if (isLoad || !at.effect().isRemovable()) {
        stores.clear();
      }
      if (waits) {
        (isLoad ? loads : stores).add(at);
      }
      if (loads.size() > WINDOW) {
        loads.removeFirst();
      }
    }
  }

  private boolean meets(Instruction access, List<Instruction> waiting) {
    for (int i = 0; i < waiting.size(); i++) {
      if (areNeighbours(waiting.get(i), access)) {
        Instruction first = waiting.remove(i);
        earlier.put(access, first);
        later.put(first, access);
        return true;
      }
    }
    return false;
  }

  private static boolean mayPair(Instruction access) {
    return access.attribute(Access.class).ordering() == Ordering.PLAIN
        && access.operand(1).is(0)
        && Addressing.sizeOf(access).compareTo(Size.WORD) >= 0;
  }

  /** A pair stays above address zero if its first access does, which may be a null check. */
  private static boolean areNeighbours(Instruction first, Instruction second) {
    Size size = Addressing.sizeOf(first);
    int lower = Math.min(offset(first), offset(second));
    return first.operand(0) == second.operand(0)
        && size == Addressing.sizeOf(second)
        && isGeneral(first) == isGeneral(second)
        && Math.abs((long) offset(first) - offset(second)) == size.bytes()
        && Address.reachesPair(size, lower)
        && (lower >= 0 || offset(first) < 0);
  }

  /** Whether what is loaded or stored is in a general register. */
  static boolean isGeneral(Instruction access) {
    Kind kind = access.kind() == Kind.VOID ? access.operand(2).kind() : access.kind();
    return !kind.isFloat() && !kind.isVector();
  }
}
