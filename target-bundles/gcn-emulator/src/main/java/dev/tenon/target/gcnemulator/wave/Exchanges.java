package dev.tenon.target.gcnemulator.wave;

import dev.tenon.target.gcnemulator.wave.Fault.Kind;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.binary.DppControl;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.op.Ds;
import dev.tenon.target.gcnisa.op.Vop1;
import dev.tenon.target.gcnisa.op.Vop3;
import org.jspecify.annotations.Nullable;

/** The instructions that move values between lanes or registers. */
final class Exchanges {
  private static final int LAST = Chip.LANES - 1;
  private static final int NO_LANE = -1;

  private Exchanges() {}

  /** The step for such an instruction, and null for any other. */
  static @Nullable Step of(Instruction instruction) {
    return switch (instruction.opcode()) {
      case Vop1.V_NOP -> _ -> {};
      case Vop1.V_READFIRSTLANE_B32 ->
          wave -> readLane(wave, instruction, Long.numberOfTrailingZeros(wave.exec()));
      case Vop3.V_READLANE_B32 ->
          wave -> readLane(wave, instruction, wave.scalar(instruction.operand(1)));
      case Vop3.V_WRITELANE_B32 ->
          wave -> {
            int lane = (int) wave.scalar(instruction.operand(1)) & LAST;
            lanes(wave, instruction.result(0))[lane] = (int) wave.scalar(instruction.operand(0));
          };
      case Vop1.V_SWAP_B32 ->
          wave -> {
            int[] old = lanes(wave, instruction.result(0)).clone();
            write(wave, instruction.result(0), lanes(wave, instruction.result(1)));
            write(wave, instruction.result(1), old);
          };
      case Ds.DS_SWIZZLE_B32, Ds.DS_PERMUTE_B32, Ds.DS_BPERMUTE_B32 ->
          wave -> permute(wave, instruction);
      default -> null;
    };
  }

  /**
   * Moves the values of a DPP instruction's first source.
   *
   * @param zero what a lane without a source gets under bound_ctrl
   * @return the lanes that go on to compute a result
   */
  static long dpp(Instruction instruction, long exec, long[] values, long zero) {
    long[] old = values.clone();
    long lanes = 0;
    for (int lane = 0; lane < Chip.LANES; lane++) {
      int from = dppSource(instruction.get(Modifier.DPP_CTRL), lane);
      boolean found = from != NO_LANE && isActive(exec, from);
      values[lane] = found ? old[from] : zero;
      if ((found || instruction.has(Modifier.BOUND_CTRL))
          && instruction.bit(Modifier.ROW_MASK, lane / 16)
          && instruction.bit(Modifier.BANK_MASK, lane / 4 % 4)) {
        lanes |= 1L << lane;
      }
    }
    return lanes & exec;
  }

  private static int dppSource(int control, int lane) {
    if (control < DppControl.ROW_SHL) {
      return inQuad(control, lane);
    }
    int row = lane & -16;
    int column = lane & 15;
    int by = control & 15;
    boolean counted = control < DppControl.WAVE_SHL || control >= DppControl.ROW_NEWBCAST;
    return switch (counted ? control - by : control) {
      case DppControl.ROW_SHL -> column + by < 16 ? lane + by : NO_LANE;
      case DppControl.ROW_SHR -> column >= by ? lane - by : NO_LANE;
      case DppControl.ROW_ROR -> row | ((column - by) & 15);
      case DppControl.WAVE_SHL -> lane < LAST ? lane + 1 : NO_LANE;
      case DppControl.WAVE_ROL -> (lane + 1) & LAST;
      case DppControl.WAVE_SHR -> lane > 0 ? lane - 1 : NO_LANE;
      case DppControl.WAVE_ROR -> (lane - 1) & LAST;
      case DppControl.ROW_MIRROR -> lane ^ 15;
      case DppControl.ROW_HALF_MIRROR -> lane ^ 7;
      case DppControl.ROW_BCAST_15 -> row > 0 ? row - 1 : NO_LANE;
      case DppControl.ROW_BCAST_31 -> lane > 31 ? 31 : NO_LANE;
      case DppControl.ROW_NEWBCAST -> row | by;
      default ->
          throw new Fault(Kind.ILLEGAL, "0x" + Integer.toHexString(control) + " is no DPP control");
    };
  }

  private static void readLane(Wave wave, Instruction instruction, long lane) {
    wave.set(instruction.result(0), lanes(wave, instruction.operand(0))[(int) lane & LAST]);
  }

  /** A lane that reads an inactive one gets 0, and so does one to which nobody sends. */
  private static void permute(Wave wave, Instruction instruction) {
    int[] addresses = lanes(wave, instruction.operand(0));
    int[] data = lanes(wave, instruction.operands().getLast());
    int offset = instruction.get(Modifier.OFFSET);
    int[] moved = new int[Chip.LANES];
    for (int lane = 0; lane < Chip.LANES; lane++) {
      boolean swizzles = instruction.opcode() == Ds.DS_SWIZZLE_B32;
      int other = swizzles ? swizzled(offset, lane) : (addresses[lane] + offset) >> 2 & LAST;
      boolean sends = instruction.opcode() == Ds.DS_PERMUTE_B32;
      int from = sends ? lane : other;
      if (isActive(wave.exec(), from)) {
        moved[sends ? other : lane] = data[from];
      }
    }
    write(wave, instruction.result(0), moved);
  }

  private static int swizzled(int pattern, int lane) {
    if (pattern >= 0xC000) {
      throw new Fault(Kind.UNSUPPORTED, "the rotate and FFT patterns of ds_swizzle_b32");
    }
    if (pattern >= 0x8000) {
      return inQuad(pattern, lane);
    }
    return (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
  }

  private static int inQuad(int selectors, int lane) {
    return (lane & -4) | (selectors >> (2 * (lane & 3)) & 3);
  }

  private static void write(Wave wave, Operand result, int[] values) {
    for (int lane = 0; lane < Chip.LANES; lane++) {
      if (isActive(wave.exec(), lane)) {
        lanes(wave, result)[lane] = values[lane];
      }
    }
  }

  private static int[] lanes(Wave wave, Operand operand) {
    if (!operand.isVgpr()) {
      throw new Fault(Kind.ILLEGAL, operand + " is no VGPR");
    }
    return wave.lanes(operand.register().number());
  }

  private static boolean isActive(long exec, int lane) {
    return (exec >> lane & 1) != 0;
  }
}
