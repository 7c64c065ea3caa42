package dev.tenon.phase.values;

import dev.tenon.ir.Block;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where an edit can build code: before an instruction, or on an edge. */
final class Place {
  /** The block that it was in, or left, before any edit. */
  final Block block;

  final double frequency;
  private final @Nullable Instruction instruction;
  private @Nullable Edge edge;

  Place(Instruction instruction, double frequency) {
    this.block = instruction.block();
    this.frequency = frequency;
    this.instruction = instruction;
  }

  Place(Edge edge, double frequency) {
    this.block = edge.source();
    this.frequency = frequency;
    this.instruction = null;
    this.edge = edge;
  }

  /** The edge that now leads to the original one's target. */
  Edge edge() {
    return Objects.requireNonNull(edge);
  }

  /** What to build in front of. Only for edits, since it gives an edge a block of its own. */
  Instruction next() {
    if (instruction != null) {
      return instruction;
    }
    if (edge().source().terminator().op() != Op.JUMP) {
      edge = edge().split().successor(0);
    }
    return edge().source().terminator();
  }
}
