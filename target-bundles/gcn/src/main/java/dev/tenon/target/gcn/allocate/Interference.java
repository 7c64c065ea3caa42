package dev.tenon.target.gcn.allocate;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Temp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which values of a bank are live together, and at which distances they would then harm each other.
 *
 * <p>Values that are live together may still share the bytes in which one is a copy of the other.
 * So a pair and its halves take two registers, and not four.
 */
final class Interference {
  /** No value has more bytes. */
  private static final int WIDEST = 64;

  private static final class Node {
    private final BitSet neighbours = new BitSet();

    /** For each byte, a number for the byte of which it is a copy, however indirectly. */
    private final int[] origins;

    private @Nullable Instruction definition;
    private Footprint written = new Footprint(0, 0, 0);

    /** What is live when it is written, if that destroys more than its own bytes. */
    private BitSet endangered = new BitSet(0);

    Node(Temp temp) {
      origins = new int[temp.regClass().bytes()];
      Arrays.setAll(origins, index -> temp.id() * WIDEST + index);
    }
  }

  private final Node[] nodes;
  private final List<Temp> temps = new ArrayList<>();

  /** Tells every value from every other, until {@link #shareCopies}. */
  Interference(Kernel kernel, Liveness liveness, Bank bank) {
    nodes = new Node[kernel.tempCount()];
    Arrays.setAll(nodes, id -> new Node(kernel.temp(id)));
    BitSet inBank = new BitSet();
    for (Instruction at : Code.all(kernel)) {
      for (Operand result : at.results()) {
        if (bank.holds(result)) {
          temps.add(result.temp());
          inBank.set(result.temp().id());
          node(result.temp()).definition = at;
          node(result.temp()).written = Footprint.ofResult(at, result, kernel.chip());
        }
      }
    }
    for (Block block : kernel.blocks()) {
      liveness.walk(
          block,
          (at, held) ->
              at.results().stream()
                  .filter(bank::holds)
                  .forEach(result -> connect(result.temp(), held, inBank)));
    }
  }

  private Node node(Temp temp) {
    return nodes[temp.id()];
  }

  private void connect(Temp result, BitSet held, BitSet inBank) {
    BitSet others = (BitSet) held.clone();
    others.and(inBank);
    others.clear(result.id());
    Node node = node(result);
    node.neighbours.or(others);
    for (int id = others.nextSetBit(0); id >= 0; id = others.nextSetBit(id + 1)) {
      nodes[id].neighbours.set(result.id());
    }
    if (node.written.below() + node.written.above() > 0) {
      node.endangered = others;
    }
  }

  /** Lets a copy lie on its source. */
  Interference shareCopies(Kernel kernel) {
    for (Affinity copy : Affinity.ofCopies(kernel)) {
      int[] to = node(copy.to()).origins;
      int[] from = node(copy.from()).origins;
      for (int i = Math.max(0, copy.shift()); i < to.length; i++) {
        if (i - copy.shift() < from.length) {
          to[i] = from[i - copy.shift()];
        }
      }
    }
    return this;
  }

  /** The bank's temporaries, in the order of their definitions. */
  List<Temp> temps() {
    return temps;
  }

  /** The ids of those that are live together with one. The caller must not change it. */
  BitSet neighbours(Temp temp) {
    return node(temp).neighbours;
  }

  /**
   * Whether two neighbours cannot be so placed that the second starts a distance after the first.
   */
  boolean clash(int first, int second, int distance) {
    Node a = nodes[first];
    Node b = nodes[second];
    int end = Math.min(a.origins.length, distance + b.origins.length);
    for (int i = Math.max(0, distance); i < end; i++) {
      if (a.definition == b.definition || a.origins[i] != b.origins[i - distance]) {
        return true;
      }
    }
    return destroys(first, second, distance) || destroys(second, first, -distance);
  }

  private boolean destroys(int written, int other, int distance) {
    Node node = nodes[written];
    return node.endangered.get(other)
        && distance < node.origins.length + node.written.above()
        && distance + nodes[other].origins.length > -node.written.below();
  }
}
