package dev.tenon.target.gcnemulator;

import dev.tenon.target.gcnemulator.wave.Fault;
import dev.tenon.target.gcnemulator.wave.Memory;
import dev.tenon.target.gcnemulator.wave.Region;
import dev.tenon.target.gcnemulator.wave.Wave;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.object.Descriptor;
import dev.tenon.target.gcnisa.object.Input;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Starts waves with the registers that a kernel's descriptor asks for. */
final class Dispatch {
  private static final int PACKET_BYTES = 64;

  /**
   * The upper half of the scratch buffer's descriptor: no end, and the dwords of 64 lanes in turn.
   */
  private static final long SCRATCH_LAYOUT = 0x00E8_0000_FFFF_FFFFL;

  private static final long SWIZZLED = 1L << 63;

  private final Chip chip;
  private final Descriptor descriptor;
  private final Memory memory;
  private final long kernarg;
  private final int groupSize;
  private final long packet;

  /** Seeded, so that a run can be repeated. */
  private final SplittableRandom noise = new SplittableRandom(0);

  Dispatch(
      Chip chip, Descriptor descriptor, Memory memory, long kernarg, int groupSize, int groups) {
    this.chip = chip;
    this.descriptor = descriptor;
    this.memory = memory;
    this.kernarg = kernarg;
    this.groupSize = groupSize;
    ByteBuffer fields = ByteBuffer.allocate(PACKET_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    fields
        .putChar(2, (char) 1)
        .putChar(4, (char) groupSize)
        .putChar(6, (char) 1)
        .putChar(8, (char) 1);
    fields.putInt(12, groups * groupSize).putInt(16, 1).putInt(20, 1);
    fields
        .putInt(24, descriptor.scratchBytes())
        .putInt(28, descriptor.ldsBytes())
        .putLong(40, kernarg);
    packet = memory.map("the dispatch packet", fields.array(), false).base();
    if (descriptor.preload() != 0) {
      throw new Fault(Fault.Kind.UNSUPPORTED, "arguments that are preloaded into SGPRs");
    }
  }

  /** The waves of a group. */
  List<Wave> start(int group, long entry) {
    Region shared = new Region("shared memory", 0, noise(descriptor.ldsBytes()), true);
    boolean hasScratch = descriptor.has(Input.PRIVATE_SEGMENT_WAVEFRONT_OFFSET);
    int scratchBytes = hasScratch ? Math.ceilDiv(descriptor.scratchBytes(), 4) * 4 * Chip.LANES : 0;
    List<Wave> waves = new ArrayList<>();
    for (int first = 0; first < groupSize; first += Chip.LANES) {
      // No wave's offset is zero, so none can do without it.
      long offset = (waves.size() + 1L) * scratchBytes;
      Region scratch =
          new Region("private memory", Memory.PRIVATE + offset, noise(scratchBytes), true);
      Wave wave = new Wave(entry, memory, shared, scratch, noise);
      wave.setMode(descriptor.floatMode(), descriptor.dx10Clamp(), descriptor.ieeeMode());
      wave.set(Register.EXEC, 2, -1L >>> Math.max(0, first + Chip.LANES - groupSize));
      for (Input input : descriptor.inputs()) {
        give(wave, input, group, offset);
      }
      if (chip.has(Feature.ARCHITECTED_SCRATCH)) {
        wave.set(Register.FLAT_SCRATCH, 2, scratch.base());
      }
      giveIds(wave, first);
      waves.add(wave);
    }
    return waves;
  }

  private void give(Wave wave, Input input, int group, long scratchOffset) {
    Register first = Register.sgpr(descriptor.firstSgpr(input, chip));
    long value =
        switch (input) {
          case PRIVATE_SEGMENT_BUFFER -> Memory.PRIVATE | SWIZZLED;
          case DISPATCH_PTR -> packet;
          case KERNARG_SEGMENT_PTR -> kernarg;
          case FLAT_SCRATCH_INIT -> Memory.PRIVATE;
          case PRIVATE_SEGMENT_SIZE -> descriptor.scratchBytes();
          case WORKGROUP_ID_X -> group;
          case PRIVATE_SEGMENT_WAVEFRONT_OFFSET -> scratchOffset;
          case QUEUE_PTR, DISPATCH_ID, WORKGROUP_ID_Y, WORKGROUP_ID_Z -> 0;
          case WORKGROUP_INFO ->
              throw new Fault(Fault.Kind.UNSUPPORTED, "the SGPR with the work-group's info");
        };
    wave.set(first, Math.min(2, input.sgprs(chip)), value);
    if (input == Input.PRIVATE_SEGMENT_BUFFER) {
      wave.set(first.plusBytes(Long.BYTES), 2, SCRATCH_LAYOUT);
    }
  }

  private void giveIds(Wave wave, int first) {
    Arrays.setAll(wave.lanes(Register.FIRST_VGPR), lane -> first + lane);
    for (int i = 1; i < descriptor.workItemIds() && !chip.has(Feature.PACKED_WORK_ITEM_IDS); i++) {
      Arrays.fill(wave.lanes(Register.FIRST_VGPR + i), 0);
    }
  }

  private byte[] noise(int size) {
    byte[] bytes = new byte[size];
    noise.nextBytes(bytes);
    return bytes;
  }
}
