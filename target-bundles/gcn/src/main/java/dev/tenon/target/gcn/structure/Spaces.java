package dev.tenon.target.gcn.structure;

import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.plugin.Compilation;
import dev.tenon.target.gcn.kernel.GcnOp;
import dev.tenon.target.gcnisa.Chip;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Tells which memory each access is of, and lays out the shared and the private arrays. Each memory
 * has instructions of its own, so a kernel is refused if an array could be in either of two.
 */
public final class Spaces {
  /** Where an array can be. */
  public enum Space {
    GLOBAL("an argument or a constant"),
    /** One work-group's. */
    SHARED("shared"),
    /** One work-item's. */
    PRIVATE("made by the kernel");

    private final String phrase;

    Space(String phrase) {
      this.phrase = phrase;
    }
  }

  /** That of the widest access. */
  private static final int ALIGNMENT = 16;

  private final Compilation compilation;

  /** Of the addresses that are not global. */
  private final Map<Value, Space> spaces = new HashMap<>();

  private final Map<Object, Integer> offsets = new HashMap<>();
  private final Set<Instruction> unwritten = new HashSet<>();
  private int sharedBytes;
  private int privateBytes;

  Spaces(Function function, Order order) {
    compilation = function.compilation();
    List<Instruction> all = Structure.instructions(function);
    all.forEach(this::allocate);
    int known;
    do {
      known = spaces.size();
      all.forEach(at -> flows(at, this::propagate));
    } while (spaces.size() > known);
    for (Instruction at : all) {
      flows(at, (from, to) -> requireSame(at, from, to));
      if (at.op() == Op.STORE && spaces.containsKey(at.operand(2))) {
        throw compilation.refusal(
            at,
            "it stores a reference to what is "
                + of(at.operand(2)).phrase
                + ", which a kernel can keep only in variables");
      }
    }
    findUnwritten(order);
  }

  private void allocate(Instruction at) {
    if (at.attribute() instanceof FrameArea area) {
      spaces.put(at, Space.PRIVATE);
      if (offsets.putIfAbsent(area, privateBytes) == null) {
        privateBytes += Math.ceilDiv(area.bytes(), Long.BYTES) * Long.BYTES;
      }
    } else if (GcnOp.of(at) == GcnOp.SHARED) {
      if (!(at.operand(0) instanceof Constant length) || length.bits() < 0) {
        throw compilation.refusal(
            at, "the length of a shared array must be a constant that is not negative");
      }
      spaces.put(at, Space.SHARED);
      if (offsets.putIfAbsent(at.operand(2), sharedBytes) == null) {
        long end = sharedBytes + length.bits() * ((Constant) at.operand(1)).bits();
        if (end > Chip.LDS_BYTES) {
          throw compilation.refusal(
              at,
              "its shared arrays take %s bytes, and a group has %s".formatted(end, Chip.LDS_BYTES));
        }
        sharedBytes = Math.ceilDiv((int) end, ALIGNMENT) * ALIGNMENT;
      }
    }
  }

  /** Names each value that the instruction may pass on as an address, and where it goes. */
  private static void flows(Instruction at, BiConsumer<Value, Value> flow) {
    if (at.op() == Op.SELECT || at.op() == Op.ADD) {
      flow.accept(at.operand(at.operandCount() - 2), at);
      flow.accept(at.operand(at.operandCount() - 1), at);
    } else if (GcnOp.of(at) == GcnOp.PER_LANE) {
      flow.accept(at.operand(0), at);
    }
    for (int e = 0; e < at.edgeCount(); e++) {
      Edge edge = at.edge(e);
      for (int i = 0; i < edge.argumentCount(); i++) {
        flow.accept(edge.argument(i), edge.target().parameter(i));
      }
    }
  }

  private void propagate(Value from, Value to) {
    if (spaces.containsKey(from)) {
      spaces.putIfAbsent(to, of(from));
    }
  }

  private void requireSame(Instruction at, Value from, Value to) {
    if (!to.is(Op.ADD) && !(from instanceof Constant) && of(from) != of(to)) {
      throw compilation.refusal(
          at,
          "an array here is %s on one path and %s on another, and a kernel must know which"
              .formatted(of(to).phrase, of(from).phrase));
    }
  }

  /** A write counts for all that follows it in the order, and for all of its outermost loop. */
  private void findUnwritten(Order order) {
    Set<String> written = new HashSet<>();
    List<Instruction> loads = new ArrayList<>();
    for (Block block : order.blocks()) {
      for (Instruction at : Structure.instructions(block)) {
        if (order.loopOf(block) == null) {
          loads.stream().filter(load -> !overlaps(load, written)).forEach(unwritten::add);
          loads.clear();
        }
        GcnOp own = GcnOp.of(at);
        if (at.op() == Op.LOAD && accessedBy(at) == Space.GLOBAL) {
          loads.add(at);
        } else if (at.op() == Op.STORE && accessedBy(at) == Space.GLOBAL) {
          written.add(at.attribute(Access.class).alias());
        } else if (own != null && own.isAtomic() && accessedBy(at) == Space.GLOBAL) {
          written.add(Access.ANY);
        }
      }
    }
  }

  private static boolean overlaps(Instruction load, Set<String> written) {
    String alias = load.attribute(Access.class).alias();
    return alias.equals(Access.ANY)
        ? !written.isEmpty()
        : !alias.equals(Access.IMMUTABLE)
            && (written.contains(alias) || written.contains(Access.ANY));
  }

  private Space of(Value address) {
    return spaces.getOrDefault(address, Space.GLOBAL);
  }

  /** For a load, a store or an atomic. Either of its first two operands may be the array. */
  public Space accessedBy(Instruction access) {
    return spaces.getOrDefault(access.operand(0), of(access.operand(1)));
  }

  /**
   * Whether it is a load of global memory that the kernel cannot have written by then. Only such a
   * load may go through the scalar cache, which does not see stores.
   */
  public boolean readsUnwritten(Instruction at) {
    return unwritten.contains(at);
  }

  /**
   * What stands for the address of a shared or private array: its offset, under an upper half that
   * keeps it apart from null and from the other memory.
   */
  public long address(Instruction array) {
    Object key = array.op() == Op.FRAME_ADDRESS ? array.attribute() : array.operand(2);
    long upper = of(array) == Space.SHARED ? 1 : 2;
    return upper << Integer.SIZE | Objects.requireNonNull(offsets.get(key));
  }

  public int sharedBytes() {
    return sharedBytes;
  }

  public int privateBytes() {
    return privateBytes;
  }
}
