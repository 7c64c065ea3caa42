package dev.tenon.analysis.internal;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One copy of a {@link Fragment}, built once, where the builder stands: either of the loop's {@link
 * #inside}, which is one iteration, or of its {@link #whole}. It leaves where the original does.
 *
 * <p>It is folded as it is built, and what a decided branch cannot reach is not copied. It keeps
 * the original's types, so it may only run iterations that the original would have run.
 */
public final class Copy {
  private final Fragment fragment;
  private final Copying copying;
  private final Builder builder;
  private final @Nullable Value[] values;
  private final @Nullable Block[] blocks;

  /** Pairs of a value from before the loop and what stands for it. */
  private final List<Value> standIns = new ArrayList<>(0);

  private final StateMapping states = new StateMapping(this::of);
  private final ArrayDeque<Block> pending = new ArrayDeque<>();
  private boolean polls = true;
  private @Nullable Block latch;

  Copy(Fragment fragment) {
    this.fragment = fragment;
    copying = fragment.copying;
    builder = copying.builder();
    values = new Value[fragment.valueCount];
    blocks = new Block[fragment.blocks.size()];
  }

  /**
   * Has the copy use another value, which is equal wherever the copy runs. If the original is an
   * instruction of the fragment, that is not copied.
   */
  public Copy substitute(Value original, Value standIn) {
    if (copying.ownerOf(original) == fragment) {
      values[copying.numberOf(original)] = standIn;
    } else {
      standIns.add(original);
      standIns.add(standIn);
    }
    return this;
  }

  /** Gives a condition's answer, which decides the branches and guards that test it. */
  public Copy assume(Value condition, boolean truth) {
    return substitute(condition, builder.bool(truth));
  }

  /** Leaves out the loop's resume point. A cycle through the copy must then get another. */
  public Copy withoutPoll() {
    polls = false;
    return this;
  }

  /**
   * Builds one iteration, which starts with these values for the header's parameters.
   *
   * @return the values that the next one starts with, and the builder stands at the latch's end; or
   *     null if the iteration always leaves, and the builder stands nowhere
   */
  public Value @Nullable [] inside(Value[] arguments) {
    Block header = fragment.loop().header();
    for (int i = 0; i < arguments.length; i++) {
      Parameter parameter = header.parameter(i);
      substitute(parameter, narrowed(arguments[i].current(), parameter.type(), builder));
    }
    build(header);
    if (latch == null) {
      return null;
    }
    builder.at(latch);
    return allOf(fragment.loop().backEdge().arguments());
  }

  /**
   * Builds a loop and a jump to it with these arguments. The builder then stands nowhere.
   *
   * @return the new loop's header
   */
  public Block whole(Value[] arguments) {
    Block header = fragment.loop().header();
    Block copy = blockFor(header, 0);
    builder.jump(copy, arguments);
    builder.at(copy);
    build(header);
    if (latch != null) {
      builder.at(latch).jump(copy, allOf(fragment.loop().backEdge().arguments()));
    }
    return copy;
  }

  /** What stands for a value in this copy. One of the fragment's must have been reached. */
  public Value of(Value original) {
    Value value = original.current();
    if (copying.ownerOf(value) == fragment) {
      return Objects.requireNonNull(values[copying.numberOf(value)], "it was not copied").current();
    }
    for (int i = 0; i < standIns.size(); i += 2) {
      if (standIns.get(i) == value) {
        return standIns.get(i + 1);
      }
    }
    return value;
  }

  /** An argument with its parameter's type, on which the types of that one's users rest. */
  static Value narrowed(Value argument, Type type, Builder builder) {
    boolean known = argument instanceof Constant || argument.type().isWithin(type);
    return known ? argument : builder.refine(argument, type);
  }

  /** Replaces each element by what stands for it. */
  private Value[] allOf(Value[] originals) {
    for (int i = 0; i < originals.length; i++) {
      originals[i] = of(originals[i]);
    }
    return originals;
  }

  /** A block is copied after a predecessor, and so after all that dominates it. */
  private void build(Block header) {
    Instruction skipped = polls ? null : fragment.loop().resumePoint();
    fill(header, skipped);
    while (!pending.isEmpty()) {
      Block block = pending.removeFirst();
      builder.at(Objects.requireNonNull(blocks[copying.placeOf(block, fragment)]));
      fill(block, null);
    }
  }

  private void fill(Block original, @Nullable Instruction skipped) {
    Instruction end = original.terminator();
    for (Instruction at = original.first(); at != null && at != end; at = at.next()) {
      int number = copying.numberOf(at);
      if (at != skipped && values[number] == null) {
        values[number] = copyOf(at);
      }
    }
    builder.locateLike(end);
    if (original == fragment.loop().backEdge().source()) {
      latch = builder.leave();
      return;
    }
    copying.noteEnd(builder.block(), this);
    Value[] operands = allOf(end.operands());
    Edge decided =
        operands.length == 1 && !fragment.reentered ? decidedEdge(end, operands[0]) : null;
    if (decided != null) {
      builder.jump(targetOf(decided), allOf(decided.arguments()));
      return;
    }
    Edge[] edges = new Edge[end.edgeCount()];
    for (int i = 0; i < edges.length; i++) {
      Edge edge = end.edge(i);
      edges[i] = new Edge(targetOf(edge), edge.probability(), allOf(edge.arguments()));
    }
    builder.terminate(end.op(), end.attribute(), stateOf(end), operands, edges);
  }

  /** What may throw is not folded, since a catch may have to follow it. */
  private Value copyOf(Instruction at) {
    builder.locateLike(at);
    Value[] operands = allOf(at.operands());
    return at.mayThrow()
        ? builder.append(at.op(), at.type(), at.attribute(), stateOf(at), operands)
        : builder.emit(at.op(), at.type(), at.attribute(), stateOf(at), operands);
  }

  private @Nullable FrameState stateOf(Instruction at) {
    FrameState state = at.state();
    return state == null ? null : states.copy(state);
  }

  private static @Nullable Edge decidedEdge(Instruction end, Value operand) {
    if (!(operand instanceof Constant known)) {
      return null;
    }
    if (end.op() == Op.BRANCH) {
      return end.edge(known.is(1) ? 0 : 1);
    }
    // A table's index can be out of range in code that a guard above never lets run.
    boolean exists = end.op() == Op.TABLE && known.bits() >= 0 && known.bits() < end.edgeCount();
    return exists ? end.edge(known.asInt()) : null;
  }

  private Block targetOf(Edge edge) {
    int place = copying.placeOf(edge.target(), fragment);
    if (place < 0) {
      return edge.target();
    }
    Block copy = blocks[place];
    if (copy == null) {
      copy = blockFor(edge.target(), place);
      pending.addLast(edge.target());
    }
    return copy;
  }

  private Block blockFor(Block original, int place) {
    Block copy = builder.function().newBlock();
    for (int i = 0; i < original.parameterCount(); i++) {
      Value parameter = copy.addParameter(original.parameter(i).type());
      if (values[copying.numberOf(original.parameter(i))] == null) {
        substitute(original.parameter(i), parameter);
      }
    }
    blocks[place] = copy;
    return copy;
  }
}
