package dev.tenon.analysis.internal;

import dev.tenon.analysis.Loop;
import dev.tenon.analysis.Loops;
import dev.tenon.ir.Block;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Position;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A loop of a {@link LoopNest}: it has one way in and one way back, and both are jumps. */
public final class CanonicalLoop {
  private final Loop loop;
  private final Loops loops;
  private final Edge entry;
  private final Edge backEdge;
  private final List<Block> spine = new ArrayList<>();

  CanonicalLoop(Loop loop, Loops loops, Dominators dominators) {
    this.loop = loop;
    this.loops = loops;
    backEdge = loop.backEdges().getFirst();
    entry = loop.header().predecessor(loop.header().predecessor(0) == backEdge ? 1 : 0);
    for (Block block : loop.outline()) {
      if (loops.of(block) == loop && dominators.dominates(block, backEdge.source())) {
        spine.add(block);
      }
    }
  }

  public Loop loop() {
    return loop;
  }

  public Block header() {
    return loop.header();
  }

  /** The jump from the preheader, before which code can be built that runs once for each entry. */
  public Edge entry() {
    return entry;
  }

  /** The jump from the latch, whose arguments the next iteration starts with. */
  public Edge backEdge() {
    return backEdge;
  }

  public boolean isInnermost() {
    return loop.children().isEmpty();
  }

  /** The blocks, outside inner loops, that every whole iteration runs, in their order. */
  public List<Block> spine() {
    return Collections.unmodifiableList(spine);
  }

  /** A new list of all its blocks, those of inner loops too. The header comes first. */
  public List<Block> blocks() {
    List<Block> blocks = new ArrayList<>();
    List<Loop> nest = new ArrayList<>(List.of(loop));
    for (int i = 0; i < nest.size(); i++) {
      nest.addAll(nest.get(i).children());
      for (Block block : nest.get(i).outline()) {
        if (loops.of(block) == nest.get(i)) {
          blocks.add(block);
        }
      }
    }
    return blocks;
  }

  /** False for a block that was made after the nest. */
  public boolean contains(Block block) {
    return loops.contains(loop, block);
  }

  /** Whether the value is defined outside the loop. */
  public boolean isInvariant(Value value) {
    return loops.isInvariant(loop, value);
  }

  /** The poll or checkpoint with which every iteration begins, if there is one. */
  public @Nullable Instruction resumePoint() {
    Instruction first = Objects.requireNonNull(header().first());
    while (first.effect().isRemovable()) {
      first = Objects.requireNonNull(first.next());
    }
    return first.op() == Op.POLL || first.op() == Op.CHECKPOINT ? first : null;
  }

  /** Where remarks and bets about the loop belong; null if it has no {@link #resumePoint}. */
  public @Nullable Position position() {
    Instruction point = resumePoint();
    return point == null ? null : point.requiredState().position();
  }

  /** A new state for a guard or a poll at the end of the preheader: see {@link #stateWith}. */
  public @Nullable FrameState entryState() {
    return stateWith(entry.arguments());
  }

  /**
   * A new state from which the interpreter would run the iteration that starts with these values
   * for the header's parameters.
   *
   * @return null if there is no {@link #resumePoint}, or its state holds what the header computes
   */
  public @Nullable FrameState stateWith(Value[] arguments) {
    Instruction point = resumePoint();
    if (point == null) {
      return null;
    }
    for (Value value : point.requiredState().variables()) {
      if (beforeHeader(value) instanceof Instruction made && made.block() == header()) {
        return null;
      }
    }
    StateMapping mapping =
        new StateMapping(
            value ->
                beforeHeader(value) instanceof Parameter parameter && parameter.block() == header()
                    ? arguments[parameter.index()]
                    : beforeHeader(value));
    return mapping.copy(point.requiredState());
  }

  /** The value without the refinements that the header gave it. */
  private Value beforeHeader(Value value) {
    Value source = value;
    while (source instanceof Instruction made && made.block() == header() && made.is(Op.REFINE)) {
      source = made.operand(0);
    }
    return source;
  }
}
