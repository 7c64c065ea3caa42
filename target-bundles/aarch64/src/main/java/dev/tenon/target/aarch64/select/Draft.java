package dev.tenon.target.aarch64.select;

import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.RegisterClass;
import dev.tenon.codegen.select.CpuDraft;
import dev.tenon.codegen.select.Selection;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.target.aarch64.asm.Size;
import dev.tenon.target.aarch64.emit.Emitter;
import org.jspecify.annotations.Nullable;

/** A machine instruction for AArch64, and what its rules ask about the values that it may fold. */
final class Draft extends CpuDraft<Emitter, Slot> {
  /** What {@link #distance} gives for a value that is no shift by a constant. */
  static final int NO_SHIFT = -1;

  private final Features features;

  Draft(Selection selection, Features features, Instruction root) {
    super(selection, root);
    this.features = features;
  }

  /** The width of the register that holds a scalar. */
  static Size sizeOf(Value value) {
    return value.kind().bits() == Long.SIZE ? Size.DOUBLE : Size.WORD;
  }

  /** Whether the value is a constant whose bits are known: any but an object. */
  static boolean isNumber(Value value) {
    return value instanceof Constant constant && constant.object() == null;
  }

  /** The bits of a value that {@link #isNumber}. */
  static long bits(Value value) {
    return ((Constant) value).bits();
  }

  /** Whether all bits of a scalar are zero. */
  static boolean isZero(Value value) {
    return isNumber(value) && bits(value) == 0;
  }

  /** How far the value shifts or rotates its operand, if it is such an op with a constant. */
  static int distance(Value value, Op op) {
    return value.is(op) && isNumber(operand(value, 1))
        ? (int) bits(operand(value, 1)) & (value.kind().bits() - 1)
        : NO_SHIFT;
  }

  /** An operand of a value that is known to be an instruction. */
  static Value operand(Value instruction, int index) {
    return ((Instruction) instruction).operand(index);
  }

  Features features() {
    return features;
  }

  @Override
  protected Slot operand(MachineInstruction instruction, int index) {
    return new Slot(instruction, index);
  }

  /**
   * An input that is read at its own width, or at less. It is found in the register of another
   * value if only a cut, or a conversion that changes no bit, lies between the two.
   */
  Slot read(Value value) {
    Value bits = untruncated(value);
    while (bits.is(Op.ZEXT)
        || (bits.is(Op.FROM_BOOL) && !selection().isNeeded(bits))
        || (bits.is(Op.PART) && ((Instruction) bits).attribute(Integer.class) == 0)) {
      bits = operand(bits, 0);
    }
    return use(bits);
  }

  /** As {@link #read}, for a field that can name the zero register. */
  Source readOrZero(Value value) {
    return isZero(value) ? Source.ZERO : read(value);
  }

  /** A vector register that no other operand has. */
  Slot vectorTemp() {
    return operand(machine().temp(RegisterClass.FLOAT), machine().operandCount() - 1);
  }

  /** As {@link #single}, for an op that costs too much to be moved out of its block. */
  @Nullable Instruction near(Value value, Op op) {
    Instruction found = single(value, op);
    return found != null && found.block() == root().block() ? found : null;
  }

  /** The operand of a complement that has no other user, or null. */
  @Nullable Value complemented(Value value) {
    Instruction not = single(value, Op.XOR);
    return not != null && not.operand(1).is(-1) ? not.operand(0) : null;
  }

  /** The result is an input's register under another type, which takes no code. */
  void retype(Value value) {
    defReusing(use(value));
  }
}
