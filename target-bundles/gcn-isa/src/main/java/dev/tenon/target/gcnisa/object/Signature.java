package dev.tenon.target.gcnisa.object;

import dev.tenon.target.gcnisa.mir.Kernel;
import java.util.List;
import java.util.Set;

/**
 * How a kernel that Tenon writes is launched. It gets the work-item's id in x only.
 *
 * @param groupSize the number of work-items in a work-group
 */
public record Signature(List<Argument> arguments, Set<Input> inputs, int groupSize) {
  static final int KERNARG_ALIGNMENT = 8;

  public int kernargBytes() {
    int end = arguments.stream().mapToInt(it -> it.offset() + it.size()).max().orElse(0);
    return Math.ceilDiv(end, KERNARG_ALIGNMENT) * KERNARG_ALIGNMENT;
  }

  boolean usesFlatScratch() {
    return inputs.contains(Input.FLAT_SCRATCH_INIT);
  }

  /** The kernel's numbered SGPRs, among which its inputs are even if it does not read them. */
  int numberedSgprs(Kernel kernel) {
    return Math.max(
        kernel.resources().sgprs(), inputs.stream().mapToInt(it -> it.sgprs(kernel.chip())).sum());
  }

  int sgprs(Kernel kernel) {
    return numberedSgprs(kernel)
        + kernel.chip().reservedSgprs(kernel.resources().vcc(), usesFlatScratch());
  }
}
