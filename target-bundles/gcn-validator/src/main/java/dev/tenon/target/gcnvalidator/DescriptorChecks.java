package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.object.Argument;
import dev.tenon.target.gcnisa.object.CodeObject.Routine;
import dev.tenon.target.gcnisa.object.Descriptor;
import dev.tenon.target.gcnisa.object.Input;
import dev.tenon.target.gcnisa.object.Metadata;

/** A kernel's descriptor, against the chip and the metadata. */
final class DescriptorChecks {
  private static final int MAX_USER_SGPRS = 16;
  private static final int MAX_GROUP_SIZE = 1024;

  private final Subject subject;
  private final Routine routine;
  private final Chip chip;

  DescriptorChecks(Subject subject, Routine routine) {
    this.subject = subject;
    this.routine = routine;
    chip = subject.chip();
  }

  void run() {
    Descriptor descriptor = routine.descriptor();
    if (descriptor == null) {
      return;
    }
    int asked = Input.WORKGROUP_ID_X.firstSgpr(descriptor.inputs(), chip);
    require(
        routine.address() % Descriptor.ENTRY_ALIGNMENT == 0,
        "the code is not aligned to " + Descriptor.ENTRY_ALIGNMENT + " bytes");
    require(
        descriptor.userSgprs() >= asked && descriptor.userSgprs() <= MAX_USER_SGPRS,
        "it counts "
            + descriptor.userSgprs()
            + " user SGPRs. Its inputs take "
            + asked
            + ", and the most is "
            + MAX_USER_SGPRS);
    require(
        Integer.compareUnsigned(descriptor.ldsBytes(), Chip.LDS_BYTES) <= 0,
        "it asks for more than " + Chip.LDS_BYTES + " bytes of shared memory");
    require(
        descriptor.scratchBytes() == 0 || descriptor.has(Input.PRIVATE_SEGMENT_WAVEFRONT_OFFSET),
        "it has scratch memory, and does not turn it on");
    require(
        !chip.has(Feature.ARCHITECTED_SCRATCH)
            || !(descriptor.has(Input.PRIVATE_SEGMENT_BUFFER)
                || descriptor.has(Input.FLAT_SCRATCH_INIT)),
        "it asks for scratch inputs that " + chip + " does not have");
    Metadata metadata = routine.metadata();
    if (metadata != null) {
      agree(descriptor, metadata);
    }
  }

  private void agree(Descriptor descriptor, Metadata metadata) {
    same("shared memory", descriptor.ldsBytes(), metadata.ldsBytes());
    same("scratch memory", descriptor.scratchBytes(), metadata.scratchBytes());
    if (descriptor.kernargBytes() != 0) { // Zero leaves it to the metadata.
      same("arguments", descriptor.kernargBytes(), metadata.kernargBytes());
    }
    require(
        metadata.vgprs() <= descriptor.allVgprs(chip),
        "the metadata counts "
            + metadata.vgprs()
            + " VGPRs, and the descriptor grants "
            + descriptor.allVgprs(chip));
    require(
        metadata.sgprs() <= descriptor.sgprs(),
        "the metadata counts "
            + metadata.sgprs()
            + " SGPRs, and the descriptor grants "
            + descriptor.sgprs());
    require(
        metadata.maxGroupSize() >= 1 && metadata.maxGroupSize() <= MAX_GROUP_SIZE,
        "a work-group cannot have " + metadata.maxGroupSize() + " items");
    for (Argument argument : metadata.arguments()) {
      require(
          (long) argument.offset() + argument.size() <= metadata.kernargBytes(),
          "the argument at offset " + argument.offset() + " lies past the end of the arguments");
    }
  }

  private void same(String what, int inDescriptor, int inMetadata) {
    require(
        inDescriptor == inMetadata,
        "the descriptor has "
            + inDescriptor
            + " bytes of "
            + what
            + ", and the metadata "
            + inMetadata);
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      subject.report(Rule.DESCRIPTOR, otherwise);
    }
  }
}
