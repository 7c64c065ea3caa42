package dev.tenon.target.x86.select;

import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.RegisterClass;
import dev.tenon.codegen.mir.RegisterFile;
import dev.tenon.codegen.select.Selection;
import dev.tenon.ir.Access;
import dev.tenon.ir.Constant;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.asm.Size;
import dev.tenon.target.x86.emit.Code;
import dev.tenon.target.x86.emit.Emitter;
import org.jspecify.annotations.Nullable;

/**
 * The machine instruction for one IR instruction. A rule first adds the operands, in terms of IR
 * values, and then says with {@link #writes} what code they make.
 *
 * <pre>
 * Slot left = draft.use(a);
 * Source right = draft.any(b);
 * draft.defReusing(left);
 * draft.writes(out -> out.asm().alu(SUB, size, left.register(), right.resolve(out)));
 * </pre>
 *
 * <p>{@link MachineInstruction} says which operands may share a register.
 */
final class Draft {
  /** The payload: a name for dumps, and code that is known only after the operands. */
  private final class Named implements Code {
    private final Op op;
    private Code body = out -> {};
    private @Nullable Instruction guard;

    Named(Op op) {
      this.op = op;
    }

    @Override
    public void write(Emitter out) {
      if (guard != null) {
        out.beforeGuard(machine, guard);
      }
      body.write(out);
    }

    @Override
    public String toString() {
      return op.mnemonic();
    }
  }

  private final Selection selection;
  private final Features features;
  private final Instruction root;
  private final Named payload;
  private final MachineInstruction machine;

  Draft(Selection selection, Features features, Instruction root) {
    this.selection = selection;
    this.features = features;
    this.root = root;
    this.payload = new Named(root.op());
    this.machine = new MachineInstruction(payload);
    selection.add(machine);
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

  Selection selection() {
    return selection;
  }

  Features features() {
    return features;
  }

  MachineInstruction machine() {
    return machine;
  }

  /** Whether the value is the instruction being selected. */
  boolean isRoot(Value value) {
    return value == root;
  }

  /** Whether the instruction being selected has this op. */
  boolean selects(Op op) {
    return root.op() == op;
  }

  /** Whether an input is in the register, once registers are allocated. */
  boolean reads(Register register) {
    for (int i = 0; i < machine.operandCount(); i++) {
      if (machine.role(i).isUse() && machine.place(i) == register.number()) {
        return true;
      }
    }
    return false;
  }

  /** The value as an instruction with this op that has no other user, or null. */
  @Nullable Instruction single(Value value, Op op) {
    return value.is(op) && selection.uses().isSingle(value) ? (Instruction) value : null;
  }

  /** An input in a register. */
  Slot use(Value value) {
    return last(machine.use(selection.use(selection.sameBits(value))));
  }

  /** As {@link #use(Value)}, for a machine value. */
  Slot use(int value) {
    return last(machine.use(value));
  }

  /** As {@link #use}, for an instruction that ignores the upper half of an int's register. */
  Slot useLow(Value value) {
    return use(untruncated(value));
  }

  /** An input in a register that neither the result nor a clobber takes. */
  Slot useLate(Value value) {
    return last(machine.useLate(selection.use(value)));
  }

  /** An input in a register or a stack slot. */
  Slot useAny(Value value) {
    return last(machine.useAny(selection.use(selection.sameBits(value))));
  }

  Slot useAny(int value) {
    return last(machine.useAny(value));
  }

  void useFixed(Value value, Register register) {
    machine.useFixed(selection.use(value), register.number());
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

  /** The result, in a register that may be an input's. */
  Slot def() {
    return last(machine.def(selection.result(root)));
  }

  /** As {@link #def()}, for a machine value. */
  Slot def(int value) {
    return last(machine.def(value));
  }

  /** The result, in a register that no input has. */
  Slot defEarly() {
    return last(machine.defEarly(selection.result(root)));
  }

  /** The result, in the register of an input. */
  void defReusing(Slot input) {
    machine.defReusing(selection.result(root), input.index());
  }

  void defFixed(Register register) {
    machine.defFixed(selection.result(root), register.number());
  }

  Slot temp() {
    return last(machine.temp(RegisterClass.GENERAL));
  }

  void clobber(Register register) {
    machine.clobber(RegisterFile.setOf(register.number()));
  }

  /** Lets the allocator exchange two inputs if the op allows it and the second has a place. */
  void mayCommute(Slot first, Source second) {
    if (root.op().isCommutative() && second instanceof Slot slot) {
      machine.commutative(first.index(), slot.index());
    }
  }

  /** Keeps the values of a frame state up to the end of the instruction. */
  void keep(FrameState state) {
    machine.state(selection.useState(state));
  }

  /** Makes the instruction stand for a guard, and keeps that guard's state. */
  void guards(Instruction guard) {
    payload.guard = guard;
    keep(guard.requiredState());
  }

  /** Sets the code. Without this call the instruction has none. */
  void writes(Code code) {
    payload.body = code;
  }

  /** The long whose low half is the value, if nothing else needs that half; or else the value. */
  Value untruncated(Value value) {
    Instruction cut = single(value, Op.TRUNC);
    return cut == null ? value : cut.operand(0);
  }

  private @Nullable Instruction foldableLoad(Value value, Size size) {
    Instruction load = selection.foldableLoad(value);
    return load != null && load.attribute(Access.class).storage().bytes() >= size.bytes()
        ? load
        : null;
  }

  private static Slot last(MachineInstruction instruction) {
    return new Slot(instruction, instruction.operandCount() - 1);
  }
}
