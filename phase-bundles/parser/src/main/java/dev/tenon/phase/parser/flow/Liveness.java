package dev.tenon.phase.parser.flow;

import java.lang.classfile.Opcode;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the locals that are live into each node, and the instructions after which one is dead.
 *
 * <p>What is live in a handler is live throughout the range that it covers, because the interpreter
 * may throw anywhere after it has taken over. A long or double counts as its first slot.
 */
final class Liveness {
  private final Code code;
  private final boolean returnAddressesOnly;
  private final BitSet live = new BitSet();
  private final char[] accesses;

  private Liveness(Code code, boolean returnAddressesOnly) {
    this.code = code;
    this.returnAddressesOnly = returnAddressesOnly;
    this.accesses = new char[code.length()];
  }

  static void ofLocals(Code code, List<Node> nodes) {
    new Liveness(code, false).solve(nodes);
  }

  /** Counts no read but that of {@code ret}. */
  static void ofReturnAddresses(Code code, List<Node> nodes) {
    new Liveness(code, true).solve(nodes);
  }

  private void solve(List<Node> nodes) {
    boolean[] consulted = new boolean[nodes.size()];
    boolean stale = true;
    while (stale) {
      stale = false;
      Arrays.fill(consulted, false);
      for (int i = nodes.size() - 1; i >= 0; i--) {
        stale |= update(nodes.get(i), consulted) && consulted[i];
      }
    }
  }

  /** Recomputes a node from those that follow it, which it marks, and says whether it changed. */
  private boolean update(Node node, boolean[] consulted) {
    live.clear();
    for (Node successor : node.successors) {
      live.or(successor.liveIn);
      consulted[successor.index] = true;
    }
    Node dispatch = node.dispatch;
    if (dispatch != null) {
      live.or(dispatch.liveIn);
      consulted[dispatch.index] = true;
    }
    int count = 0;
    for (int bci = node.start; bci < node.end; bci = code.next(bci)) {
      if (code.namesLocal(bci)) {
        accesses[count++] = (char) bci;
      }
    }
    while (count > 0) {
      int bci = accesses[--count];
      int local = code.local(bci);
      node.lastUses[bci - node.start] = !live.get(local);
      boolean read = returnAddressesOnly ? code.opcode(bci) == Opcode.RET : code.readsLocal(bci);
      if (read) {
        live.set(local);
      } else if (code.writesLocal(bci) && (dispatch == null || !dispatch.isLive(local))) {
        live.clear(local);
      }
    }
    if (live.equals(node.liveIn)) {
      return false;
    }
    node.liveIn.or(live);
    return true;
  }
}
