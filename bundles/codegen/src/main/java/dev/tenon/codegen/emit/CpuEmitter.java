package dev.tenon.codegen.emit;

import dev.tenon.code.MachineCode;
import dev.tenon.code.Safepoint;
import dev.tenon.codegen.link.FrameCode;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.Move;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Trap;
import dev.tenon.plugin.Stress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Writes one allocated and laid-out function, and gives each {@link Payload} what it needs. A
 * target adds its assembler, its jumps and the allocator's moves.
 *
 * @param <E> the subclass itself
 */
@ConsumerType
public abstract class CpuEmitter<E extends CpuEmitter<E>> implements Blocks.Writer {
  private final MachineFunction function;
  private final Assembly assembly;
  private final Locations locations;
  private final Blocks blocks;
  private FrameCode frame;
  private boolean guardsMayFail;

  /**
   * Prepares to write a function.
   *
   * @param assembly comes from {@link #assemblyFor}
   * @param frame writes into that assembly
   * @param firstFloatRegister see {@link Locations}
   */
  protected CpuEmitter(
      MachineFunction function, Assembly assembly, FrameCode frame, int firstFloatRegister) {
    this.function = function;
    this.assembly = assembly;
    this.frame = frame;
    this.locations = new Locations(function, frame.size(), firstFloatRegister);
    this.blocks = new Blocks(function);
  }

  /** An empty assembly that knows what vectors the function holds. */
  protected static Assembly assemblyFor(MachineFunction function) {
    Assembly assembly = new Assembly();
    assembly.holdVectors(function.vectorBytes());
    return assembly;
  }

  /** Writes a copy, a spill, a reload or a constant that the allocator has inserted. */
  protected abstract void move(Move move);

  /** Comes before a call, a return or a throw hands the vector registers to other code. */
  public void releaseVectors() {}

  /** Writes the whole function, with the deoptimizations that the stress asks for. */
  public MachineCode emit(Map<FrameArea, Integer> areas, Stress stress) {
    frame = frame.under(stress, areas);
    guardsMayFail = stress.has(Stress.Kind.GUARDS);
    frame.enter();
    blocks.write(assembly.code(), this);
    return assembly.finish(frame.size(), areas);
  }

  @Override
  @SuppressWarnings("unchecked") // A function's payloads are those of the target that emits it.
  public void write(MachineInstruction instruction) {
    assembly.comesFrom(instruction.source());
    if (instruction.payload() instanceof Move move) {
      move(move);
    } else {
      ((Payload<E>) instruction.payload()).write((E) this);
    }
  }

  /** The function that is being written. */
  public MachineFunction function() {
    return function;
  }

  /** Sites, literals and out-of-line paths. */
  public Assembly assembly() {
    return assembly;
  }

  /** The host's code sequences. */
  public FrameCode frame() {
    return frame;
  }

  /** The edges of the block being written. */
  public Blocks blocks() {
    return blocks;
  }

  /** Places a label at the next instruction. */
  public void bind(Label label) {
    assembly.code().bind(label);
  }

  /** The distance from the stack pointer to a place in memory. */
  public int stackOffset(int place) {
    return locations.stackOffset(place);
  }

  /** The distance from the stack pointer to the frame area with this handle. */
  public int areaOffset(int area) {
    return function.frame().areaOffset(area);
  }

  /** The place of an {@link Assembly#table} of so many edges of the block being written. */
  public Label jumpTable(int edges) {
    List<Label> targets = new ArrayList<>(edges);
    for (int edge = 0; edge < edges; edge++) {
      targets.add(blocks.successor(edge));
    }
    return assembly.table(targets);
  }

  /** Comes before the code of a machine instruction that does the work of a guard. */
  public void beforeGuard(MachineInstruction instruction, Instruction guard) {
    if (guardsMayFail && !guard.attribute(Trap.class).committed()) {
      frame.mayFail(guard.attribute(Trap.class), safepoint(instruction, guard.requiredState()));
    }
  }

  /** An out-of-line path that takes the trap of a guard whose work an instruction does. */
  public Label trapPath(MachineInstruction instruction, Instruction guard) {
    return trapPath(guard, safepoint(instruction, guard.requiredState()));
  }

  private Label trapPath(Instruction guard, Safepoint safepoint) {
    return assembly.outOfLine(() -> frame.trap(guard.attribute(Trap.class), safepoint));
  }

  /** Records that the very next access stands in for a guard: if it faults, the trap is taken. */
  public void faultsInPlaceOf(MachineInstruction instruction, Instruction guard) {
    Safepoint safepoint = safepoint(instruction, guard.requiredState());
    assembly.fault(trapPath(guard, safepoint), safepoint);
  }

  /** Where the instruction's state and references are. */
  public Safepoint safepoint(MachineInstruction instruction, FrameState state) {
    return locations.safepoint(instruction, state);
  }
}
