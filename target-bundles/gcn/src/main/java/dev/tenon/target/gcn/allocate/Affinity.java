package dev.tenon.target.gcn.allocate;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Temp;
import dev.tenon.target.gcnisa.op.Pseudo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Bytes go from one temporary to another, at no cost if {@code from} starts {@code shift} bytes
 * after {@code to}.
 *
 * @param weight how often they would be copied otherwise
 */
record Affinity(Temp to, Temp from, int shift, long weight) {
  /** Those of all phis, copies and vectors, the weightiest first. Of equals, phis come first. */
  static List<Affinity> all(Kernel kernel) {
    List<Affinity> all = ofPhis(kernel);
    all.addAll(ofCopies(kernel));
    all.sort(Comparator.comparingLong(Affinity::weight).reversed());
    return all;
  }

  static List<Affinity> ofPhis(Kernel kernel) {
    List<Affinity> all = new ArrayList<>();
    for (Block block : kernel.blocks()) {
      for (Instruction phi : Code.phis(block)) {
        List<Block> predecessors = block.predecessors(Liveness.cfgOf(phi));
        for (int i = 0; i < predecessors.size(); i++) {
          add(all, phi.result(0), phi.operand(i), 0, predecessors.get(i));
        }
      }
    }
    return all;
  }

  /** Those of copies and vectors, in the order of the code. */
  static List<Affinity> ofCopies(Kernel kernel) {
    List<Affinity> all = new ArrayList<>();
    for (Block block : kernel.blocks()) {
      for (Instruction at : block.instructions()) {
        if (at.opcode() instanceof Pseudo pseudo) {
          collect(all, pseudo, at, block);
        }
      }
    }
    return all;
  }

  private static void collect(List<Affinity> all, Pseudo pseudo, Instruction at, Block block) {
    int offset = 0;
    switch (pseudo) {
      case P_PARALLEL_COPY -> {
        for (int i = 0; i < at.operands().size(); i++) {
          add(all, at.result(i), at.operand(i), 0, block);
        }
      }
      case P_CREATE_VECTOR -> {
        for (Operand part : at.operands()) {
          add(all, at.result(0), part, offset, block);
          offset += part.bytes();
        }
      }
      case P_SPLIT_VECTOR -> {
        for (Operand part : at.results()) {
          add(all, part, at.operand(0), -offset, block);
          offset += part.bytes();
        }
      }
      case P_EXTRACT_VECTOR -> {
        int start = (int) at.operand(1).bits() * at.result(0).bytes();
        add(all, at.result(0), at.operand(0), -start, block);
      }
      default -> {}
    }
  }

  private static void add(List<Affinity> all, Operand to, Operand from, int shift, Block block) {
    if (to.isTemp() && from.isTemp() && to.isVgpr() == from.isVgpr()) {
      int dwords = Math.min(to.dwords(), from.dwords());
      all.add(new Affinity(to.temp(), from.temp(), shift, Code.frequency(block) * dwords));
    }
  }
}
