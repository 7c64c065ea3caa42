package dev.tenon.codegen.mir;

import dev.tenon.plugin.Stress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function in machine IR. A target builds one and then runs, in this order:
 *
 * <pre>
 * RegisterAllocator.allocate(function);  // gives operands places, inserts moves
 * AllocationChecker.check(function);     // when verifying
 * BlockLayout.arrange(function);         // fills layout()
 * </pre>
 *
 * <p>A <em>value</em> (a virtual register) is a dense {@code int}. An ordinary value is defined
 * once, by an instruction or as a block parameter, and its definition dominates its uses. A
 * <em>constant</em> or a <em>pinned</em> value has no definition and can be used anywhere.
 *
 * <p>The first block is the entry. It has no predecessors and no parameters, and its first
 * instruction defines all incoming arguments with {@link MachineInstruction#defFixed}. Blocks may
 * be created in any order, unreachable ones are ignored, and control flow may be irreducible.
 */
public final class MachineFunction {
  private static final int INITIAL_VALUES = 64;

  private final String name;
  private final Frame frame = new Frame();
  private final ArrayList<MachineBlock> blocks = new ArrayList<>();
  private List<MachineBlock> layout = List.of();
  private MachineType[] types = new MachineType[INITIAL_VALUES];
  private @Nullable Object[] constants = new Object[INITIAL_VALUES];
  private int[] permanentPlaces = new int[INITIAL_VALUES];
  private int valueCount;
  private int vectorBytes;
  private RegisterFile registers;
  private Stress stress = Stress.NONE;

  /** Creates a function with no blocks. The name appears in dumps and errors. */
  public MachineFunction(String name, RegisterFile registers) {
    this.name = name;
    this.registers = registers;
  }

  /** Returns the name for dumps and errors. */
  public String name() {
    return name;
  }

  /** Returns the target's registers. */
  public RegisterFile registers() {
    return registers;
  }

  /** Before allocation: reserves every register that is not in the set. */
  public void restrictRegisters(long kept) {
    registers =
        new RegisterFile(
            registers.names(),
            registers.general() & kept,
            registers.floating() & kept,
            registers.generalScratch(),
            registers.floatScratch());
  }

  /** Under {@link Stress.Kind#ORDER}, has passes visit the blocks in a random legal order. */
  public void shuffleWith(Stress random) {
    stress = random;
  }

  /** Returns the edge of a block whose target is to be visited first: as a rule, the likeliest. */
  public int leadingEdge(MachineBlock block) {
    if (stress.has(Stress.Kind.ORDER)) {
      return stress.nextInt(block.successorCount());
    }
    int best = 0;
    for (int edge = 1; edge < block.successorCount(); edge++) {
      if (block.probability(edge) > block.probability(best)) {
        best = edge;
      }
    }
    return best;
  }

  /** Returns the stack frame. */
  public Frame frame() {
    return frame;
  }

  /** Adds a block that runs {@code frequency} times for each run of the entry block. */
  public MachineBlock newBlock(double frequency) {
    MachineBlock block = new MachineBlock(blocks.size(), frequency);
    blocks.add(block);
    return block;
  }

  /** Returns the first block. */
  public MachineBlock entry() {
    return blocks.get(0);
  }

  /** Returns the number of blocks; ids are below it. Allocation adds blocks on edges. */
  public int blockCount() {
    return blocks.size();
  }

  /** Returns the block with the given id. */
  public MachineBlock block(int id) {
    return blocks.get(id);
  }

  /** Returns the blocks to emit, in order and entry first. Empty before layout. */
  public List<MachineBlock> layout() {
    return layout;
  }

  /** For layout passes: sets the blocks to emit. */
  public void setLayout(List<MachineBlock> layout) {
    this.layout = List.copyOf(layout);
  }

  /** Adds an ordinary value. */
  public int newValue(MachineType type) {
    if (valueCount == types.length) {
      types = Arrays.copyOf(types, 2 * valueCount);
      constants = Arrays.copyOf(constants, 2 * valueCount);
      permanentPlaces = Arrays.copyOf(permanentPlaces, 2 * valueCount);
    }
    if (type.isVector()) {
      vectorBytes = Math.max(vectorBytes, type.bytes());
    }
    types[valueCount] = type;
    permanentPlaces[valueCount] = Place.NONE;
    return valueCount++;
  }

  /**
   * Adds a constant. It is never spilled: where it is needed, a move from {@link Place#CONSTANT}
   * makes it anew. Use one value for equal constants, so that a loop can keep it in one register.
   *
   * @param payload what the target needs to make the constant
   */
  public int newConstant(MachineType type, Object payload) {
    int value = newValue(type);
    constants[value] = payload;
    permanentPlaces[value] = Place.CONSTANT;
    return value;
  }

  /** Adds a value that is always in a reserved register, such as the current thread. */
  public int newPinned(MachineType type, int register) {
    if ((registers.allocatable() & 1L << register) != 0) {
      throw new IllegalArgumentException(registers.names().get(register) + " is not reserved");
    }
    int value = newValue(type);
    permanentPlaces[value] = register;
    return value;
  }

  /** Returns the number of values; all are below it. */
  public int valueCount() {
    return valueCount;
  }

  /** Returns the size of the widest vector among the values, or zero if there is none. */
  public int vectorBytes() {
    return vectorBytes;
  }

  /** Returns the type of a value. */
  public MachineType type(int value) {
    return types[value];
  }

  /** Returns whether the value came from {@link #newConstant}. */
  public boolean isConstant(int value) {
    return permanentPlaces[value] == Place.CONSTANT;
  }

  /** Returns the payload of a constant. */
  public Object constant(int value) {
    Object payload = constants[value];
    if (payload == null) {
      throw new IllegalArgumentException("v" + value + " is not a constant");
    }
    return payload;
  }

  /**
   * Returns where a value can always be found: {@link Place#CONSTANT} for a constant, the register
   * of a pinned value, and {@link Place#NONE} for an ordinary one.
   */
  public int permanentPlace(int value) {
    return permanentPlaces[value];
  }

  /** Returns the text dump, with places once they are allocated. */
  @Override
  public String toString() {
    return new MachinePrinter(this).print();
  }

  /** Returns one instruction as the dump writes it. */
  public String describe(MachineInstruction instruction) {
    return new MachinePrinter(this).print(instruction);
  }
}
