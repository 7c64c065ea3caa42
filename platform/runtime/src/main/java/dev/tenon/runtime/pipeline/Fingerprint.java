package dev.tenon.runtime.pipeline;

import dev.tenon.ir.Block;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Value;

/**
 * A hash of a function as it stands, by which {@code repeat} tells that a round changed nothing.
 *
 * <p>Unlike a count of edits, it ignores what a phase built and then threw away. An instruction's
 * op and attribute are fixed, so its id stands for them. Two functions that collide cost no more
 * than a round of optimization.
 */
final class Fingerprint {
  private static final long ODD_MULTIPLIER = 0x9E37_79B9_7F4A_7C15L;

  private long hash;

  private Fingerprint() {}

  static long of(Function function) {
    Fingerprint fingerprint = new Fingerprint();
    for (Block block : function.blocks()) {
      fingerprint.add(~block.id());
      for (int i = 0; i < block.parameterCount(); i++) {
        fingerprint.addDefinition(block.parameter(i));
      }
      for (Instruction next = block.first(); next != null; next = next.next()) {
        fingerprint.addInstruction(next);
      }
    }
    return fingerprint.hash;
  }

  private void addInstruction(Instruction instruction) {
    addDefinition(instruction);
    add(System.identityHashCode(instruction.state()));
    for (int i = 0; i < instruction.operandCount(); i++) {
      add(instruction.operand(i).id());
    }
    for (int i = 0; i < instruction.edgeCount(); i++) {
      Edge edge = instruction.edge(i);
      add(edge.target().id());
      add(Double.doubleToRawLongBits(edge.probability()));
      for (int j = 0; j < edge.argumentCount(); j++) {
        add(edge.argument(j).id());
      }
    }
  }

  private void addDefinition(Value value) {
    add(value.id());
    add(value.type().hashCode());
  }

  private void add(long word) {
    hash = Long.rotateLeft((hash + word + 1) * ODD_MULTIPLIER, Integer.SIZE);
  }
}
