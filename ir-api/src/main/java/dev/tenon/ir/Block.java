package dev.tenon.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parameters, then instructions, the last of which is a terminator. It is part of its function
 * while the entry reaches it.
 *
 * <pre>for (Instruction i = block.first(); i != null; i = i.next())</pre>
 */
public final class Block {
  private final Function function;
  private final int id;
  private final List<Parameter> parameters = new ArrayList<>(0);
  private final List<Edge> predecessors = new ArrayList<>(2);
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
    return parameters.size();
  }

  /** The value that stands for each edge's argument with this index. */
  public Parameter parameter(int index) {
    return parameters.get(index);
  }

  /** Adds a last parameter. The caller gives each existing predecessor an argument for it. */
  public Parameter addParameter(Type type) {
    Parameter parameter = new Parameter(function.nextValueId(), type, this, parameters.size());
    parameters.add(parameter);
    return parameter;
  }

  /** Removes a parameter, and its argument from each predecessor. */
  public void removeParameter(int index) {
    parameters.remove(index).index = -1;
    for (int i = index; i < parameters.size(); i++) {
      parameters.get(i).index = i;
    }
    for (int i = 0; i < predecessors.size(); i++) {
      predecessors.get(i).removeArgument(index);
    }
  }

  /** Edges from blocks that became unreachable count until {@link Function#blocks} is called. */
  public int predecessorCount() {
    return predecessors.size();
  }

  /** One of the edges that lead here. */
  public Edge predecessor(int index) {
    return predecessors.get(index);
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
      throw new IllegalStateException(this + " has no terminator");
    }
    return last;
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
    predecessors.add(edge);
    function.flowChanged();
  }

  /** Searches from both ends, since passes take a big merge apart forwards or backwards. */
  void removePredecessor(Edge edge) {
    for (int low = 0, high = predecessors.size() - 1; low <= high; low++, high--) {
      if (predecessors.get(low) == edge || predecessors.get(high) == edge) {
        predecessors.remove(predecessors.get(low) == edge ? low : high);
        break;
      }
    }
    function.flowChanged();
  }

  void dropPredecessorsOutside(boolean[] reached) {
    for (int i = predecessors.size() - 1; i >= 0; i--) {
      if (!reached[predecessors.get(i).source().id]) {
        predecessors.remove(i);
      }
    }
  }

  @Override
  public String toString() {
    return "b" + id;
  }
}
