package dev.tenon.target.gcnisa.object;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import java.util.Set;

/** What the hardware can put in SGPRs before a kernel starts, in the order in which it does. */
public enum Input {
  /** The descriptor of the scratch buffer. Not with architected scratch. */
  PRIVATE_SEGMENT_BUFFER(4, 0),
  DISPATCH_PTR(2, 1),
  QUEUE_PTR(2, 2),
  KERNARG_SEGMENT_PTR(2, 3),
  DISPATCH_ID(2, 4),
  /** Not with architected scratch. */
  FLAT_SCRATCH_INIT(2, 5),
  PRIVATE_SEGMENT_SIZE(1, 6),
  WORKGROUP_ID_X(1, 7),
  WORKGROUP_ID_Y(1, 8),
  WORKGROUP_ID_Z(1, 9),
  WORKGROUP_INFO(1, 10),
  /** Turns scratch on. With architected scratch it takes no SGPR. */
  PRIVATE_SEGMENT_WAVEFRONT_OFFSET(1, 0);

  private final int sgprs;

  /** Its bit in the descriptor's properties if it is a user SGPR, and else in rsrc2. */
  final int bit;

  Input(int sgprs, int bit) {
    this.sgprs = sgprs;
    this.bit = bit;
  }

  public int sgprs(Chip chip) {
    return this == PRIVATE_SEGMENT_WAVEFRONT_OFFSET && chip.has(Feature.ARCHITECTED_SCRATCH)
        ? 0
        : sgprs;
  }

  /** Whether it is among the user SGPRs, which come before the system's. */
  public boolean isUser() {
    return compareTo(WORKGROUP_ID_X) < 0;
  }

  /** The first SGPR of this input, in a kernel that asks for these. */
  public int firstSgpr(Set<Input> inputs, Chip chip) {
    return inputs.stream()
        .filter(other -> other.compareTo(this) < 0)
        .mapToInt(other -> other.sgprs(chip))
        .sum();
  }
}
