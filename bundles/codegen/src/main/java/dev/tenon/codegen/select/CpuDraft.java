package dev.tenon.codegen.select;

import dev.tenon.codegen.emit.CpuEmitter;
import dev.tenon.codegen.emit.Payload;
import dev.tenon.codegen.link.MachineRegister;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.RegisterClass;
import dev.tenon.codegen.mir.RegisterFile;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A machine instruction for one IR instruction. A rule first adds the operands, in terms of IR
 * values, and then says with {@link #writes} what code they make.
 *
 * <pre>
 * Slot left = draft.use(a);
 * Slot right = draft.use(b);
 * Slot result = draft.def();
 * draft.writes(out -> out.asm().sub(result.register(), left.register(), right.register()));
 * </pre>
 *
 * <p>{@link MachineInstruction} says which operands may share a register.
 *
 * @param <E> the target's emitter
 * @param <S> the target's operands, which know its type of register
 */
@ConsumerType
public abstract class CpuDraft<E extends CpuEmitter<E>, S extends DraftOperand> {
  /** The payload: a name for dumps, and code that is known only after the operands. */
  private final class Named implements Payload<E> {
    private @Nullable Payload<E> body;
    private @Nullable Instruction guard;

    @Override
    public void write(E out) {
      if (guard != null) {
        out.beforeGuard(machine, guard);
      }
      if (body != null) {
        body.write(out);
      }
    }

    @Override
    public String toString() {
      return root.op().mnemonic();
    }
  }

  private final Selection selection;
  private final Instruction root;
  private final Named payload = new Named();
  private final MachineInstruction machine = new MachineInstruction(payload);

  /** Appends a machine instruction to those of the instruction being selected, which is root. */
  protected CpuDraft(Selection selection, Instruction root) {
    this.selection = selection;
    this.root = root;
    selection.add(machine);
  }

  /** The target's view of an operand. */
  protected abstract S operand(MachineInstruction instruction, int index);

  /** The selection that the instruction is part of. */
  public Selection selection() {
    return selection;
  }

  /** The instruction so far, for constraints that have no method here. */
  public MachineInstruction machine() {
    return machine;
  }

  /** The instruction being selected. */
  public Instruction root() {
    return root;
  }

  /** Whether the value is the instruction being selected. */
  public boolean isRoot(Value value) {
    return value == root;
  }

  /** Whether the instruction being selected has this op. */
  public boolean selects(Op op) {
    return root.op() == op;
  }

  /** Whether an input is in the register, once registers are allocated. */
  public boolean reads(MachineRegister register) {
    for (int i = 0; i < machine.operandCount(); i++) {
      if (machine.role(i).isUse() && machine.place(i) == register.number()) {
        return true;
      }
    }
    return false;
  }

  /** The value as an instruction with this op that has no other user, or null. */
  public @Nullable Instruction single(Value value, Op op) {
    return value.is(op) && selection.uses().isSingle(value) ? (Instruction) value : null;
  }

  /** The long whose low half is the value, if nothing else needs that half; or else the value. */
  public Value untruncated(Value value) {
    Instruction cut = single(value, Op.TRUNC);
    return cut == null ? value : cut.operand(0);
  }

  /** An input in a register. */
  public S use(Value value) {
    return use(selection.use(selection.sameBits(value)));
  }

  /** As {@link #use(Value)}, for a machine value. */
  public S use(int value) {
    return last(machine.use(value));
  }

  /** As {@link #use}, for an instruction that ignores the upper half of an int's register. */
  public S useLow(Value value) {
    return use(untruncated(value));
  }

  /** An input in a register that neither the result nor a clobber takes. */
  public S useLate(Value value) {
    return last(machine.useLate(selection.use(value)));
  }

  /** An input in a register or a stack slot. */
  public S useAny(Value value) {
    return useAny(selection.use(selection.sameBits(value)));
  }

  /** Reads a machine value from a register or from a stack slot. */
  public S useAny(int value) {
    return last(machine.useAny(value));
  }

  /** Reads a value from this very register. */
  public void useFixed(Value value, MachineRegister register) {
    machine.useFixed(selection.use(value), register.number());
  }

  /** The result, in a register that may be an input's. */
  public S def() {
    return def(selection.result(root));
  }

  /** As {@link #def()}, for a machine value. */
  public S def(int value) {
    return last(machine.def(value));
  }

  /** The result, in a register that no input has. */
  public S defEarly() {
    return last(machine.defEarly(selection.result(root)));
  }

  /** The result, in the register of an input. */
  public void defReusing(S input) {
    machine.defReusing(selection.result(root), input.index());
  }

  /** Leaves the root's result in this very register. */
  public void defFixed(MachineRegister register) {
    machine.defFixed(selection.result(root), register.number());
  }

  /** A general register that no other operand has. */
  public S temp() {
    return last(machine.temp(RegisterClass.GENERAL));
  }

  /** Destroys a register, after the uses are read. */
  public void clobber(MachineRegister register) {
    machine.clobber(RegisterFile.setOf(register.number()));
  }

  /** Keeps the values of a frame state up to the end of the instruction. */
  public void keep(FrameState state) {
    machine.state(selection.useState(state));
  }

  /** Makes the instruction stand for a guard, and keeps that guard's state. */
  public void guards(Instruction guard) {
    payload.guard = guard;
    keep(guard.requiredState());
  }

  /**
   * Takes over the null check that an access can stand in for, if there is one.
   *
   * @return the guard, for {@link CpuEmitter#faultsInPlaceOf}; null if there is none
   */
  public @Nullable Instruction absorbNullCheck(Instruction access) {
    Instruction guard = selection.absorbNullCheck(access);
    if (guard != null) {
      guards(guard);
    }
    return guard;
  }

  /** Sets the code. Without this call the instruction has none. */
  public void writes(Payload<E> code) {
    payload.body = code;
  }

  private S last(MachineInstruction instruction) {
    return operand(instruction, instruction.operandCount() - 1);
  }
}
