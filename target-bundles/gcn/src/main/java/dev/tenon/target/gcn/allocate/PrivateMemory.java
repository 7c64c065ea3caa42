package dev.tenon.target.gcn.allocate;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Sop1;
import dev.tenon.target.gcnisa.op.Vmem;
import java.util.List;

/**
 * A lane's own memory, which holds its arrays and then its spilled VGPRs. Where the hardware sets
 * it up, scratch instructions reach it. Elsewhere it is a buffer, in which the lanes' dwords
 * alternate, so that an access moves at most one.
 *
 * <p>The address of a private access is a VGPR, an SGPR or absent.
 */
final class PrivateMemory {
  /** Immediate offsets reach this far from a base, with the widest value. */
  private static final int REACH = 4096 - 16;

  private PrivateMemory() {}

  /** The size of a kernel's private memory once so many dwords of slots follow what it has. */
  static int bytesWith(Kernel kernel, int slots) {
    return (Math.ceilDiv(kernel.resources().scratchBytes(), Integer.BYTES) + slots) * Integer.BYTES;
  }

  static void store(Kernel kernel, Block block, Operand value, int slot) {
    addSlotAccess(kernel, block, Pseudo.P_STORE_PRIVATE, slot)
        .operands()
        .addAll(List.of(Operand.constant(value.bytes()), value));
  }

  static void load(Kernel kernel, Block block, Operand value, int slot) {
    Instruction load = addSlotAccess(kernel, block, Pseudo.P_LOAD_PRIVATE, slot);
    load.results().add(value);
    load.operands().addAll(List.of(Operand.constant(value.bytes()), Operand.constant(0)));
  }

  /** A far slot needs an SGPR for a moment. A buffer counts that in the bytes of all lanes. */
  private static Instruction addSlotAccess(Kernel kernel, Block block, Pseudo opcode, int slot) {
    int address = bytesWith(kernel, slot);
    int base = address / REACH * REACH;
    Operand register = Operand.OFF;
    if (base > 0) {
      register = Code.newTemp(kernel, RegClass.S1);
      int scale = isBuffer(kernel.chip()) ? Chip.LANES : 1;
      block.add(Instruction.of(Sop1.S_MOV_B32, register, Operand.constant(base * scale)));
    }
    return block.add(
        new Instruction(opcode, List.of(), List.of(register)).set(Modifier.OFFSET, address - base));
  }

  static boolean isBuffer(Chip chip) {
    return !chip.has(Feature.ARCHITECTED_SCRATCH);
  }

  /** Whether it becomes several loads, of which the first must not overwrite the address. */
  static boolean loadsInSteps(Instruction at, Chip chip) {
    return at.opcode() == Pseudo.P_LOAD_PRIVATE && isBuffer(chip) && at.result(0).dwords() > 1;
  }

  /** Turns the accesses into hardware instructions, once the values have registers. */
  static void lower(Kernel kernel) {
    Code.rewrite(kernel, (block, at) -> lower(block, at, kernel.chip()));
  }

  private static void lower(Block block, Instruction at, Chip chip) {
    boolean loads = at.opcode() == Pseudo.P_LOAD_PRIVATE;
    if (!loads && at.opcode() != Pseudo.P_STORE_PRIVATE) {
      block.add(at);
      return;
    }
    Operand value = loads ? at.result(0) : at.operand(2);
    int bytes = (int) at.operand(1).bits();
    Operand address = at.operand(0);
    Operand lane = address.isVgpr() ? address : Operand.OFF;
    Operand wave = address.isSgpr() ? address : Operand.OFF;
    if (!isBuffer(chip)) {
      block.add(access(at, Format.SCRATCH, bytes, value, List.of(lane, wave)));
      return;
    }
    List<Operand> place =
        List.of(lane, Entry.SCRATCH_DESCRIPTOR, wave.isAbsent() ? Operand.constant(0) : wave);
    Dwords.Transfer transfer =
        (dword, index) ->
            access(at, Format.BUFFER, Math.min(bytes, Integer.BYTES), dword, place)
                .set(Modifier.OFFEN, lane.isAbsent() ? 0 : 1)
                .set(Modifier.OFFSET, at.get(Modifier.OFFSET) + index * Integer.BYTES);
    if (loads) {
      Dwords.write(block, value, transfer);
    } else {
      Dwords.read(block, value, transfer);
    }
  }

  private static Instruction access(
      Instruction pseudo, Format format, int bytes, Operand value, List<Operand> place) {
    Instruction access;
    if (pseudo.opcode() == Pseudo.P_LOAD_PRIVATE) {
      boolean signed = pseudo.operand(2).bits() != 0;
      access = new Instruction(loadOf(bytes, signed).in(format), List.of(value), place);
    } else {
      access = new Instruction(storeOf(bytes).in(format), List.of(), place);
      access.operands().add(value);
    }
    return access.set(Modifier.OFFSET, pseudo.get(Modifier.OFFSET)).source(pseudo.source());
  }

  private static Vmem loadOf(int bytes, boolean signed) {
    return switch (bytes) {
      case Byte.BYTES -> signed ? Vmem.LOAD_SBYTE : Vmem.LOAD_UBYTE;
      case Short.BYTES -> signed ? Vmem.LOAD_SSHORT : Vmem.LOAD_USHORT;
      default ->
          List.of(Vmem.LOAD_DWORD, Vmem.LOAD_DWORDX2, Vmem.LOAD_DWORDX3, Vmem.LOAD_DWORDX4)
              .get((bytes - 1) / Integer.BYTES);
    };
  }

  private static Vmem storeOf(int bytes) {
    return switch (bytes) {
      case Byte.BYTES -> Vmem.STORE_BYTE;
      case Short.BYTES -> Vmem.STORE_SHORT;
      default ->
          List.of(Vmem.STORE_DWORD, Vmem.STORE_DWORDX2, Vmem.STORE_DWORDX3, Vmem.STORE_DWORDX4)
              .get((bytes - 1) / Integer.BYTES);
    };
  }
}
