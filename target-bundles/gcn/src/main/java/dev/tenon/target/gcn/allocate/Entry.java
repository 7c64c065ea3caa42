package dev.tenon.target.gcn.allocate;

import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.object.Input;
import dev.tenon.target.gcnisa.op.Sop2;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The registers with which a kernel starts. Its {@code p_start} names the address of the arguments,
 * the group's id and the work-item's id, in that order.
 */
final class Entry {
  /** The hardware puts it first. It stays there, and no value gets these registers. */
  static final Operand SCRATCH_DESCRIPTOR = Operand.sgpr(0, 4);

  private Entry() {}

  static Set<Input> inputs(Kernel kernel) {
    Set<Input> inputs = EnumSet.of(Input.KERNARG_SEGMENT_PTR, Input.WORKGROUP_ID_X);
    if (kernel.resources().scratchBytes() > 0) {
      inputs.add(Input.PRIVATE_SEGMENT_WAVEFRONT_OFFSET);
      if (PrivateMemory.isBuffer(kernel.chip())) {
        inputs.add(Input.PRIVATE_SEGMENT_BUFFER);
      }
    }
    return inputs;
  }

  /** The first SGPR that values may have. */
  static int firstFreeSgpr(Kernel kernel) {
    return inputs(kernel).contains(Input.PRIVATE_SEGMENT_BUFFER) ? SCRATCH_DESCRIPTOR.dwords() : 0;
  }

  /** Fixes the inputs to their registers, and moves the scratch buffer to the wave's own part. */
  static void fix(Kernel kernel) {
    List<Instruction> code = kernel.blocks().getFirst().instructions();
    List<Operand> given = code.getFirst().results();
    given.set(0, given.get(0).at(register(kernel, Input.KERNARG_SEGMENT_PTR)));
    given.set(1, given.get(1).at(register(kernel, Input.WORKGROUP_ID_X)));
    given.set(2, given.get(2).at(Register.vgpr(0)));
    if (inputs(kernel).contains(Input.PRIVATE_SEGMENT_BUFFER)) {
      Operand offset = Code.newTemp(kernel, RegClass.S1);
      given.add(offset.at(register(kernel, Input.PRIVATE_SEGMENT_WAVEFRONT_OFFSET)));
      Operand low = Operand.sgpr(0, 1);
      Operand high = Operand.sgpr(1, 1);
      code.add(1, Instruction.of(Sop2.S_ADD_U32, low, low, offset));
      code.add(2, Instruction.of(Sop2.S_ADDC_U32, high, high, Operand.constant(0)));
    }
  }

  private static Register register(Kernel kernel, Input input) {
    return Register.sgpr(input.firstSgpr(inputs(kernel), kernel.chip()));
  }
}
