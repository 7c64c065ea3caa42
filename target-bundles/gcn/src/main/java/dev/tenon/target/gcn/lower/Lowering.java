package dev.tenon.target.gcn.lower;

import dev.tenon.target.gcn.improve.Tidying;
import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.mir.Stage;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Sop1;
import dev.tenon.target.gcnisa.op.Sop2;
import dev.tenon.target.gcnisa.op.Sopp;
import dev.tenon.target.gcnisa.op.Vop1;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Takes a kernel from {@link Stage#ALLOCATED} to {@link Stage#LOWERED}. The phis of an edge, and
 * each pseudo instruction that moves values, become one {@link ParallelCopy}.
 */
public final class Lowering {
  private final Kernel kernel;
  private final List<Instruction> code = new ArrayList<>();

  private Lowering(Kernel kernel) {
    this.kernel = kernel;
  }

  /** Spills and private memory must have their hardware instructions already. */
  public static void run(Kernel kernel) {
    for (Block block : kernel.blocks()) {
      replacePhis(block, Cfg.LOGICAL, Pseudo.P_PHI);
      replacePhis(block, Cfg.LINEAR, Pseudo.P_LINEAR_PHI);
    }
    kernel.blocks().forEach(block -> new Lowering(kernel).lower(block.liveIn(null)));
    Tidying.run(kernel.stage(Stage.LOWERED));
    for (Block block : kernel.blocks()) {
      block.instructions().replaceAll(at -> Shrinking.shortest(at, kernel.chip()));
      refreshVccz(block.instructions());
    }
    ShiftCounts.repair(kernel);
  }

  /** A phi has several predecessors and no edge is critical, so each leads only here. */
  private static void replacePhis(Block block, Cfg cfg, Pseudo phi) {
    List<Instruction> phis =
        block.instructions().stream().filter(at -> at.opcode() == phi).toList();
    block.instructions().removeAll(phis);
    List<Block> predecessors = block.predecessors(cfg);
    for (int i = 0; i < predecessors.size() && !phis.isEmpty(); i++) {
      Instruction copy = new Instruction(Pseudo.P_PARALLEL_COPY, List.of(), List.of());
      for (Instruction each : phis) {
        copy.results().add(each.result(0));
        copy.operands().add(each.operand(i));
      }
      Block from = predecessors.get(i);
      from.instructions().add(endOf(from, cfg), copy);
    }
  }

  /** The last place where the block's own lanes run, or where the wave does. */
  private static int endOf(Block block, Cfg cfg) {
    int logicalEnd = cfg == Cfg.LOGICAL ? indexOf(Pseudo.P_LOGICAL_END, block) : -1;
    int end = logicalEnd >= 0 ? logicalEnd : indexOf(Sopp.S_BRANCH, block);
    return end >= 0 ? end : block.instructions().size();
  }

  private static int indexOf(Opcode opcode, Block block) {
    return block.instructions().stream().map(Instruction::opcode).toList().indexOf(opcode);
  }

  private void lower(Block block) {
    for (Instruction at : block.instructions()) {
      at.results().replaceAll(Lowering::bare);
      at.operands().replaceAll(Lowering::bare);
      if (at.opcode() instanceof Pseudo pseudo) {
        int first = code.size();
        expand(at, pseudo);
        code.subList(first, code.size()).forEach(each -> each.source(at.source()));
      } else {
        // Only the old value of a result can be undefined here.
        at.operands().replaceAll(each -> each.isUndefined() ? at.result(0) : each);
        code.add(at);
      }
    }
    block.instructions().clear();
    block.instructions().addAll(code);
  }

  private static Operand bare(Operand operand) {
    return operand.hasRegister() ? Operand.of(operand.register(), operand.regClass()) : operand;
  }

  private void expand(Instruction at, Pseudo pseudo) {
    ParallelCopy copy = new ParallelCopy(new Moves(kernel, code));
    switch (pseudo) {
      case P_PARALLEL_COPY -> {
        for (int i = 0; i < at.operands().size(); i++) {
          copy.add(at.result(i), at.operand(i));
        }
      }
      case P_CREATE_VECTOR, P_START_LINEAR_VGPR -> {
        int offset = 0;
        for (Operand part : at.operands()) {
          copy.add(slice(at.result(0), offset, part.bytes()), part);
          offset += part.bytes();
        }
      }
      case P_SPLIT_VECTOR -> {
        int offset = 0;
        for (int i = 0; offset < at.operand(0).bytes(); offset += at.result(i++).bytes()) {
          copy.add(at.result(i), slice(at.operand(0), offset, at.result(i).bytes()));
        }
      }
      case P_EXTRACT_VECTOR -> {
        int bytes = at.result(0).bytes();
        copy.add(at.result(0), slice(at.operand(0), (int) at.operand(1).bits() * bytes, bytes));
      }
      case P_AS_UNIFORM -> uniform(at.result(0), at.operand(0), copy);
      case P_CONSTANT_ADDRESS -> address(at.result(0), Objects.requireNonNull(at.symbol()));
      case P_START, P_LOGICAL_START, P_LOGICAL_END, P_END_LINEAR_VGPR, P_USE -> {}
      default -> throw new IllegalStateException("cannot lower " + at);
    }
    copy.emit();
  }

  private void uniform(Operand result, Operand value, ParallelCopy copy) {
    if (!value.isVgpr()) {
      copy.add(result, value);
      return;
    }
    for (int offset = 0; offset < result.bytes(); offset += Integer.BYTES) {
      code.add(
          Instruction.of(Vop1.V_READFIRSTLANE_B32, dword(result, offset), dword(value, offset)));
    }
  }

  /** The assembler fills in the distance to the table. */
  private void address(Operand result, String table) {
    Operand low = dword(result, 0);
    Operand high = dword(result, Integer.BYTES);
    code.add(Instruction.of(Sop1.S_GETPC_B64, result).symbol(table));
    code.add(Instruction.of(Sop2.S_ADD_U32, low, low, Operand.constant(0)));
    code.add(Instruction.of(Sop2.S_ADDC_U32, high, high, Operand.constant(0)));
  }

  private static Operand dword(Operand whole, int offset) {
    return slice(whole, offset, Integer.BYTES);
  }

  private static Operand slice(Operand whole, int offset, int bytes) {
    RegClass part = new RegClass(whole.regClass().vector(), bytes, whole.regClass().linear());
    return whole.isUndefined()
        ? Operand.undefined(part)
        : Operand.of(whole.register().plusBytes(offset), part);
  }

  /** A branch on vcc tests the flag vccz, which only a write of the whole pair keeps up to date. */
  private static void refreshVccz(List<Instruction> code) {
    if (code.isEmpty()
        || code.getLast().target() == null
        || !code.getLast().operands().contains(Operand.VCC)) {
      return;
    }
    Optional<Operand> written =
        code.reversed().stream()
            .flatMap(at -> at.results().stream())
            .filter(Operand.VCC::sharesRegisterWith)
            .findFirst();
    if (!written.equals(Optional.of(Operand.VCC))) {
      code.add(code.size() - 1, Instruction.of(Sop1.S_MOV_B64, Operand.VCC, Operand.VCC));
    }
  }
}
