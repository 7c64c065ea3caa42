package dev.tenon.target.gcn;

import dev.tenon.target.gcn.allocate.Allocation;
import dev.tenon.target.gcn.lower.Lowering;
import dev.tenon.target.gcn.timing.NoOps;
import dev.tenon.target.gcn.timing.Waits;
import dev.tenon.target.gcnemulator.GcnEmulator;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.object.Argument;
import dev.tenon.target.gcnisa.object.CodeObjectWriter;
import dev.tenon.target.gcnisa.object.Input;
import dev.tenon.target.gcnisa.object.Signature;
import java.util.List;
import java.util.Set;

/** Finishes an allocated kernel whose one argument is an array of ints, and runs one wave of it. */
final class Launch {
  private static final long LIMIT = 1_000_000;
  private static final List<Argument> ARGUMENTS =
      List.of(
          new Argument("out", "int32_t*", 0, 8, Argument.GLOBAL_BUFFER),
          new Argument("length", "int32_t", 8, 4, Argument.BY_VALUE),
          new Argument("error", "int32_t*", 16, 8, Argument.GLOBAL_BUFFER),
          new Argument("items", "int32_t", 24, 4, Argument.BY_VALUE));

  private Launch() {}

  static void run(Kernel kernel, byte[] out) {
    Lowering.run(kernel);
    Waits.insert(kernel);
    NoOps.insert(kernel);
    runFinished(kernel, Allocation.inputs(kernel), out);
  }

  static void runFinished(Kernel kernel, Set<Input> inputs, byte[] out) {
    CodeObjectWriter writer = new CodeObjectWriter(kernel.chip());
    writer.add(Listings.valid(kernel), new Signature(ARGUMENTS, inputs, Chip.LANES));
    new GcnEmulator().load(writer.bytes(), kernel.name()).run(Chip.LANES, List.of(out), LIMIT);
  }
}
