package dev.tenon.codegen.allocate;

import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.MachineInstruction.Constraint;
import dev.tenon.codegen.mir.Place;
import dev.tenon.codegen.mir.RegisterClass;

/**
 * The facts about values and register classes that every step asks for, in flat arrays. Within the
 * allocator a class is {@link #GENERAL} or {@link #FLOAT}, so that it can index an array.
 */
final class Values {
  static final int NONE = -1;
  static final int GENERAL = 0;
  static final int FLOAT = 1;
  static final int CLASSES = 2;

  /** A call spares at most one register in this many. */
  private static final int FEW_SPARED = 6;

  final MachineFunction function;
  final int count;
  final long allocatable;

  /** The registers whose use costs the function a save and a restore. */
  final long calleeSaved;

  private final long[] classRegisters;
  private final byte[] classes;
  private final boolean[] permanent;
  private final boolean[] reference;

  Values(MachineFunction function) {
    this.function = function;
    count = function.valueCount();
    allocatable = function.registers().allocatable();
    calleeSaved = function.frame().calleeSaved();
    classRegisters = new long[] {function.registers().general(), function.registers().floating()};
    classes = new byte[count];
    permanent = new boolean[count];
    reference = new boolean[count];
    for (int value = 0; value < count; value++) {
      classes[value] = (byte) indexOf(function.type(value).registerClass());
      permanent[value] = function.permanentPlace(value) != Place.NONE;
      reference[value] = function.type(value).isReference();
    }
  }

  static int indexOf(RegisterClass registerClass) {
    return registerClass == RegisterClass.GENERAL ? GENERAL : FLOAT;
  }

  int classOf(int value) {
    return classes[value];
  }

  long registersOfClass(int registerClass) {
    return classRegisters[registerClass];
  }

  /** Returns the registers that could hold a value. */
  long registersFor(int value) {
    return classRegisters[classes[value]];
  }

  /** Returns whether a value is constant or pinned, and so is made anew instead of spilled. */
  boolean isPermanent(int value) {
    return permanent[value];
  }

  boolean isReference(int value) {
    return reference[value];
  }

  /**
   * Returns whether destroying these registers leaves next to none of a class. That is what the
   * allocator means by a <em>call</em>; HotSpot's Java calls spare only the frame pointer.
   */
  boolean wipesOut(long clobbers, int registerClass) {
    long registers = classRegisters[registerClass];
    return (clobbers & registers) != 0
        && Long.bitCount(registers & ~clobbers) <= Long.bitCount(registers) / FEW_SPARED;
  }

  /** Returns the register that an operand is fixed to, or {@link #NONE}. */
  static int fixedRegister(MachineInstruction instruction, int operand) {
    return instruction.constraint(operand) == Constraint.FIXED
            && Place.isRegister(instruction.detail(operand))
        ? instruction.detail(operand)
        : NONE;
  }

  /** Returns whether two states are one array, which is how a shared state is recognized. */
  static boolean isShared(int[] state, int[] other) {
    return state == other;
  }

  /**
   * Returns the lowest register of a set that is not empty. C1 has no intrinsic for counting
   * trailing zeros, but converting the lowest bit to a float leaves its number in the exponent.
   */
  static int first(long registers) {
    return (Float.floatToRawIntBits((float) (registers & -registers)) >> (Float.PRECISION - 1)
            & 0xff)
        - Float.MAX_EXPONENT;
  }

  static boolean contains(long registers, int register) {
    return register >= 0 && ((int) (registers >>> register) & 1) != 0;
  }

  /** Removes the unwanted registers from a set, unless that would leave none. */
  static long avoiding(long registers, long unwanted) {
    return (registers & ~unwanted) == 0 ? registers : registers & ~unwanted;
  }

  IllegalArgumentException malformed(String problem) {
    return new IllegalArgumentException(function.name() + ": " + problem);
  }
}
