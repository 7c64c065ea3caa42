package dev.tenon.target.gcnemulator.wave;

import dev.tenon.target.gcnemulator.alu.Bits;
import dev.tenon.target.gcnemulator.alu.Operation;
import dev.tenon.target.gcnemulator.wave.Fault.Kind;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Role;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.op.ValueType;
import org.jspecify.annotations.Nullable;

/** A load, store or atomic of shared or vector memory. Lanes take their turns from the lowest. */
final class MemoryStep implements Step {
  private final Opcode opcode;
  private final boolean ecc;
  private final Operand result;
  private final ValueType type;
  private final int size;

  /** The numbers of the registers that hold what is stored. */
  private final int[] data;

  private final Addresses addresses;
  private final @Nullable Operation atomic;

  /** With {@code ecc}, a d16 load clears the other half of its register. */
  MemoryStep(Instruction instruction, Chip chip, boolean ecc) {
    opcode = instruction.opcode();
    this.ecc = ecc;
    int first = opcode.indexOf(Role.DATA);
    result = instruction.results().isEmpty() ? Operand.OFF : instruction.result(0);
    type =
        (opcode.results().isEmpty() ? opcode.operands().get(first) : opcode.results().getFirst())
            .type();
    data =
        first < 0
            ? new int[0]
            : Program.registers(
                instruction.operands().subList(first, instruction.operands().size()));
    size =
        opcode.has(Trait.STORE) && opcode.has(Trait.TWO_OFFSETS) ? 2 * type.bytes() : type.bytes();
    addresses = new Addresses(instruction, chip, size);
    atomic = opcode.has(Trait.ATOMIC) ? Atomics.of(opcode, size) : null;
  }

  @Override
  public void run(Wave wave) {
    boolean loads = opcode.has(Trait.LOAD);
    int shift = opcode.has(Trait.HIGH_HALF) ? Short.SIZE : 0;
    long[] places = new long[atomic == null ? Math.ceilDiv(size, 4) : 1];
    for (long left = wave.exec(); left != 0; left &= left - 1) {
      int lane = Long.numberOfTrailingZeros(left);
      try {
        // The result may overwrite the address.
        for (int i = 0; i < places.length; i++) {
          places[i] = addresses.of(wave, lane, 4 * i);
        }
        for (int i = 0; i < places.length; i++) {
          if (atomic != null) {
            update(wave, lane, places[i], atomic);
          } else if (loads) {
            int[] register = wave.lanes(result.register().number() + i);
            register[lane] =
                placed(register[lane], load(wave, places[i], Math.min(size, 4)), shift);
          } else {
            store(wave, places[i], Math.min(size, 4), wave.lanes(data[i])[lane] >> shift);
          }
        }
      } catch (Fault fault) {
        throw fault.at("in lane " + lane);
      }
    }
  }

  private int placed(int old, long loaded, int shift) {
    if (size >= 4) {
      return (int) loaded;
    }
    long value = Bits.extend(loaded, type);
    return (int)
        (opcode.has(Trait.KEEPS_HALF)
            ? Bits.insert(ecc ? 0 : old, shift, Short.SIZE, value)
            : value);
  }

  private void update(Wave wave, int lane, long address, Operation operation) {
    if (address % size != 0) {
      throw new Fault(Kind.MISALIGNED, "an atomic of %d bytes at 0x%x".formatted(size, address));
    }
    int dwords = size / 4;
    long old = load(wave, address, size);
    long first = wave.lane(data[0], dwords, lane);
    long second = wave.lane(data[data.length - dwords], dwords, lane);
    store(wave, address, size, operation.apply(old, first, second));
    for (int i = 0; i < dwords && !result.isAbsent(); i++) {
      wave.lanes(result.register().number() + i)[lane] = (int) (old >> (i * Integer.SIZE));
    }
  }

  private long load(Wave wave, long address, int bytes) {
    return address == Addresses.NOWHERE ? 0 : region(wave, address).load(address, bytes);
  }

  private void store(Wave wave, long address, int bytes, long value) {
    if (address != Addresses.NOWHERE) {
      region(wave, address).store(address, bytes, value);
    }
  }

  private Region region(Wave wave, long address) {
    return opcode.format() == Format.DS ? wave.shared : wave.memory.near(address, wave.scratch);
  }
}
