package dev.tenon.phase.parser.flow;

import dev.tenon.model.Bytecode.Handler;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A basic block of bytecode, all under the same handlers; or a <em>dispatch</em>, which has no code
 * and takes an exception to one of its handlers. Exceptions leave a block from its middle.
 */
public final class Node {
  private static final Node[] NONE = {};

  final int start;
  final int end;

  /** The index of the last instruction, or -1 if there is none. */
  int last = -1;

  /** Whether some instruction can throw. */
  boolean canThrow;

  Node[] successors = NONE;
  @Nullable Node dispatch;
  @Nullable List<Handler> handlers;
  List<Subroutines.Call> subroutines = List.of();

  /** The place in the list of all nodes. */
  int index;

  final BitSet liveIn = new BitSet();
  final boolean[] lastUses;
  int lockDepth;
  int order = -1;
  int loopDepth;
  @Nullable Loop loop;

  Node(int start, int end) {
    this.start = start;
    this.end = end;
    this.lastUses = new boolean[end - start];
  }

  /** One with the same code and edges. */
  Node copy() {
    Node copy = new Node(start, end);
    copy.last = last;
    copy.canThrow = canThrow;
    copy.successors = successors;
    copy.dispatch = dispatch;
    copy.handlers = handlers;
    return copy;
  }

  /** The first index; for a dispatch, that of an instruction that throws to it. */
  public int start() {
    return start;
  }

  /** The first index past its code. */
  public int end() {
    return end;
  }

  /** The index of its last instruction. */
  public int last() {
    return last;
  }

  public int successorCount() {
    return successors.length;
  }

  /**
   * A branch has its target, then the next block. A switch has one for each case, then the default.
   * A dispatch has one for each handler.
   */
  public Node successor(int number) {
    return successors[number];
  }

  /** Where its exceptions go; null if they leave the method with nothing to do on the way. */
  public @Nullable Node dispatch() {
    return dispatch;
  }

  public boolean isDispatch() {
    return handlers != null;
  }

  /** The handlers that a dispatch tries, in order. Only the last can catch all. */
  public List<Handler> handlers() {
    return Objects.requireNonNull(handlers);
  }

  /** Whether a dispatch lets no exception out of the method. */
  boolean catchesAll() {
    return !handlers().isEmpty() && handlers().getLast().catchesAll();
  }

  /** Whether the local may be read, here or in a handler, before it is written. */
  public boolean isLive(int local) {
    return liveIn.get(local);
  }

  /** Whether the local that this instruction reads or writes is dead afterwards. */
  public boolean isLastUse(int bci) {
    return lastUses[bci - start];
  }

  /** How many locks {@code monitorenter} holds at its start. */
  public int lockDepth() {
    return lockDepth;
  }

  /** The place in reverse post-order. */
  public int order() {
    return order;
  }

  /** The loop that it heads, if a retreating edge enters it. */
  public @Nullable Loop loop() {
    return loop;
  }

  /** The number of ways out, the exceptional one included if it can be taken. */
  int edgeCount() {
    return successors.length + (canThrow && dispatch != null ? 1 : 0);
  }

  Node edge(int number) {
    return number < successors.length ? successors[number] : Objects.requireNonNull(dispatch);
  }
}
