package dev.tenon.codegen.emit;

import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.MachineInstruction;
import java.util.List;

/** Walks a function's layout, binds a label at each block, and knows which edges need no jump. */
public final class Blocks {
  /** What a target writes during the walk. */
  public interface Writer {
    /** Pads so that a hot loop starts on a fetch boundary. */
    void alignLoop();

    /** Writes an instruction. A terminator writes the jumps to all of its successors. */
    void write(MachineInstruction instruction);

    /** Writes a jump. */
    void jump(Label target);
  }

  private final List<MachineBlock> layout;
  private final Label[] labels;
  private int position;

  /** Prepares to walk a function that has been laid out. */
  public Blocks(MachineFunction function) {
    layout = function.layout();
    labels = new Label[function.blockCount()];
    for (MachineBlock block : layout) {
      labels[block.id()] = new Label();
    }
  }

  /** Writes all blocks. */
  public void write(CodeBuffer code, Writer writer) {
    for (position = 0; position < layout.size(); position++) {
      MachineBlock block = layout.get(position);
      if (block.isAligned()) {
        writer.alignLoop();
      }
      code.bind(labels[block.id()]);
      for (MachineInstruction instruction : block.instructions()) {
        writer.write(instruction);
      }
      if ((block.successorCount() == 1 || block.hasHandler()) && !fallsThrough(0)) {
        writer.jump(successor(0));
      }
    }
  }

  /** Where an edge of the current block leads. */
  public Label successor(int edge) {
    return labels[layout.get(position).target(edge).id()];
  }

  /** Whether an edge of the current block leads to the block that is written next. */
  public boolean fallsThrough(int edge) {
    return position + 1 < layout.size()
        && layout.get(position + 1) == layout.get(position).target(edge);
  }

  /** The chance that the current block is left by an edge. */
  public double probability(int edge) {
    return layout.get(position).probability(edge);
  }
}
