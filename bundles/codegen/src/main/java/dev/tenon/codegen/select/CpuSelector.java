package dev.tenon.codegen.select;

import dev.tenon.code.Safepoint;
import dev.tenon.codegen.emit.Blocks;
import dev.tenon.codegen.emit.CpuEmitter;
import dev.tenon.codegen.emit.Payload;
import dev.tenon.codegen.link.Convention;
import dev.tenon.codegen.link.FunctionConventions;
import dev.tenon.codegen.link.MachineRegister;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.Place;
import dev.tenon.codegen.mir.RegisterFile;
import dev.tenon.ir.Block;
import dev.tenon.ir.Callee;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import java.util.Arrays;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The rules that are the same on every CPU: parameters, calls, returns, branches, guards, traps and
 * polls. A target adds the rest.
 *
 * <p>Code that others compiled may leave anything in the unused bits of a register, so an int that
 * comes from there is {@linkplain #extend extended}.
 *
 * @param <E> the target's emitter
 * @param <D> its drafts
 */
@ConsumerType
public abstract class CpuSelector<E extends CpuEmitter<E>, D extends CpuDraft<E, ?>>
    implements Selection.Rules {
  private static final List<Storage> BELOW_INT =
      List.of(Storage.BOOLEAN, Storage.BYTE, Storage.CHAR, Storage.SHORT);

  /** The selection that these rules serve. */
  protected final Selection selection;

  private final FunctionConventions conventions;

  /** The rules for one function, which is called and calls by these conventions. */
  protected CpuSelector(Selection selection, FunctionConventions conventions) {
    this.selection = selection;
    this.conventions = conventions;
  }

  /** Starts a machine instruction. */
  protected abstract D draft(Instruction root);

  /** Selects an instruction that this class has no rule for. */
  protected abstract void selectOther(Instruction root);

  /** Adds to the draft the operands that it takes to test a truth value. */
  protected abstract BranchTest<E> test(D draft, Value truth);

  /** Where a function leaves a result of this kind, or its exception. */
  protected abstract MachineRegister resultRegister(Kind kind);

  /** Makes a register whose low bytes hold such storage hold that int as the target keeps ints. */
  protected abstract void extend(E out, Storage storage, int register);

  @Override
  public void enter(Block entry) {
    Value[] parameters = new Value[entry.parameterCount()];
    Arrays.setAll(parameters, entry::parameter);
    int[] places = conventions.entryConvention().places(parameters);
    Enter code = new Enter();
    MachineInstruction enter = new MachineInstruction(code);
    for (int i = 0; i < places.length; i++) {
      if (!selection.isNeeded(parameters[i])) {
        continue;
      }
      boolean inRegister = Place.isRegister(places[i]);
      enter.defFixed(
          selection.result(parameters[i]),
          inRegister ? places[i] : Place.incoming(Place.offset(places[i])));
      if (inRegister && parameters[i].kind() == Kind.I32) {
        code.ints |= 1L << places[i];
      }
    }
    selection.add(enter);
  }

  @Override
  public void select(Instruction root) {
    switch (root.op()) {
      case GUARD -> guard(draft(root), root);
      case DEOPTIMIZE -> deoptimize(draft(root), root);
      case POLL -> poll(draft(root), root.requiredState());
      case KEEP_ALIVE -> draft(root).machine().state(selection.useAll(List.of(root.operands())));
      case BRANCH -> branch(draft(root), root);
      case CALL -> call(draft(root), root);
      case RETURN, UNWIND -> leave(draft(root), root);
      default -> selectOther(root);
    }
  }

  private void guard(D draft, Instruction guard) {
    BranchTest<E> fails = test(draft, guard.operand(0)).negated();
    draft.guards(guard);
    draft.writes(out -> fails.jumpIfTrue(out, out.trapPath(draft.machine(), guard)));
  }

  private void deoptimize(D draft, Instruction deoptimize) {
    FrameState state = deoptimize.requiredState();
    Trap trap = deoptimize.attribute(Trap.class);
    draft.keep(state);
    draft.writes(out -> out.frame().trap(trap, out.safepoint(draft.machine(), state)));
  }

  private void poll(D draft, FrameState state) {
    draft.keep(state);
    draft.machine().safepoint();
    draft.writes(out -> out.frame().poll(out.safepoint(draft.machine(), state)));
  }

  private void branch(D draft, Instruction branch) {
    BranchTest<E> test = test(draft, branch.operand(0));
    draft.writes(
        out -> {
          Blocks blocks = out.blocks();
          // With no edge to fall into, the likelier one gets the first jump.
          boolean negate =
              blocks.fallsThrough(0)
                  || (!blocks.fallsThrough(1) && blocks.probability(1) > blocks.probability(0));
          (negate ? test.negated() : test).jumpIfTrue(out, blocks.successor(negate ? 1 : 0));
          int other = negate ? 0 : 1;
          if (!blocks.fallsThrough(other)) {
            out.jump(blocks.successor(other));
          }
        });
  }

  private void call(D draft, Instruction call) {
    Convention convention = conventions.convention(call.attribute(Callee.class));
    Value[] arguments = call.operands();
    int[] places = convention.places(arguments);
    MachineInstruction machine = draft.machine();
    for (int i = 0; i < places.length; i++) {
      machine.useFixed(selection.use(arguments[i]), places[i]);
    }
    RegisterFile registers = selection.registers();
    long preserved = MachineRegister.setOf(convention.preserved());
    boolean keepsVectors = (registers.floating() & ~preserved) == 0;
    if (!keepsVectors && selection.uses().hasVectors()) {
      preserved &= ~registers.floating();
    }
    machine.call().clobber(registers.allocatable() & ~preserved);
    boolean hasResult = selection.isNeeded(call);
    if (hasResult) {
      draft.defFixed(resultRegister(call.kind()));
    }
    FrameState state = call.state();
    if (state != null) {
      draft.keep(state);
      machine.safepoint();
    }
    Instruction next = call.next();
    boolean caught = next != null && next.op() == Op.CATCH;
    draft.writes(
        out -> {
          if (!keepsVectors) {
            out.releaseVectors();
          }
          Safepoint safepoint = state == null ? null : out.safepoint(machine, state);
          out.frame().call(call, safepoint, caught ? out.blocks().successor(1) : null);
          if (hasResult && !call.kind().isFloat() && call.kind().bits() < Long.SIZE) {
            extend(out, returnedAs(call.type()), resultRegister(call.kind()).number());
          }
        });
  }

  private void leave(D draft, Instruction exit) {
    if (exit.operandCount() > 0) {
      draft.useFixed(exit.operand(0), resultRegister(exit.operand(0).kind()));
    }
    draft.writes(
        out -> {
          out.releaseVectors();
          if (exit.op() == Op.RETURN) {
            out.frame().leave();
          } else {
            out.frame().unwind();
          }
        });
  }

  /** The least storage that holds the type. C defines no more of a function's result than that. */
  private static Storage returnedAs(Type type) {
    for (Storage storage : BELOW_INT) {
      Type range = Type.of(storage);
      if (type.kind().isInteger() && type.min() >= range.min() && type.max() <= range.max()) {
        return storage;
      }
    }
    return Storage.INT;
  }

  private final class Enter implements Payload<E> {
    /** The set of registers in which ints arrive. */
    private long ints;

    @Override
    public void write(E out) {
      for (long rest = ints; rest != 0; rest &= rest - 1) {
        extend(out, Storage.INT, Long.numberOfTrailingZeros(rest));
      }
    }

    @Override
    public String toString() {
      return "enter";
    }
  }
}
