package dev.tenon.ir;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A way from a terminator into a block, with a value for each of the block's parameters. */
public final class Edge {
  private Block target;
  private Value[] arguments;
  private double probability;
  @Nullable Instruction terminator;

  /** An edge that becomes part of the graph when a terminator is built with it. */
  public Edge(Block target, double probability, Value... arguments) {
    this.target = target;
    this.probability = probability;
    this.arguments = arguments;
  }

  /** The block that it leaves. It is a fault to ask before a terminator has the edge. */
  public Block source() {
    return Objects.requireNonNull(terminator, "the edge has no terminator").block();
  }

  /** The block that it leads to. */
  public Block target() {
    return target;
  }

  /** How likely control leaves the source this way. A terminator's add up to about one. */
  public double probability() {
    return probability;
  }

  /** Changes its {@link #probability}, and leaves those of the other edges alone. */
  public void setProbability(double changed) {
    probability = changed;
  }

  /** As many as its target has parameters. */
  public int argumentCount() {
    return arguments.length;
  }

  /** What it passes for its target's parameter with this index. */
  public Value argument(int index) {
    return arguments[index].current();
  }

  /** A copy of the arguments. */
  public Value[] arguments() {
    Value[] copy = new Value[arguments.length];
    for (int i = 0; i < copy.length; i++) {
      copy[i] = argument(i);
    }
    return copy;
  }

  /** Passes another value for one parameter. */
  public void setArgument(int index, Value value) {
    arguments[index] = value;
  }

  /** Supplies the value for a parameter that was just added to the target. */
  public void addArgument(Value value) {
    arguments = Value.resized(arguments, arguments.length + 1);
    arguments[arguments.length - 1] = value;
  }

  void removeArgument(int index) {
    Value[] rest = Value.resized(arguments, arguments.length - 1);
    System.arraycopy(arguments, index + 1, rest, index, rest.length - index);
    arguments = rest;
  }

  /** Leads the edge to another block. */
  public void retarget(Block block, Value... values) {
    target.removePredecessor(this);
    target = block;
    arguments = values;
    block.addPredecessor(this);
  }

  /** Puts a new block on this edge, which only jumps on, and returns it. */
  public Block split() {
    Block middle = target.function().newBlock();
    Edge onward = new Edge(target, 1, arguments);
    middle.link(target.function().create(Op.JUMP, Type.VOID, null, null), null);
    middle.connect(onward);
    retarget(middle);
    return middle;
  }
}
