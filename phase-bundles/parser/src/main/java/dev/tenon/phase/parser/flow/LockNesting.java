package dev.tenon.phase.parser.flow;

import dev.tenon.ir.Kind;
import java.lang.classfile.Opcode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Proves that locks nest: each {@code monitorexit} releases the object locked last, paths meet with
 * equally many locks, and none leaves the method with one.
 *
 * <p>An object is known by the set of locals that hold it. The operand stack is followed only
 * through the moves that compilers put between a local and a monitor instruction.
 */
final class LockNesting {
  private final Code code;

  /** For each node reached, the locals certain to hold each lock's object, oldest lock first. */
  private final BitSet[] @Nullable [] entering;

  private final ArrayDeque<Node> work = new ArrayDeque<>();
  private final List<BitSet> locks = new ArrayList<>();
  private final List<BitSet> stack = new ArrayList<>();

  /** Every object met in the current block. */
  private final List<BitSet> objects = new ArrayList<>();

  private LockNesting(Code code, int nodeCount) {
    this.code = code;
    this.entering = new BitSet[nodeCount][];
  }

  /** Whether locks nest. If so, each node has its depth, which is -1 where none is reached. */
  static boolean prove(Code code, List<Node> nodes) {
    LockNesting nesting = new LockNesting(code, nodes.size());
    for (Node node : nodes) {
      node.lockDepth = -1;
    }
    boolean balanced = nesting.reach(nodes.getFirst());
    while (balanced && !nesting.work.isEmpty()) {
      balanced = nesting.walk(nesting.work.remove());
    }
    return balanced;
  }

  private boolean walk(Node node) {
    locks.clear();
    stack.clear();
    objects.clear();
    for (BitSet holders : Objects.requireNonNull(entering[node.index])) {
      locks.add((BitSet) holders.clone());
    }
    objects.addAll(locks);
    if (node.isDispatch() && !node.catchesAll() && !locks.isEmpty()) {
      return false;
    }
    for (int bci = node.start; bci < node.end; bci = code.next(bci)) {
      if (code.canThrow(bci) && !(node.dispatch == null ? locks.isEmpty() : reach(node.dispatch))) {
        return false;
      }
      if (!step(bci)) {
        return false;
      }
    }
    for (Node successor : node.successors) {
      if (!reach(successor)) {
        return false;
      }
    }
    return true;
  }

  private boolean step(int bci) {
    Opcode opcode = code.opcode(bci);
    if (opcode == Opcode.MONITORENTER) {
      locks.add(pop());
    } else if (opcode == Opcode.MONITOREXIT) {
      BitSet object = pop();
      return !locks.isEmpty() && isSame(locks.removeLast(), object);
    } else if (opcode == Opcode.DUP) {
      BitSet object = pop();
      stack.add(object);
      stack.add(object);
    } else if (opcode.kind() == Opcode.Kind.LOAD && code.localKind(bci) == Kind.REF) {
      stack.add(heldBy(code.local(bci)));
    } else if (opcode.kind() == Opcode.Kind.STORE) {
      store(code.local(bci), code.localKind(bci));
    } else if (opcode.kind() == Opcode.Kind.RETURN) {
      return locks.isEmpty();
    } else if (opcode != Opcode.NOP && opcode != Opcode.CHECKCAST && opcode != Opcode.IINC) {
      stack.clear();
    }
    return true;
  }

  private void store(int local, Kind kind) {
    BitSet stored = pop();
    BitSet same = new BitSet();
    int count = 0;
    for (BitSet object : objects) {
      same.set(count++, kind == Kind.REF && isSame(object, stored));
    }
    for (int i = 0; i < count; i++) {
      objects.get(i).set(local, same.get(i));
    }
  }

  private static boolean isSame(BitSet one, BitSet other) {
    return one == other || one.intersects(other);
  }

  private BitSet heldBy(int local) {
    for (BitSet object : objects) {
      if (object.get(local)) {
        return object;
      }
    }
    BitSet object = unknown();
    object.set(local);
    return object;
  }

  private BitSet pop() {
    return stack.isEmpty() ? unknown() : stack.removeLast();
  }

  private BitSet unknown() {
    objects.add(new BitSet());
    return objects.getLast();
  }

  /** Takes the current locks to a node, and says whether their number fits. */
  private boolean reach(Node node) {
    BitSet[] known = entering[node.index];
    boolean changed = known == null;
    if (known == null) {
      known = new BitSet[locks.size()];
      for (int i = 0; i < known.length; i++) {
        known[i] = (BitSet) locks.get(i).clone();
      }
      entering[node.index] = known;
      node.lockDepth = known.length;
    } else if (known.length != locks.size()) {
      return false;
    }
    for (int i = 0; i < known.length; i++) {
      int before = known[i].cardinality();
      known[i].and(locks.get(i));
      changed |= known[i].cardinality() != before;
    }
    if (changed) {
      work.add(node);
    }
    return true;
  }
}
