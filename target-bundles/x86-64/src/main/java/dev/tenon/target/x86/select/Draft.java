package dev.tenon.target.x86.select;

import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.select.CpuDraft;
import dev.tenon.codegen.select.Selection;
import dev.tenon.ir.Access;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Value;
import dev.tenon.target.x86.asm.Size;
import dev.tenon.target.x86.emit.Emitter;
import org.jspecify.annotations.Nullable;

/** A machine instruction for x86-64, whose inputs may be immediates or in memory. */
final class Draft extends CpuDraft<Emitter, Slot> {
  private final Features features;

  Draft(Selection selection, Features features, Instruction root) {
    super(selection, root);
    this.features = features;
  }

  /** The width of the registers that hold a value. */
  static Size sizeOf(Value value) {
    return value.kind().bits() == Long.SIZE ? Size.QWORD : Size.DWORD;
  }

  /** Whether the value is a number, or null, that an instruction can hold in four bytes. */
  static boolean isImmediate(Value value) {
    return value instanceof Constant constant
        && constant.object() == null
        && constant.bits() == constant.asInt();
  }

  /** The immediate for a value that {@link #isImmediate}. */
  static int immediate(Value value) {
    return ((Constant) value).asInt();
  }

  Features features() {
    return features;
  }

  @Override
  protected Slot operand(MachineInstruction instruction, int index) {
    return new Slot(instruction, index);
  }

  /** An input wherever it is cheapest: in the memory it is loaded from, or as {@link #useAny}. */
  Source any(Value value) {
    if (value instanceof Constant constant && value.kind().isFloat()) {
      return out -> out.literal(constant.bits(), Long.BYTES);
    }
    return low(value, sizeOf(value));
  }

  /** As {@link #any}, for an instruction that reads only the low part of the value. */
  Source low(Value value, Size size) {
    Value whole = untruncated(value);
    Instruction load = foldableLoad(whole, size);
    return load == null ? useAny(whole) : Addressing.of(this, load);
  }

  /** Whether {@link #any} would make the value's load a part of this instruction. */
  boolean foldsLoad(Value value) {
    return foldableLoad(value, sizeOf(value)) != null;
  }

  /** Lets the allocator exchange two inputs if the op allows it and the second has a place. */
  void mayCommute(Slot first, Source second) {
    if (root().op().isCommutative() && second instanceof Slot slot) {
      machine().commutative(first.index(), slot.index());
    }
  }

  private @Nullable Instruction foldableLoad(Value value, Size size) {
    Instruction load = selection().foldableLoad(value);
    return load != null && load.attribute(Access.class).storage().bytes() >= size.bytes()
        ? load
        : null;
  }
}
