package dev.tenon.codegen.select;

import dev.tenon.analysis.Frequencies;
import dev.tenon.codegen.mir.Frame;
import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.MachineType;
import dev.tenon.codegen.mir.RegisterFile;
import dev.tenon.ir.Block;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Turns a lowered function into machine IR, with a target's {@link Rules}.
 *
 * <p>The walk goes backwards, so every user is seen before the value it uses. An instruction
 * without effects is selected only if some rule has asked for its result with {@link #use}. A rule
 * therefore folds an operand into its own instruction simply by using the operand's operands.
 */
public final class Selection {
  /** What a target adds. Each method appends machine instructions with {@link Selection#add}. */
  @ConsumerType
  public interface Rules {
    /** Defines those of the entry block's parameters that are needed, in one instruction. */
    void enter(Block entry);

    /** Selects any instruction but a jump, a catch or {@code thread}. */
    void select(Instruction instruction);
  }

  private static final int NONE = -1;

  private final Function function;
  private final MachineFunction machine;
  private final int threadRegister;
  private final Uses uses;
  private final Accesses accesses;
  private final int[] machineValues;
  private final BitSet needed = new BitSet();
  private final BitSet absorbed = new BitSet();
  private final IdentityHashMap<FrameState, int[]> states = new IdentityHashMap<>();
  private final Map<FrameArea, Integer> areas = new LinkedHashMap<>();
  private final Map<Lanes, Integer> vectorConstants = new HashMap<>();
  private final ArrayList<MachineInstruction> pending = new ArrayList<>();
  private @Nullable Instruction current;

  /**
   * Prepares to select one function.
   *
   * @param threadRegister the reserved register that holds the result of {@link Op#THREAD}
   * @param faultingBytes how far above address zero an access is certain to fault, and the host can
   *     carry on; zero for no implicit null checks
   */
  public Selection(
      Function function, RegisterFile registers, int threadRegister, int faultingBytes) {
    this.function = function;
    this.machine = new MachineFunction(function.name(), registers);
    this.threadRegister = threadRegister;
    this.uses = new Uses(function);
    this.accesses = new Accesses(function, faultingBytes);
    this.machineValues = new int[function.valueCount()];
    Arrays.fill(machineValues, NONE);
  }

  /** Selects the whole function. */
  public MachineFunction run(Rules rules) {
    List<Block> order = function.blocks();
    Frequencies frequencies = new Frequencies(function);
    MachineBlock[] blocks = new MachineBlock[function.blockCount()];
    for (Block block : order) {
      blocks[block.id()] = machine.newBlock(frequencies.of(block));
    }
    for (Block block : order.reversed()) {
      connect(block, blocks);
      select(block, blocks[block.id()], rules);
    }
    return machine;
  }

  /** Appends a machine instruction to those of the instruction being selected. */
  public void add(MachineInstruction instruction) {
    instruction.setSource(current);
    pending.add(instruction);
  }

  /** The machine value of an operand, which will now be computed. */
  public int use(Value value) {
    Value bits = uninterpreted(value);
    return bits.is(Op.VECTOR_CONSTANT)
        ? constant(((Instruction) bits).attribute(Lanes.class))
        : compute(bits);
  }

  private int compute(Value value) {
    needed.set(value.id());
    return result(value);
  }

  /** A vector is the same machine value however it is cut into lanes. */
  private static Value uninterpreted(Value value) {
    Value bits = value;
    while (bits.is(Op.REINTERPRET)) {
      bits = ((Instruction) bits).operand(0);
    }
    return bits;
  }

  /** The machine constant with these bits. Its payload is a {@link Lanes} of bytes. */
  public int constant(Lanes lanes) {
    Lanes bytes = lanes.reinterpreted(lanes.kind().reinterpreted(Storage.BYTE));
    Integer value = vectorConstants.get(bytes);
    if (value == null) {
      value = machine.newConstant(typeOf(bytes.kind()), bytes);
      vectorConstants.put(bytes, value);
    }
    return value;
  }

  /** A machine value that one of a rule's instructions hands to a later one. */
  public int newValue(MachineType type) {
    return machine.newValue(type);
  }

  /** The machine value that stands for a value, for the instruction that defines it. */
  public int result(Value value) {
    if (machineValues[value.id()] == NONE) {
      MachineType type = typeOf(value.kind());
      machineValues[value.id()] =
          value instanceof Constant constant
              ? machine.newConstant(type, constant)
              : value.is(Op.THREAD)
                  ? machine.newPinned(type, threadRegister)
                  : machine.newValue(type);
    }
    return machineValues[value.id()];
  }

  /** Whether anything uses the result of the instruction being selected, or a parameter. */
  public boolean isNeeded(Value value) {
    return needed.get(value.id());
  }

  /** The machine values of a state's {@link FrameState#variables}, which will now be computed. */
  public int[] useState(FrameState state) {
    int[] values = states.get(state);
    if (values == null) {
      List<Value> variables = state.variables();
      values = new int[variables.size()];
      for (int i = 0; i < values.length; i++) {
        // A host cannot be told of a constant vector, so that too gets a place.
        values[i] = compute(uninterpreted(variables.get(i)));
      }
      states.put(state, values);
    }
    return values;
  }

  /** As {@link #use}, for several values. */
  public int[] useAll(List<Value> values) {
    int[] used = new int[values.size()];
    for (int i = 0; i < used.length; i++) {
      used[i] = use(values.get(i));
    }
    return used;
  }

  /** The target's registers. */
  public RegisterFile registers() {
    return machine.registers();
  }

  /** How values are used. */
  public Uses uses() {
    return uses;
  }

  /**
   * The value as a load that may become a memory operand of the instruction being selected, or
   * null. Whatever the caller has folded on its way to the value must have a single use too.
   */
  public @Nullable Instruction foldableLoad(Value value) {
    return value instanceof Instruction load
            && (load.op() == Op.LOAD || (load.op() == Op.VECTOR_LOAD && load.mask() == null))
            && uses.isSingle(load)
            && !isNeeded(load) // Its one user may also have been folded into a later instruction.
            && accesses.canSink(load, Objects.requireNonNull(current))
        ? load
        : null;
  }

  /**
   * Takes over the null check that an access can stand in for: the guard will not be selected.
   *
   * @return the guard, whose trap a fault of the access must now lead to; null if there is none
   */
  public @Nullable Instruction absorbNullCheck(Instruction access) {
    Instruction guard = accesses.nullCheck(access);
    if (guard != null) {
      absorbed.set(guard.id());
    }
    return guard;
  }

  /**
   * Takes over the compare-and-swap that found a value, if the instruction being selected can do it
   * as its own first step. Whatever the caller has folded on its way to the value must have a
   * single use, as the value must.
   *
   * @return the compare-and-swap, which will not be selected; null if it stays where it is
   */
  public @Nullable Instruction absorbSwap(Value found, Value expected) {
    Instruction user = Objects.requireNonNull(current);
    // A guard that may fail at any time could do so before the swap, which its state says is done.
    boolean mayLeaveFirst = user.op() == Op.GUARD && !user.attribute(Trap.class).committed();
    if (found instanceof Instruction swap
        && swap.op() == Op.CAS
        && swap.operand(2) == expected
        && uses.isSingle(swap)
        && !isNeeded(swap)
        && !mayLeaveFirst
        && accesses.isNext(swap, user)) {
      absorbed.set(swap.id());
      return swap;
    }
    return null;
  }

  /**
   * For an object's address, the reference itself if the object cannot have moved when the
   * instruction being selected runs. That spares a copy. Any other value is its own answer.
   */
  public Value sameBits(Value value) {
    return value instanceof Instruction address
            && address.op() == Op.ADDRESS_OF
            && accesses.isUndisturbed(address, Objects.requireNonNull(current))
        ? address.operand(0)
        : value;
  }

  /** Makes room for an area in the frame, and returns its handle for {@link Frame#areaOffset}. */
  public int area(FrameArea area) {
    return areas.computeIfAbsent(area, key -> machine.frame().newArea(key.bytes()));
  }

  /** Each area's distance from the stack pointer, once registers are allocated. */
  public Map<FrameArea, Integer> areaOffsets() {
    Map<FrameArea, Integer> offsets = new LinkedHashMap<>(areas);
    offsets.replaceAll((area, handle) -> machine.frame().areaOffset(handle));
    return offsets;
  }

  private void connect(Block block, MachineBlock[] blocks) {
    MachineBlock from = blocks[block.id()];
    if (block != function.entry() && block.parameterCount() > 0) {
      int[] parameters = new int[block.parameterCount()];
      for (int i = 0; i < parameters.length; i++) {
        parameters[i] = result(block.parameter(i));
      }
      from.addParameters(parameters);
    }
    for (int i = 0; i < block.successorCount(); i++) {
      Edge edge = block.successor(i);
      MachineBlock to = blocks[edge.target().id()];
      if (i == 1 && block.terminator().op() == Op.CATCH) {
        from.addExceptionalSuccessor(to, edge.probability());
      } else {
        from.addSuccessor(to, edge.probability(), useAll(Arrays.asList(edge.arguments())));
      }
    }
  }

  private void select(Block block, MachineBlock into, Rules rules) {
    List<MachineInstruction> backwards = into.instructions();
    for (Instruction next = block.last(); next != null; next = next.previous()) {
      if (next.op() == Op.FRAME_ADDRESS) {
        area(next.attribute(FrameArea.class)); // The host may know it even if the code does not.
      }
      if (needsCode(next)) {
        current = next;
        rules.select(next);
        flush(backwards);
      }
    }
    if (block == function.entry()) {
      current = null;
      rules.enter(block);
      flush(backwards);
    }
    Collections.reverse(backwards);
  }

  private boolean needsCode(Instruction instruction) {
    return switch (instruction.op()) {
      case JUMP, CATCH, THREAD -> false;
      case TABLE -> instruction.edgeCount() > 1;
      case GUARD, CAS -> !absorbed.get(instruction.id());
      default -> isNeeded(instruction) || !instruction.effect().isRemovable();
    };
  }

  private void flush(List<MachineInstruction> backwards) {
    while (!pending.isEmpty()) {
      backwards.add(pending.removeLast());
    }
  }

  private static MachineType typeOf(Kind kind) {
    return switch (kind) {
      case I1, I32 -> MachineType.INT32;
      case I64 -> MachineType.INT64;
      case F32 -> MachineType.FLOAT32;
      case F64 -> MachineType.FLOAT64;
      case REF -> MachineType.REFERENCE;
      case NARROW -> MachineType.NARROW_REFERENCE;
      case VOID -> throw new IllegalArgumentException("a void instruction is used as a value");
      default -> MachineType.ofVector(kind.bits() / Byte.SIZE);
    };
  }
}
