package dev.tenon.phase.parser.flow;

import java.lang.classfile.Opcode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cycles through one header. A loop is <em>natural</em> if it can be entered at its header
 * alone, and the same holds for all loops inside it. Any other is taken to change everything.
 */
public final class Loop {
  /** The nodes on the cycles, by their order. */
  private final BitSet body = new BitSet();

  /** The nodes before the header that lead into the body. */
  private final List<Node> entrances = new ArrayList<>(1);

  private final BitSet stored = new BitSet();
  private boolean natural = true;
  private boolean locks;

  /** Whether the code is entered at the header, which is a second way into any loop around. */
  private boolean entered;

  private @Nullable Loop parent;
  private int depth;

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
    @Nullable Loop[] claimedBy = new Loop[order.size()];
    for (int i = order.size() - 1; i >= 0; i--) {
      Loop loop = order.get(i).loop;
      if (loop != null) {
        loop.collect(code, order.get(i), predecessors, entries, claimedBy);
      }
    }
    // A header comes before its body, and so before the headers of the loops inside it.
    for (Node node : order) {
      Loop loop = claimedBy[node.order];
      if (loop != null) {
        loop.depth = loop.parent == null ? 1 : loop.parent.depth + 1;
        node.loopDepth = loop.depth;
      }
    }
  }

  /**
   * Walks back from the retreating edges, taking each inner loop as a whole. Getting around the
   * header shows a second way in.
   */
  private void collect(
      Code code,
      Node header,
      List<List<Node>> predecessors,
      List<Node> entries,
      @Nullable Loop[] claimedBy) {
    ArrayDeque<Node> work = new ArrayDeque<>();
    claimedBy[header.order] = this;
    include(code, header);
    for (Node source : predecessors.get(header.order)) {
      (source.order < header.order ? entrances : work).add(source);
    }
    while (!work.isEmpty()) {
      Node node = work.pop();
      Loop inner = claimedBy[node.order];
      if (node.order < header.order) {
        natural = false;
        entrances.add(node);
      } else if (inner == null) {
        claimedBy[node.order] = this;
        include(code, node);
        natural &= !entries.contains(node);
        work.addAll(predecessors.get(node.order));
      } else if (!body.get(node.order)) {
        while (inner.parent != null) {
          inner = inner.parent;
        }
        include(inner);
        work.addAll(inner.entrances);
      }
    }
    entered = entries.contains(header);
  }

  private void include(Code code, Node node) {
    body.set(node.order);
    for (int bci = node.start; bci < node.end; bci = code.next(bci)) {
      if (code.writesLocal(bci)) {
        stored.set(code.local(bci));
      }
      locks |= code.opcode(bci) == Opcode.MONITORENTER;
    }
  }

  private void include(Loop inner) {
    inner.parent = this;
    body.or(inner.body);
    stored.or(inner.stored);
    locks |= inner.locks;
    natural &= inner.natural && !inner.entered;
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
