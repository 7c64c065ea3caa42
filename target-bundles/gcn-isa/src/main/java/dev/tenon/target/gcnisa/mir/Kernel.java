package dev.tenon.target.gcnisa.mir;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.op.Pseudo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The machine IR of one kernel. Its blocks are in the order of the code, the entry first. */
public final class Kernel {
  private final String name;
  private final Chip chip;
  private final List<Block> blocks = new ArrayList<>();
  private final List<Temp> temps = new ArrayList<>();
  private Stage stage = Stage.SSA;
  private Resources resources = Resources.NONE;

  public Kernel(String name, Chip chip) {
    this.name = name;
    this.chip = chip;
  }

  public String name() {
    return name;
  }

  public Chip chip() {
    return chip;
  }

  public Stage stage() {
    return stage;
  }

  public Kernel stage(Stage reached) {
    stage = reached;
    return this;
  }

  public Resources resources() {
    return resources;
  }

  public Kernel resources(Resources declared) {
    resources = declared;
    return this;
  }

  /** The list itself. Whoever changes it calls {@link #renumber}. */
  public List<Block> blocks() {
    return blocks;
  }

  public Block newBlock() {
    return add(new Block());
  }

  /** Appends a block, and gives it back. */
  public Block add(Block block) {
    blocks.add(block.index(blocks.size()));
    return block;
  }

  public Temp newTemp(RegClass regClass) {
    temps.add(new Temp(temps.size(), regClass));
    return temps.getLast();
  }

  /** Every id is below this. */
  public int tempCount() {
    return temps.size();
  }

  /** The temporary with the class that it was made with. */
  public Temp temp(int id) {
    return temps.get(id);
  }

  /** Gives each block its position as index, and sorts the edges. Phis' inputs move with theirs. */
  public void renumber() {
    for (int i = 0; i < blocks.size(); i++) {
      blocks.get(i).index(i);
    }
    for (Block block : blocks) {
      for (Cfg cfg : Cfg.values()) {
        block.successors(cfg).sort(Comparator.comparingInt(Block::index));
        sortPredecessors(block, cfg);
      }
    }
  }

  private static void sortPredecessors(Block block, Cfg cfg) {
    List<Block> before = List.copyOf(block.predecessors(cfg));
    List<Block> after = block.predecessors(cfg);
    after.sort(Comparator.comparingInt(Block::index));
    Pseudo phi = cfg == Cfg.LOGICAL ? Pseudo.P_PHI : Pseudo.P_LINEAR_PHI;
    for (Instruction instruction : block.instructions()) {
      if (instruction.opcode() == phi && !after.equals(before)) {
        List<Operand> inputs = List.copyOf(instruction.operands());
        for (int i = 0; i < inputs.size(); i++) {
          instruction.operands().set(i, inputs.get(before.indexOf(after.get(i))));
        }
      }
    }
  }
}
