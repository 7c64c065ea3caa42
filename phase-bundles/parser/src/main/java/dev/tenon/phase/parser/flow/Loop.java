package dev.tenon.phase.parser.flow;

import java.lang.classfile.Opcode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The cycles through one header. A loop is <em>natural</em> if it can be entered at its header
 * alone, and the same holds for all loops inside it. Any other is taken to change everything.
 */
public final class Loop {
  /** The nodes on the cycles, by their order. */
  private final BitSet body = new BitSet();

  private final BitSet stored = new BitSet();
  private boolean natural = true;
  private boolean locks;

  /** How often the header runs for each entry; see {@link Odds#estimateTrips}. */
  double trips = 1;

  /** Finds the bodies of the loops that the nodes head, and each node's depth. */
  static void analyze(Code code, List<Node> order, List<Node> entries) {
    List<List<Node>> predecessors = new ArrayList<>(order.size());
    for (int i = 0; i < order.size(); i++) {
      predecessors.add(new ArrayList<>(2));
    }
    for (Node node : order) {
      for (int i = 0; i < node.edgeCount(); i++) {
        predecessors.get(node.edge(i).order).add(node);
      }
    }
    for (int i = order.size() - 1; i >= 0; i--) {
      Node header = order.get(i);
      Loop loop = header.loop;
      if (loop != null) {
        loop.collect(header, predecessors, entries);
        for (int member = i; member >= 0; member = loop.body.nextSetBit(member + 1)) {
          loop.include(code, order.get(member));
        }
      }
    }
  }

  /** Walks back from the retreating edges. Getting around the header shows a second way in. */
  private void collect(Node header, List<List<Node>> predecessors, List<Node> entries) {
    ArrayDeque<Node> work = new ArrayDeque<>();
    body.set(header.order);
    for (Node source : predecessors.get(header.order)) {
      if (source.order > header.order) {
        work.push(source);
      }
    }
    while (!work.isEmpty()) {
      Node node = work.pop();
      if (node.order < header.order) {
        natural = false;
      } else if (!body.get(node.order)) {
        body.set(node.order);
        natural &= !entries.contains(node);
        work.addAll(predecessors.get(node.order));
      }
    }
  }

  private void include(Code code, Node node) {
    node.loopDepth++;
    natural &= node.loop == null || node.loop.natural;
    for (int bci = node.start; bci < node.end; bci = code.next(bci)) {
      if (code.writesLocal(bci)) {
        stored.set(code.local(bci));
      }
      locks |= code.opcode(bci) == Opcode.MONITORENTER;
    }
  }

  public boolean isNatural() {
    return natural;
  }

  /** Whether a retreating edge may bring another value for the local. */
  public boolean changes(int local) {
    return !natural || stored.get(local);
  }

  /** Whether a retreating edge may bring other locked objects. */
  public boolean changesLocks() {
    return !natural || locks;
  }

  public double trips() {
    return trips;
  }

  /** The order of the first node of the body at or after this order, or -1. */
  int nextMember(int order) {
    return body.nextSetBit(order);
  }
}
