package dev.tenon.target.x86.emit;

import dev.tenon.code.MachineCode;
import dev.tenon.code.Safepoint;
import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.emit.Blocks;
import dev.tenon.codegen.emit.Label;
import dev.tenon.codegen.emit.Locations;
import dev.tenon.codegen.link.FrameCode;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.Move;
import dev.tenon.codegen.mir.Place;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Trap;
import dev.tenon.plugin.Stress;
import dev.tenon.target.x86.asm.Address;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Operand;
import dev.tenon.target.x86.asm.Plain;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.link.FunctionLinkage;
import java.util.Map;

/** Writes one allocated and laid-out function, and gives each {@link Code} what it needs. */
public final class Emitter implements Blocks.Writer {
  private static final int LOOP_ALIGNMENT = 16;

  private final MachineFunction function;
  private final Assembly assembly = new Assembly();
  private final Assembler assembler;
  private final Locations locations;
  private final Blocks blocks;
  private FrameCode frame;
  private boolean guardsMayFail;

  /** With {@code vex}, floating-point instructions get their AVX encodings. */
  public Emitter(MachineFunction function, FunctionLinkage linkage, boolean vex) {
    this.function = function;
    this.assembler = new Assembler(assembly.code(), vex);
    assembly.holdVectors(function.vectorBytes());
    this.frame = linkage.frame(function.frame(), assembly, assembler);
    this.locations = new Locations(function, frame.size(), Register.XMM0.number());
    this.blocks = new Blocks(function);
  }

  /** Writes the whole function, with the deoptimizations that the stress asks for. */
  public MachineCode emit(Map<FrameArea, Integer> areas, Stress stress) {
    frame = frame.under(stress, areas);
    guardsMayFail = stress.has(Stress.Kind.GUARDS);
    return emit(areas);
  }

  /** Writes the whole function. */
  public MachineCode emit(Map<FrameArea, Integer> areas) {
    frame.enter();
    blocks.write(assembly.code(), this);
    return assembly.finish(frame.size(), areas);
  }

  @Override
  public void alignLoop() {
    assembler.align(LOOP_ALIGNMENT, 0);
  }

  @Override
  public void write(MachineInstruction instruction) {
    if (instruction.payload() instanceof Move move) {
      Moves.write(function, move, this);
    } else {
      ((Code) instruction.payload()).write(this);
    }
  }

  @Override
  public void jump(Label target) {
    assembler.jump(target);
  }

  /** The assembler. */
  public Assembler asm() {
    return assembler;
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

  /** The register or stack slot that a place stands for. */
  public Operand operand(int place) {
    return Place.isRegister(place)
        ? Register.of(place)
        : Address.of(Register.RSP, locations.stackOffset(place));
  }

  /** The distance from the stack pointer to the frame area with this handle. */
  public int areaOffset(int area) {
    return function.frame().areaOffset(area);
  }

  /** The address of a number that is kept after the code. */
  public Address literal(long bits, int bytes) {
    return Address.of(assembly.literal(bits, bytes));
  }

  /**
   * Comes before other code takes over the vector registers. If that code has SSE instructions,
   * upper halves that are in use would make each of them slow.
   */
  public void releaseUpperHalves() {
    if (assembly.vectorBytes() > Register.XMM_BYTES) {
      assembler.plain(Plain.VZEROUPPER);
    }
  }

  /** Comes before the code of a machine instruction that does the work of a guard. */
  public void beforeGuard(MachineInstruction instruction, Instruction guard) {
    if (guardsMayFail && !guard.attribute(Trap.class).committed()) {
      frame.mayFail(guard.attribute(Trap.class), safepoint(instruction, guard.requiredState()));
    }
  }

  /** Where the instruction's state and references are. */
  public Safepoint safepoint(MachineInstruction instruction, FrameState state) {
    return locations.safepoint(instruction, state);
  }
}
