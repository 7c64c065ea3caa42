package dev.tenon.target.gcnemulator;

import dev.tenon.platform.Emulator;
import dev.tenon.platform.Emulator.Outcome;
import dev.tenon.platform.Emulator.Parameter;
import dev.tenon.target.gcnemulator.wave.Fault;
import dev.tenon.target.gcnemulator.wave.Memory;
import dev.tenon.target.gcnemulator.wave.Program;
import dev.tenon.target.gcnemulator.wave.Wave;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.object.CodeObject;
import dev.tenon.target.gcnisa.object.CodeObject.Routine;
import dev.tenon.target.gcnisa.object.CodeObject.Segment;
import dev.tenon.target.gcnisa.object.Descriptor;
import dev.tenon.target.gcnisa.object.Metadata;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Runs a kernel's work-groups, one after another. */
final class LoadedKernel implements Emulator.Kernel {
  private static final int LARGEST_GROUP = 1024;
  private static final int MOST_SCRATCH = 1 << 17;
  private static final int LARGEST_IMAGE = 1 << 28;

  /**
   * A wave runs so many instructions before the next has its turn. That is enough to run far ahead
   * where a barrier is missing, and still lets one wave wait for another in a loop.
   */
  private static final int TURN = 10_000;

  private final CodeObject object;
  private final long entry;
  private final Descriptor descriptor;
  private final Convention convention;
  private final int groupSize;
  private final byte[] image;

  LoadedKernel(CodeObject object, Routine kernel) {
    Metadata metadata = kernel.metadata();
    Descriptor found = kernel.descriptor();
    if (metadata == null || found == null) {
      throw new IllegalArgumentException(
          kernel.name() + " has no metadata, which would tell its arguments");
    }
    this.object = object;
    entry = kernel.address();
    descriptor = found;
    convention = new Convention(metadata);
    List<Integer> required = metadata.requiredGroupSize();
    groupSize = required.isEmpty() ? metadata.maxGroupSize() : required.getFirst();
    if (groupSize == 0 || required.stream().skip(1).anyMatch(size -> size != 1)) {
      throw new IllegalArgumentException(kernel.name() + " has groups that are not a row of items");
    }
    requireAtMost(LARGEST_GROUP, groupSize, "items in a group");
    requireAtMost(Chip.LDS_BYTES, descriptor.ldsBytes(), "bytes of shared memory");
    requireAtMost(MOST_SCRATCH, descriptor.scratchBytes(), "bytes of private memory");
    image = image(object.segments());
  }

  @Override
  public List<Parameter> parameters() {
    return convention.parameters();
  }

  @Override
  public Outcome run(int items, List<byte[]> arguments, long limit) {
    Memory memory = new Memory();
    byte[] error = new byte[Integer.BYTES];
    long kernarg = convention.pass(memory, arguments, error, items, groupSize);
    Program program =
        new Program(object, descriptor, memory.map("the code object", image, false).base());
    int groups = Math.ceilDiv(items, groupSize);
    Dispatch dispatch = new Dispatch(object.chip(), descriptor, memory, kernarg, groupSize, groups);
    long instructions = 0;
    for (int group = 0; group < groups; group++) {
      List<Wave> waves = dispatch.start(group, entry);
      run(program, waves, group, limit);
      instructions += waves.stream().mapToLong(Wave::executed).sum();
    }
    return new Outcome(
        instructions, ByteBuffer.wrap(error).order(ByteOrder.LITTLE_ENDIAN).getInt());
  }

  /**
   * The order of the waves changes with each round and each group. A barrier ignores ended ones.
   */
  private static void run(Program program, List<Wave> waves, int group, long limit) {
    for (int round = group;
        waves.stream().anyMatch(wave -> wave.state() != Wave.State.ENDED);
        round++) {
      for (int i = 0; i < waves.size(); i++) {
        int index = round % 2 == 0 ? i : waves.size() - 1 - i;
        try {
          program.run(waves.get(index), TURN, limit);
        } catch (Fault fault) {
          throw fault.at("in wave " + index + " of group " + group);
        }
      }
      if (waves.stream().noneMatch(wave -> wave.state() == Wave.State.RUNNING)) {
        waves.forEach(Wave::passBarrier);
      }
    }
  }

  private static byte[] image(List<Segment> segments) {
    int size = 0;
    for (Segment segment : segments) {
      requireAtMost(LARGEST_IMAGE, segment.address(), "bytes of code and data");
      requireAtMost(LARGEST_IMAGE, segment.size(), "bytes of code and data");
      size = Math.max(size, (int) (segment.address() + segment.size()));
    }
    byte[] image = new byte[size];
    for (Segment segment : segments) {
      System.arraycopy(segment.bytes(), 0, image, (int) segment.address(), segment.bytes().length);
    }
    return image;
  }

  private static void requireAtMost(long most, long wanted, String what) {
    if (Long.compareUnsigned(wanted, most) > 0) {
      throw new IllegalArgumentException("it asks for more than " + most + " " + what);
    }
  }
}
