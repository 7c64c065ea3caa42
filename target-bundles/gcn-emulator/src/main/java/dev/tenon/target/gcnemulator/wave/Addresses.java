package dev.tenon.target.gcnemulator.wave;

import dev.tenon.target.gcnemulator.alu.Bits;
import dev.tenon.target.gcnemulator.wave.Fault.Kind;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.op.Role;
import dev.tenon.target.gcnisa.op.Trait;

/** Where a memory instruction goes. Each dword has its own address, since lanes may interleave. */
final class Addresses {
  /** Beyond a buffer's end, where the hardware reads zero and writes nothing. */
  static final long NOWHERE = Long.MIN_VALUE;

  private final Instruction instruction;
  private final Chip chip;
  private final Operand address;
  private final Operand base;
  private final int offset;
  private final int size;

  /** For an access of so many bytes in each lane. */
  Addresses(Instruction instruction, Chip chip, int size) {
    this.instruction = instruction;
    this.chip = chip;
    this.size = size;
    address = instruction.operand(Role.ADDRESS);
    base = instruction.operand(Role.BASE);
    offset = instruction.get(Modifier.OFFSET);
  }

  /** The address of the access's byte {@code at}, a multiple of four. */
  long of(Wave wave, int lane, int at) {
    long own =
        address.isAbsent() ? 0 : wave.lane(address.register().number(), address.dwords(), lane);
    return switch (instruction.format()) {
      case DS -> shared(wave, own, at);
      case SCRATCH -> scratch(wave, lane, (int) (own + wave.scalar(base)) + offset + at);
      case BUFFER -> buffer(wave, lane, own, at);
      default -> wave.scalar(base) + own + offset + at;
    };
  }

  private long shared(Wave wave, long own, int at) {
    int element = size;
    long start = own + offset;
    if (instruction.opcode().has(Trait.TWO_OFFSETS)) {
      element = size / 2;
      int stride = instruction.opcode().mnemonic().contains("st64") ? 64 * element : element;
      start = own + (long) stride * (at < element ? offset : instruction.get(Modifier.OFFSET1));
    }
    long found = Bits.unsigned(start, Integer.SIZE) + at % element;
    if (chip.has(Feature.LDS_LIMIT_IN_M0)) {
      if (found >= wave.scalar(Operand.M0)) {
        throw new Fault(
            Kind.OUT_OF_BOUNDS, "offset " + found + " of shared memory is beyond the limit in m0");
      }
      if (start % (element == 12 ? 16 : element) != 0) {
        throw new Fault(
            Kind.MISALIGNED, element + " bytes at offset " + start + " of shared memory");
      }
    }
    return found;
  }

  /** The lanes' dwords alternate. */
  private static long scratch(Wave wave, int lane, long at) {
    return wave.pair(Register.FLAT_SCRATCH.number())
        + (at & -4) * Chip.LANES
        + 4L * lane
        + (at & 3);
  }

  private long buffer(Wave wave, int lane, long own, int at) {
    long low = wave.pair(base.register().number());
    long high = wave.pair(base.register().number() + 2);
    long stride = Bits.unsigned(low >> 48, 14);
    boolean swizzled = low < 0;
    long records = Bits.unsigned(high, 32);
    boolean addsLane = (high >> 55 & 1) != 0;

    boolean indexed = instruction.has(Modifier.IDXEN);
    long index = (indexed ? Bits.unsigned(own, 32) : 0) + (addsLane ? lane : 0);
    long given = instruction.has(Modifier.OFFEN) ? own >> (indexed ? 32 : 0) : 0;
    long within = Bits.unsigned(given + offset + at, 32);
    long scalar = Bits.unsigned(wave.scalar(instruction.operand(Role.SCALAR_OFFSET)), 32);
    long start = Bits.unsigned(low, 48) + scalar;
    if (swizzled) {
      long element = chip == Chip.GFX803 ? 2L << (high >> 51 & 3) : 4;
      long group = 8L << (high >> 53 & 3);
      long outer = index / group * stride + within / element * element;
      return start + outer * group + index % group * element + within % element;
    }
    boolean outside =
        stride == 0 ? scalar + within + Math.min(size, 4) > records : index >= records;
    return outside ? NOWHERE : start + index * stride + within;
  }
}
