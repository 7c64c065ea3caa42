package dev.tenon.phase.parser.flow;

import dev.tenon.model.Bytecode.Handler;
import dev.tenon.model.JavaClass;
import java.lang.classfile.Opcode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Cuts code into nodes. Blocks under the same handlers share a dispatch. Subroutines are left as
 * they are: a {@code jsr} leads to its target and to the next block, and a {@code ret} nowhere.
 */
final class Blocks {
  private final Code code;
  private final List<Handler> handlers;
  private final @Nullable Node[] startingAt;
  private final List<Node> nodes = new ArrayList<>();

  private Blocks(Code code, List<Handler> handlers) {
    this.code = code;
    this.handlers = handlers;
    this.startingAt = new Node[code.length()];
  }

  /**
   * The blocks in the order of their code, then the dispatches.
   *
   * @param alwaysDispatch whether even exceptions that have no handler need a dispatch
   */
  static List<Node> of(Code code, List<Handler> handlers, boolean alwaysDispatch) {
    Blocks blocks = new Blocks(code, handlers);
    blocks.cut(blocks.leaders());
    for (int i = 0; i < blocks.nodes.size(); i++) {
      blocks.link(blocks.nodes.get(i));
    }
    if (alwaysDispatch || !handlers.isEmpty()) {
      blocks.addDispatches(alwaysDispatch);
    }
    return blocks.nodes;
  }

  private boolean[] leaders() {
    boolean[] leaders = new boolean[code.length() + 1];
    leaders[code.length()] = true;
    for (int i = 0; i < handlers.size(); i++) {
      Handler handler = handlers.get(i);
      leaders[handler.start()] = true;
      leaders[handler.end()] = true;
      leaders[handler.target()] = true;
    }
    for (int bci = 0; bci < code.length(); bci = code.next(bci)) {
      if (!code.endsBlock(bci)) {
        continue;
      }
      switch (code.opcode(bci).kind()) {
        case BRANCH, DISCONTINUED_JSR -> leaders[code.target(bci)] = true;
        case TABLE_SWITCH, LOOKUP_SWITCH -> {
          for (int i = code.caseCount(bci); i >= 0; i--) {
            leaders[code.caseTarget(bci, i)] = true;
          }
        }
        default -> {}
      }
      leaders[code.next(bci)] = true;
    }
    return leaders;
  }

  private void cut(boolean[] leaders) {
    int bci = 0;
    while (bci < code.length()) {
      int start = bci;
      int last;
      boolean canThrow = false;
      do {
        last = bci;
        canThrow = canThrow || code.canThrow(bci);
        bci = code.next(bci);
      } while (!leaders[bci]);
      Node block = new Node(start, bci);
      block.last = last;
      block.canThrow = canThrow;
      startingAt[start] = block;
      add(block);
    }
  }

  private void link(Node block) {
    int last = block.last;
    Opcode opcode = code.opcode(last);
    // Only code that is never reached, or a subroutine that never returns, may run off the end.
    boolean atEnd = block.end == code.length();
    switch (opcode.kind()) {
      case BRANCH, DISCONTINUED_JSR -> {
        Node target = at(code.target(last));
        boolean only = atEnd || opcode == Opcode.GOTO || opcode == Opcode.GOTO_W;
        block.successors = only ? new Node[] {target} : new Node[] {target, at(block.end)};
      }
      case TABLE_SWITCH, LOOKUP_SWITCH -> {
        block.successors = new Node[code.caseCount(last) + 1];
        for (int i = 0; i < block.successors.length; i++) {
          block.successors[i] = at(code.caseTarget(last, i));
        }
      }
      case RETURN, THROW_EXCEPTION, DISCONTINUED_RET -> {}
      default -> {
        if (!atEnd) {
          block.successors = new Node[] {at(block.end)};
        }
      }
    }
  }

  private void addDispatches(boolean always) {
    Map<BitSet, Node> shared = new HashMap<>();
    int count = nodes.size();
    BitSet[] coverings = coverings();
    // Blocks that can throw go first, so that a dispatch stands at an instruction that can.
    for (int i = 0; i < 2 * count; i++) {
      Node block = nodes.get(i % count);
      if (block.canThrow == (i < count)) {
        BitSet covering = coverings[block.index];
        if (always || !covering.isEmpty()) {
          block.dispatch = shared.get(covering);
          if (block.dispatch == null) {
            block.dispatch = newDispatch(block, covering);
            shared.put(covering, block.dispatch);
          }
        }
      }
    }
  }

  /** For each block, the handlers that cover it, up to the first that catches all. */
  private BitSet[] coverings() {
    BitSet[] coverings = new BitSet[nodes.size()];
    for (int i = 0; i < coverings.length; i++) {
      coverings[i] = new BitSet();
    }
    boolean[] caught = new boolean[nodes.size()];
    for (int i = 0; i < handlers.size(); i++) {
      Handler handler = handlers.get(i);
      boolean catchesAll = catchesAll(handler);
      for (int bci = handler.start(); bci < handler.end(); bci = at(bci).end) {
        int block = at(bci).index;
        coverings[block].set(i, !caught[block]);
        caught[block] |= catchesAll;
      }
    }
    return coverings;
  }

  private Node newDispatch(Node block, BitSet covering) {
    int bci = block.start;
    while (block.canThrow && !code.canThrow(bci)) {
      bci = code.next(bci);
    }
    List<Handler> tried = new ArrayList<>();
    Node dispatch = new Node(bci, bci);
    for (int i = covering.nextSetBit(0); i >= 0; i = covering.nextSetBit(i + 1)) {
      Handler entry = handlers.get(i);
      if (catchesAll(entry)) {
        tried.add(new Handler(entry.start(), entry.end(), entry.target(), true, null));
      } else if (!isHidden(entry, tried)) {
        tried.add(entry);
      }
    }
    dispatch.successors = new Node[tried.size()];
    for (int i = 0; i < tried.size(); i++) {
      dispatch.successors[i] = at(tried.get(i).target());
    }
    dispatch.handlers = tried;
    add(dispatch);
    return dispatch;
  }

  /** Whether an earlier handler takes all that this one would, as in nested try statements. */
  private static boolean isHidden(Handler handler, List<Handler> earlier) {
    JavaClass type = handler.type();
    for (int i = 0; type != null && i < earlier.size(); i++) {
      if (type.equals(earlier.get(i).type())) {
        return true;
      }
    }
    return false;
  }

  private static boolean catchesAll(Handler handler) {
    JavaClass type = handler.type();
    return handler.catchesAll() || (type != null && type.name().equals("java.lang.Throwable"));
  }

  private void add(Node node) {
    node.index = nodes.size();
    nodes.add(node);
  }

  private Node at(int bci) {
    return Objects.requireNonNull(startingAt[bci]);
  }
}
