package dev.tenon.phase.parser.flow;

import dev.tenon.ir.Kind;
import dev.tenon.plugin.Declined;
import java.lang.classfile.Opcode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Copies each node for each chain of {@code jsr} calls under which it runs, so that a {@code ret}
 * has a known successor.
 *
 * <p>A call is forgotten as soon as no {@code ret} can use its address. That covers subroutines
 * left by a jump, by an exception, or through the {@code ret} of an outer one.
 */
public final class Subroutines {
  /** Nested subroutines multiply; a method that needs more copies than this is declined. */
  private static final int MAX_NODES = 50_000;

  /**
   * A {@code jsr} that may yet be returned from.
   *
   * @param local where the subroutine keeps its return address; -1 unless it stores that at once
   * @param next the block after the {@code jsr}
   */
  public record Call(Node entry, int local, Node next) {}

  private record Key(Node original, List<Call> calls) {}

  private final Code code;
  private final Map<Key, Node> copies = new HashMap<>();
  private final List<Node> nodes = new ArrayList<>();

  private Subroutines(Code code) {
    this.code = code;
  }

  /** The copies that the first node reaches, its own first. */
  static List<Node> expand(Code code, List<Node> originals) {
    Liveness.ofReturnAddresses(code, originals);
    Subroutines expansion = new Subroutines(code);
    expansion.copy(originals.getFirst(), List.of());
    for (int i = 0; i < expansion.nodes.size(); i++) {
      expansion.link(expansion.nodes.get(i));
    }
    return expansion.nodes;
  }

  /** The calls under which a node runs, outermost first. */
  public static List<Call> around(Node node) {
    return node.subroutines;
  }

  private Node copy(Node original, List<Call> calls) {
    List<Call> open = new ArrayList<>();
    // An original ret leads nowhere, so what is live beyond it is asked of the inner calls.
    BitSet live = (BitSet) original.liveIn.clone();
    for (Call call : calls.reversed()) {
      if (call.local < 0 || call.entry == original || live.get(call.local)) {
        open.addFirst(call);
        live.or(call.next.liveIn);
      }
    }
    Key key = new Key(original, open);
    Node copy = copies.get(key);
    if (copy == null) {
      if (nodes.size() == MAX_NODES) {
        throw new Declined("subroutines nested too deeply", false);
      }
      copy = original.copy();
      copy.subroutines = open;
      copy.index = nodes.size();
      nodes.add(copy);
      copies.put(key, copy);
    }
    return copy;
  }

  /** Leads a copy's edges, which are still its original's, to copies. */
  private void link(Node node) {
    if (node.dispatch != null) {
      node.dispatch = copy(node.dispatch, node.subroutines);
    }
    Opcode.Kind ending = node.last < 0 ? Opcode.Kind.NOP : code.opcode(node.last).kind();
    if (ending == Opcode.Kind.DISCONTINUED_JSR) {
      node.successors = new Node[] {called(node)};
    } else if (ending == Opcode.Kind.DISCONTINUED_RET) {
      node.successors = returnedTo(node);
    } else {
      node.successors = node.successors.clone();
      for (int i = 0; i < node.successors.length; i++) {
        node.successors[i] = copy(node.successors[i], node.subroutines);
      }
    }
  }

  private Node called(Node node) {
    Node entry = node.successors[0];
    List<Call> calls = new ArrayList<>(node.subroutines);
    // Subroutines do not recurse, so an earlier call of this one has been left.
    calls.removeIf(call -> call.entry == entry);
    if (node.successors.length > 1) {
      int local = code.writesLocal(entry.start) ? code.local(entry.start) : -1;
      boolean stored = local >= 0 && code.localKind(entry.start) == Kind.REF;
      calls.add(new Call(entry, stored ? local : -1, node.successors[1]));
    }
    return copy(entry, calls);
  }

  /** The one block that a {@code ret} leads to; or several, if addresses took odd ways. */
  private Node[] returnedTo(Node node) {
    int local = code.local(node.last);
    List<Node> targets = new ArrayList<>();
    for (int i = node.subroutines.size() - 1; i >= 0; i--) {
      Call call = node.subroutines.get(i);
      if (call.local == local || call.local < 0) {
        targets.add(copy(call.next, node.subroutines.subList(0, i)));
      }
      if (call.local == local) {
        break;
      }
    }
    return targets.toArray(new Node[0]);
  }
}
