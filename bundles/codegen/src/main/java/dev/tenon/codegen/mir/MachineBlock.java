package dev.tenon.codegen.mir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A basic block. How it ends depends on the number of its successors:
 *
 * <ul>
 *   <li>None: the last instruction leaves the function.
 *   <li>One: the block has <em>no jump instruction</em>. The emitter adds a jump unless the
 *       successor comes next.
 *   <li>More: the last instruction is the <em>terminator</em>, and chooses among them by index. It
 *       may name a block several times. What it defines exists only on the edge to successor 0.
 * </ul>
 *
 * <p>The allocator puts new blocks on edges, so an instruction's payload must not hold blocks. The
 * emitter asks {@link #target} where each edge leads.
 */
public final class MachineBlock {
  private static final int[] NO_VALUES = {};

  private final int id;
  private final double frequency;
  private List<MachineInstruction> instructions = new ArrayList<>();
  private final ArrayList<Edge> edges = new ArrayList<>(2);
  private int[] parameters = NO_VALUES;
  private int[] parameterPlaces = NO_VALUES;
  private boolean exceptional;
  private boolean aligned;
  private boolean skipped;

  private record Edge(MachineBlock successor, double probability, int[] arguments) {}

  MachineBlock(int id, double frequency) {
    if (!(frequency >= 0)) {
      throw new IllegalArgumentException("b" + id + " has frequency " + frequency);
    }
    this.id = id;
    this.frequency = frequency;
  }

  /** Returns the block's dense number. */
  public int id() {
    return id;
  }

  /** Returns how often the block runs for each run of the entry block. */
  public double frequency() {
    return frequency;
  }

  /** Appends an instruction and returns it. */
  public MachineInstruction add(MachineInstruction instruction) {
    instructions.add(instruction);
    return instruction;
  }

  /** Returns the instructions. A pass may edit the list. */
  public List<MachineInstruction> instructions() {
    return instructions;
  }

  /** Replaces the instructions, and keeps the given list. */
  public void setInstructions(List<MachineInstruction> instructions) {
    this.instructions = instructions;
  }

  /** Appends parameters, which define the values. */
  public void addParameters(int... values) {
    int count = parameters.length;
    parameters = Arrays.copyOf(parameters, count + values.length);
    System.arraycopy(values, 0, parameters, count, values.length);
    parameterPlaces = Arrays.copyOf(parameterPlaces, parameters.length);
    Arrays.fill(parameterPlaces, count, parameters.length, Place.NONE);
  }

  /** Returns the parameters. Do not change the array. */
  public int[] parameters() {
    return parameters;
  }

  /** Returns where a parameter arrives, or {@link Place#NONE} if nothing uses it. */
  public int parameterPlace(int index) {
    return parameterPlaces[index];
  }

  /** For allocators: sets where a parameter arrives. */
  public void setParameterPlace(int index, int place) {
    parameterPlaces[index] = place;
  }

  /** Appends an edge, with one argument, which may be a constant, for each parameter. */
  public void addSuccessor(MachineBlock successor, double probability, int... arguments) {
    edges.add(new Edge(successor, probability, arguments));
  }

  /**
   * Appends the edge taken when the terminator, a call, throws. It follows the normal edge. The
   * handler has no other predecessor and no parameters, and no register is live on entry: its first
   * instruction may define the exception with {@link MachineInstruction#defFixed}.
   */
  public void addExceptionalSuccessor(MachineBlock handler, double probability) {
    if (edges.size() != 1) {
      throw new IllegalStateException(this + " needs one normal successor before its handler");
    }
    handler.exceptional = true;
    addSuccessor(handler, probability);
  }

  /** Makes an edge lead to another block, with the same probability. */
  public void redirect(int index, MachineBlock successor, int... arguments) {
    edges.set(index, new Edge(successor, probability(index), arguments));
  }

  /** Returns the number of edges out of this block. */
  public int successorCount() {
    return edges.size();
  }

  /** Returns the block at the end of an edge. Emitters want {@link #target}. */
  public MachineBlock successor(int index) {
    return edges.get(index).successor();
  }

  /** Returns the chance that the block is left by an edge. */
  public double probability(int index) {
    return edges.get(index).probability();
  }

  /** Returns the arguments of an edge. Do not change the array. */
  public int[] arguments(int index) {
    return edges.get(index).arguments();
  }

  /** Returns the emitted block that an edge leads to, passing over skipped blocks. */
  public MachineBlock target(int index) {
    MachineBlock target = successor(index);
    while (target.skipped) {
      target = target.successor(0);
    }
    return target;
  }

  /** Returns whether the block is entered by an exceptional edge. */
  public boolean isExceptional() {
    return exceptional;
  }

  /** Returns whether the terminator is a call with an exceptional successor, which is number 1. */
  public boolean hasHandler() {
    return edges.size() == 2 && successor(1).exceptional;
  }

  /** Returns whether the block is the top of a hot loop, and should start on a fetch boundary. */
  public boolean isAligned() {
    return aligned;
  }

  /** For layout passes: asks for the block to be aligned. */
  public void align() {
    aligned = true;
  }

  /** Returns whether the block is empty and left out of the layout. */
  public boolean isSkipped() {
    return skipped;
  }

  /** For layout passes: leaves out an empty block that has one successor. */
  public void skip() {
    skipped = true;
  }

  @Override
  public String toString() {
    return "b" + id;
  }
}
