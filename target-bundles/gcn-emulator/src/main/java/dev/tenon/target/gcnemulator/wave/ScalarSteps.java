package dev.tenon.target.gcnemulator.wave;

import dev.tenon.target.gcnemulator.alu.Bits;
import dev.tenon.target.gcnemulator.alu.Operation;
import dev.tenon.target.gcnemulator.alu.Operations;
import dev.tenon.target.gcnemulator.wave.Fault.Kind;
import dev.tenon.target.gcnemulator.wave.Loads.Path;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Role;
import dev.tenon.target.gcnisa.op.Slot;
import dev.tenon.target.gcnisa.op.Smem;
import dev.tenon.target.gcnisa.op.Sop1;
import dev.tenon.target.gcnisa.op.Sopk;
import dev.tenon.target.gcnisa.op.Sopp;
import dev.tenon.target.gcnisa.op.ValueType;
import dev.tenon.target.gcnisa.timing.Wait;
import java.util.List;

/** The scalar unit: its ALU, its loads, and the control of the wave. */
final class ScalarSteps {
  private static final int MODE_REGISTER = 1;
  private static final Step NOTHING = _ -> {};

  private ScalarSteps() {}

  /**
   * Prepares an instruction.
   *
   * @param base the address of the loaded code object, from which the pc counts
   */
  static Step of(Instruction instruction, Chip chip, long base) {
    return switch (instruction.opcode()) {
      case Sopp opcode -> control(opcode, instruction, chip);
      case Smem opcode -> memory(opcode, instruction);
      case Sop1.S_GETPC_B64 -> wave -> wave.set(instruction.result(0), base + wave.pc);
      case Sop1.S_SETPC_B64 -> wave -> wave.pc = wave.scalar(instruction.operand(0)) - base;
      case Sop1.S_SWAPPC_B64 ->
          wave -> call(wave, instruction, base, wave.scalar(instruction.operand(0)) - base);
      case Sopk.S_CALL_B64 ->
          wave -> call(wave, instruction, base, wave.pc + distance(instruction));
      case Sopk.S_GETREG_B32, Sopk.S_SETREG_B32, Sopk.S_SETREG_IMM32_B32 -> mode(instruction);
      default -> arithmetic(instruction);
    };
  }

  private static Step control(Sopp opcode, Instruction instruction, Chip chip) {
    return switch (opcode) {
      case S_NOP, S_SLEEP, S_SETPRIO, S_ICACHE_INV -> NOTHING;
      case S_ENDPGM -> wave -> wave.state = Wave.State.ENDED;
      case S_BARRIER -> wave -> wave.state = Wave.State.AT_BARRIER;
      case S_BRANCH -> wave -> wave.pc += distance(instruction);
      case S_CBRANCH_SCC0, S_CBRANCH_VCCZ, S_CBRANCH_EXECZ -> branch(instruction, true);
      case S_CBRANCH_SCC1, S_CBRANCH_VCCNZ, S_CBRANCH_EXECNZ -> branch(instruction, false);
      case S_WAITCNT -> await(Wait.decode(instruction.get(Modifier.IMM), chip));
      case S_TRAP, S_SETHALT -> throw new Fault(Kind.TRAP, "the kernel stops itself");
    };
  }

  private static Step branch(Instruction instruction, boolean ifZero) {
    Operand condition = instruction.operand(0);
    return wave -> wave.pc += (wave.scalar(condition) == 0) == ifZero ? distance(instruction) : 0;
  }

  private static long distance(Instruction instruction) {
    return 4L * (short) instruction.get(Modifier.IMM);
  }

  private static void call(Wave wave, Instruction instruction, long base, long target) {
    wave.set(instruction.result(0), base + wave.pc);
    wave.pc = target;
  }

  private static Step await(Wait counts) {
    return wave -> {
      wave.loads.await(Path.VECTOR, counts.vm());
      wave.loads.await(Path.SHARED, counts.lgkm());
      wave.loads.await(Path.SCALAR, counts.lgkm());
    };
  }

  private static Step mode(Instruction instruction) {
    int fields = instruction.get(Modifier.IMM);
    if ((fields & 0x3F) != MODE_REGISTER) {
      throw new Fault(Kind.UNSUPPORTED, "a hardware register other than MODE");
    }
    int offset = fields >> 6 & 0x1F;
    int width = (fields >> 11 & 0x1F) + 1;
    if (instruction.results().isEmpty()) {
      Operand value = instruction.operand(0);
      return wave ->
          wave.setMode((int) Bits.insert(wave.mode(), offset, width, wave.scalar(value)));
    }
    return wave -> wave.set(instruction.result(0), Bits.unsigned(wave.mode() >>> offset, width));
  }

  private static Step memory(Smem opcode, Instruction instruction) {
    if (instruction.results().isEmpty()) {
      return NOTHING;
    }
    Operand result = instruction.result(0);
    if (opcode == Smem.S_MEMTIME || opcode == Smem.S_MEMREALTIME) {
      return wave -> wave.set(result, wave.executed);
    }
    Operand base = instruction.operand(Role.BASE);
    Operand offset = instruction.operand(Role.SCALAR_OFFSET);
    return wave -> {
      long address =
          (wave.scalar(base) + wave.scalar(offset) + instruction.get(Modifier.OFFSET)) & -4;
      Region region = wave.memory.near(address, wave.scratch);
      for (int i = 0; i < result.dwords(); i++) {
        wave.setScalar(result.register().number() + i, (int) region.load(address + 4L * i, 4));
      }
    };
  }

  private static Step arithmetic(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    Operation value = Operations.value(opcode);
    Operation flag = Operations.flag(opcode);
    List<Slot> results = opcode.results();
    boolean setsScc = results.stream().anyMatch(slot -> slot.role() == Role.SCC);
    boolean savesExec = results.getLast().role() == Role.EXEC;
    if (value == null && flag == null) {
      throw new Fault(Kind.UNSUPPORTED, opcode.mnemonic());
    }
    return wave -> {
      long a = source(wave, instruction, 0);
      long b = source(wave, instruction, 1);
      long c = source(wave, instruction, 2);
      long result =
          value == null ? 0 : Bits.extend(value.apply(a, b, c), results.getFirst().type());
      if (value != null) {
        wave.set(instruction.result(0), savesExec ? b : result);
      }
      if (savesExec) {
        wave.set(Register.EXEC, 2, result);
      }
      if (setsScc) {
        wave.setScc((flag == null ? result : flag.apply(a, b, c)) != 0);
      }
    };
  }

  /** After the operands comes SOPK's immediate, which has a sign unless the operand has none. */
  private static long source(Wave wave, Instruction instruction, int index) {
    List<Slot> slots = instruction.opcode().operands();
    if (index < slots.size()) {
      return Bits.extend(wave.scalar(instruction.operand(index)), slots.get(index).type());
    }
    boolean unsigned = !slots.isEmpty() && slots.getFirst().type() == ValueType.U32;
    return Bits.extend(instruction.get(Modifier.IMM), unsigned ? ValueType.U16 : ValueType.I16);
  }
}
