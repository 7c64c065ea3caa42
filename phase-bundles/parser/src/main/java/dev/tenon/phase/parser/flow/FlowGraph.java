package dev.tenon.phase.parser.flow;

import dev.tenon.model.Bytecode;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Declined;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A method's nodes in reverse post-order from where it is entered, with liveness, locks and loops.
 * It takes a few linear passes to make, so each parse makes its own.
 */
public final class FlowGraph {
  private static final int ON_PATH = -2;

  private final Code code;
  private final Node start;
  private final List<Node> entries;
  private final List<Node> order;
  private boolean hasLoops;

  /**
   * Analyzes a method.
   *
   * @param entryBci where a running interpreter hands over, or {@link Compilation#METHOD_ENTRY}
   * @throws Declined if the method cannot be compiled, or not from there
   */
  public FlowGraph(JavaMethod method, Bytecode bytecode, int entryBci) {
    code = new Code(bytecode.bytes());
    List<Node> nodes =
        Blocks.of(code, bytecode.handlers(), method.is(JavaMethod.Trait.SYNCHRONIZED));
    if (code.hasSubroutines()) {
      nodes = Subroutines.expand(code, nodes);
    }
    if (code.hasMonitors() && !LockNesting.prove(code, nodes)) {
      throw unbalanced();
    }
    Liveness.ofLocals(code, nodes);
    start = nodes.getFirst();
    entries =
        entryBci == Compilation.METHOD_ENTRY
            ? List.of(start)
            : replacementEntries(bytecode, nodes, entryBci);
    order = reversePostOrder();
    if (hasLoops) {
      Loop.analyze(code, order, entries);
    }
  }

  /** Whether a graph can be made from the method's start. */
  public static boolean isPossible(JavaMethod method, Bytecode bytecode) {
    Code code = new Code(bytecode.bytes());
    if (!code.hasMonitors() && !code.hasSubroutines()) {
      return true;
    }
    try {
      return !new FlowGraph(method, bytecode, Compilation.METHOD_ENTRY).order.isEmpty();
    } catch (Declined declined) {
      return false;
    }
  }

  /** How many slots of the operand stack a call pops. */
  public static int argumentSlots(Bytecode.Call call) {
    List<Storage> parameters = call.method().parameters();
    int slots = call.appendix() == null ? 0 : -1;
    for (int i = 0; i < parameters.size(); i++) {
      slots += parameters.get(i).slots();
    }
    return slots;
  }

  public Code code() {
    return code;
  }

  /** The method's first node, even if the code is entered elsewhere. */
  Node start() {
    return start;
  }

  /** Where the code is entered: one node, or one for each copy of a subroutine. */
  public List<Node> entries() {
    return entries;
  }

  /** The nodes that the entries reach. */
  public List<Node> order() {
    return order;
  }

  public boolean hasSubroutines() {
    return code.hasSubroutines();
  }

  /** The index of an instruction that reads the value with which a local is live into a node. */
  public int readerOf(int local, Node from) {
    Set<Node> seen = new HashSet<>();
    ArrayDeque<Node> work = new ArrayDeque<>();
    work.add(from);
    while (true) {
      Node node = work.remove();
      if (!node.isLive(local) || !seen.add(node)) {
        continue;
      }
      int bci = node.start;
      while (bci < node.end && !(code.namesLocal(bci) && code.local(bci) == local)) {
        bci = code.next(bci);
      }
      if (bci == node.end) {
        Collections.addAll(work, node.successors);
      } else if (code.readsLocal(bci)) {
        return bci;
      }
      if (node.dispatch != null) {
        work.add(node.dispatch);
      }
    }
  }

  private List<Node> replacementEntries(Bytecode bytecode, List<Node> nodes, int bci) {
    List<Node> found = new ArrayList<>();
    for (Node node : nodes) {
      if (node.start == bci && !node.isDispatch() && node.lockDepth >= 0) {
        int height = StackHeight.at(node, code, bytecode, nodes);
        // The interpreter hands over its locals and locks, but not its operands.
        if (height > 0) {
          throw new Declined("operands at the loop header", false);
        }
        if (height == 0) {
          found.add(node);
        }
      }
    }
    if (found.isEmpty()) {
      throw new Declined("no resolved path to the loop header", true);
    }
    for (int i = 0; i < found.size(); i++) {
      if (found.get(i).lockDepth != found.getFirst().lockDepth) {
        throw unbalanced();
      }
      found.set(i, preheader(found.get(i), nodes));
    }
    return found;
  }

  /**
   * Puts an empty node on the edges that enter a loop from above. Entered there, the enclosing
   * loops close on that node, and the loop itself keeps a header and invariants of its own.
   */
  private static Node preheader(Node header, List<Node> nodes) {
    Node preheader = new Node(header.start, header.start);
    preheader.successors = new Node[] {header};
    preheader.liveIn.or(header.liveIn);
    preheader.lockDepth = header.lockDepth;
    preheader.subroutines = header.subroutines;
    for (Node node : nodes) {
      for (int i = 0; node.start < header.start && i < node.successors.length; i++) {
        if (node.successors[i] == header) {
          node.successors[i] = preheader;
        }
      }
    }
    return preheader;
  }

  private List<Node> reversePostOrder() {
    List<Node> finished = new ArrayList<>();
    List<Node> path = new ArrayList<>();
    int[] edgesLeft = new int[8];
    for (int i = 0; i < entries.size(); i++) {
      Node next = entries.get(i).order == -1 ? entries.get(i) : null;
      while (next != null || !path.isEmpty()) {
        if (next != null) {
          if (path.size() == edgesLeft.length) {
            edgesLeft = Arrays.copyOf(edgesLeft, 2 * path.size());
          }
          edgesLeft[path.size()] = next.edgeCount();
          next.order = ON_PATH;
          path.add(next);
        }
        Node node = path.getLast();
        int edge = --edgesLeft[path.size() - 1];
        next = edge < 0 ? null : follow(node, edge);
        if (edge < 0) {
          node.order = 0;
          finished.add(path.removeLast());
        }
      }
    }
    Collections.reverse(finished);
    for (int i = 0; i < finished.size(); i++) {
      finished.get(i).order = i;
    }
    return finished;
  }

  /** The edge's target if that is yet to be visited. A retreating edge makes it a header. */
  private @Nullable Node follow(Node node, int edge) {
    Node target = node.edge(edge);
    if (target.order != ON_PATH) {
      return target.order == -1 ? target : null;
    }
    if (target.isDispatch()) {
      // A header needs a bytecode to resume at. With a dispatch of its own, the handler is that.
      Node own = target.copy();
      own.liveIn.or(target.liveIn);
      node.dispatch = own;
      return own;
    }
    if (target.loop == null) {
      target.loop = new Loop();
      hasLoops = true;
    }
    return null;
  }

  private static Declined unbalanced() {
    return new Declined("unbalanced monitors", false);
  }
}
