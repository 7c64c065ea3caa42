package dev.tenon.codegen.emit;

import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.MachineInstruction;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** Walks a function's layout, binds a label at each block, and knows which edges need no jump. */
public final class Blocks {
  /** What a target writes during the walk. */
  @ConsumerType
  public interface Writer {
    /** Pads so that a hot loop starts on a fetch boundary. */
    void alignLoop();

    /** Writes an instruction. A terminator writes the jumps to all of its successors. */
    void write(MachineInstruction instruction);

    /** Writes a jump. */
    void jump(Label target);
  }

  /** How many blocks a short loop may have. */
  private static final int SHORT_LOOP = 8;

  private final MachineBlock[] layout;
  private final Label[] labels;
  private int position;

  /** Prepares to walk a function that has been laid out. */
  public Blocks(MachineFunction function) {
    layout = function.layout().toArray(new MachineBlock[0]);
    labels = new Label[function.blockCount()];
    for (MachineBlock block : layout) {
      labels[block.id()] = new Label();
    }
  }

  /** Writes all blocks. */
  public void write(CodeBuffer code, Writer writer) {
    for (position = 0; position < layout.length; position++) {
      MachineBlock block = layout[position];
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

  /** The start of the current block. */
  public Label start() {
    return labels[layout[position].id()];
  }

  /** The end of the short loop that starts with the current block; null if there is none. */
  public @Nullable Label endOfLoop() {
    Label end = null;
    int last = Math.min(position + SHORT_LOOP, layout.length - 1);
    for (int place = position; place < last; place++) {
      MachineBlock block = layout[place];
      for (int edge = 0; edge < block.successorCount(); edge++) {
        if (block.target(edge) == layout[position]) {
          end = labels[layout[place + 1].id()];
        }
      }
    }
    return end;
  }

  /** Where an edge of the current block leads. */
  public Label successor(int edge) {
    return labels[layout[position].target(edge).id()];
  }

  /** Whether an edge of the current block leads to the block that is written next. */
  public boolean fallsThrough(int edge) {
    return position + 1 < layout.length && layout[position + 1] == layout[position].target(edge);
  }

  /** The chance that the current block is left by an edge. */
  public double probability(int edge) {
    return layout[position].probability(edge);
  }
}
