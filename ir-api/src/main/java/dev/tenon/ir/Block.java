package dev.tenon.ir;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Parameters, then instructions, the last of which is a terminator. It is part of its function
 * while the entry reaches it.
 *
 * <pre>for (Instruction i = block.first(); i != null; i = i.next())</pre>
 */
public final class Block {
  private static final Parameter[] NO_PARAMETERS = {};

  private final Function function;
  private final int id;
  private Parameter[] parameters = NO_PARAMETERS;
  private int parameterCount;
  private Edge[] predecessors = new Edge[2];
  private int predecessorCount;
  private @Nullable Instruction first;
  private @Nullable Instruction last;

  Block(Function function, int id) {
    this.function = function;
    this.id = id;
  }

  /** The function that made it. */
  public Function function() {
    return function;
  }

  /** Unique in the function, and below {@link Function#blockCount}. */
  public int id() {
    return id;
  }

  /** How many values each edge to it passes. */
  public int parameterCount() {
    return parameterCount;
  }

  /** The value that stands for each edge's argument with this index. */
  public Parameter parameter(int index) {
    return parameters[Objects.checkIndex(index, parameterCount)];
  }

  /** Adds a last parameter. The caller gives each existing predecessor an argument for it. */
  public Parameter addParameter(Type type) {
    if (parameterCount == parameters.length) {
      Parameter[] full = parameters;
      parameters = new Parameter[2 * parameterCount + 2];
      System.arraycopy(full, 0, parameters, 0, parameterCount);
    }
    Parameter parameter = new Parameter(function.nextValueId(type), type, this, parameterCount);
    parameters[parameterCount++] = parameter;
    return parameter;
  }

  /** Removes a parameter, and its argument from each predecessor. */
  public void removeParameter(int index) {
    parameter(index).index = -1;
    parameterCount--;
    for (int i = index; i < parameterCount; i++) {
      parameters[i] = parameters[i + 1];
      parameters[i].index = i;
    }
    for (int i = 0; i < predecessorCount; i++) {
      predecessors[i].removeArgument(index);
    }
  }

  /** Edges from blocks that became unreachable count until {@link Function#blocks} is called. */
  public int predecessorCount() {
    return predecessorCount;
  }

  /** One of the edges that lead here. */
  public Edge predecessor(int index) {
    return predecessors[Objects.checkIndex(index, predecessorCount)];
  }

  /** How many edges leave it; none before it has a terminator. */
  public int successorCount() {
    return last == null ? 0 : last.edgeCount();
  }

  /** One of its terminator's edges. */
  public Edge successor(int index) {
    return terminator().edge(index);
  }

  /** Its first instruction, from which {@link Instruction#next} leads on; null if it is empty. */
  public @Nullable Instruction first() {
    return first;
  }

  /** Its last instruction, which is the terminator once it has one; null if it is empty. */
  public @Nullable Instruction last() {
    return last;
  }

  /** Whether it ends with a terminator, as every finished block does. */
  public boolean isTerminated() {
    return last != null && last.op().isTerminator();
  }

  /** The instruction that ends it. It is a fault to ask before there is one. */
  public Instruction terminator() {
    if (last == null || !last.op().isTerminator()) {
      throw unterminated();
    }
    return last;
  }

  private IllegalStateException unterminated() {
    return new IllegalStateException(this + " has no terminator");
  }

  /** Moves an instruction and all after it to a new block, leaving this one unterminated. */
  public Block splitBefore(Instruction instruction) {
    Block rest = function.newBlock();
    rest.takeFrom(instruction);
    return rest;
  }

  /** Moves all of another block's instructions to the end of this unterminated one. */
  public void absorb(Block other) {
    if (other.first != null) {
      takeFrom(other.first);
    }
  }

  private void takeFrom(Instruction start) {
    Block from = start.block();
    Instruction end = from.last;
    from.last = start.previous;
    if (start.previous == null) {
      from.first = null;
    } else {
      start.previous.next = null;
    }
    start.previous = last;
    if (last == null) {
      first = start;
    } else {
      last.next = start;
    }
    last = end;
    for (Instruction moved = start; moved != null; moved = moved.next) {
      moved.block = this;
    }
    function.flowChanged();
  }

  /** Places an instruction before another, or at the end. */
  void link(Instruction instruction, @Nullable Instruction before) {
    Instruction after = before == null ? last : before.previous;
    instruction.block = this;
    instruction.previous = after;
    instruction.next = before;
    if (after == null) {
      first = instruction;
    } else {
      after.next = instruction;
    }
    if (before == null) {
      last = instruction;
    } else {
      before.previous = instruction;
    }
  }

  void unlink(Instruction instruction) {
    if (instruction.previous == null) {
      first = instruction.next;
    } else {
      instruction.previous.next = instruction.next;
    }
    if (instruction.next == null) {
      last = instruction.previous;
    } else {
      instruction.next.previous = instruction.previous;
    }
    instruction.block = null;
  }

  /** Gives the terminator its edges. */
  void connect(Edge... edges) {
    Instruction terminator = terminator();
    terminator.edges = edges;
    for (Edge edge : edges) {
      edge.terminator = terminator;
      edge.target().addPredecessor(edge);
    }
  }

  void addPredecessor(Edge edge) {
    if (predecessorCount == predecessors.length) {
      Edge[] full = predecessors;
      predecessors = new Edge[2 * predecessorCount];
      System.arraycopy(full, 0, predecessors, 0, predecessorCount);
    }
    predecessors[predecessorCount++] = edge;
    function.flowChanged();
  }

  /** Searches from both ends, since passes take a big merge apart forwards or backwards. */
  void removePredecessor(Edge edge) {
    for (int low = 0, high = predecessorCount - 1; low <= high; low++, high--) {
      if (predecessors[low] == edge || predecessors[high] == edge) {
        int index = predecessors[low] == edge ? low : high;
        System.arraycopy(predecessors, index + 1, predecessors, index, --predecessorCount - index);
        break;
      }
    }
    function.flowChanged();
  }

  void dropPredecessorsOutside(boolean[] reached) {
    int kept = 0;
    for (int i = 0; i < predecessorCount; i++) {
      if (reached[predecessors[i].source().id]) {
        predecessors[kept++] = predecessors[i];
      }
    }
    predecessorCount = kept;
  }

  @Override
  public String toString() {
    return "b" + id;
  }
}
