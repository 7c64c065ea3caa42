package dev.tenon.codegen.mir;

import dev.tenon.ir.Instruction;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One target instruction, or a sequence of them that nothing may come between. The payload says
 * what it does; the operands, numbered in the order they were added, say what it needs.
 *
 * <pre>
 * block.add(new MachineInstruction(ADD).use(a).useAny(b).defReusing(sum, 0).commutative(0, 1));
 * // after allocation: add place(0), place(1)
 * </pre>
 *
 * <p>An instruction runs in four steps, and two operands share a register only if this order makes
 * that harmless:
 *
 * <ol>
 *   <li>Temporaries and early definitions are written.
 *   <li>Uses are read.
 *   <li>Clobbered registers are destroyed, a safepoint's collection happens, and definitions are
 *       written.
 *   <li>Late uses and state values are read.
 * </ol>
 *
 * <p>An instruction never changes the place of a use, unless that is also clobbered or defined.
 * Condition flags and scratch registers hold nothing between instructions, because moves are
 * inserted there: a comparison and its branch are one instruction.
 */
public final class MachineInstruction {
  /** When an operand is read or written. */
  public enum Role {
    USE,
    LATE_USE,
    DEF,
    EARLY_DEF,
    TEMP;

    /** Returns whether the operand is read. */
    public boolean isUse() {
      return this == USE || this == LATE_USE;
    }
  }

  /** Where an operand may be. */
  public enum Constraint {
    /** In any register of its class. */
    REGISTER,
    /** In a register or in memory; never {@link Place#CONSTANT}. Uses only. */
    ANY,
    /** In the place given by {@link MachineInstruction#detail}. */
    FIXED,
    /** In the register of the use whose index is {@link MachineInstruction#detail}. */
    REUSE
  }

  /** The value of a temporary operand, which has none. */
  public static final int NO_VALUE = -1;

  private static final Role[] ROLES = Role.values();
  private static final Constraint[] CONSTRAINTS = Constraint.values();
  private static final RegisterClass[] CLASSES = RegisterClass.values();
  private static final int[] EMPTY = {};

  // Each operand takes STRIDE consecutive ints. Its shape holds the role and the constraint.
  private static final int VALUE = 0;
  private static final int SHAPE = 1;
  private static final int DETAIL = 2;
  private static final int PLACE = 3;
  private static final int STRIDE = 4;
  private static final int ROLE_BITS = 3;
  private static final int USUAL_OPERANDS = 3;

  private final Object payload;
  private int[] operands = EMPTY;
  private int operandCount;
  private int commutingFirst = -1;
  private int commutingSecond = -1;
  private long clobbers;
  private boolean call;
  private boolean safepoint;
  private int[] stateValues = EMPTY;
  private int[] statePlaces = EMPTY;
  private @Nullable ReferenceMap referenceMap;
  private @Nullable Instruction source;

  /** Creates an instruction with no operands. Dumps show the payload's {@code toString}. */
  public MachineInstruction(Object payload) {
    this.payload = payload;
  }

  /** Returns what the instruction does: the target's own object, or an allocator's {@link Move}. */
  public Object payload() {
    return payload;
  }

  /** Returns the instruction of the IR that it was selected for, if there is one. */
  public @Nullable Instruction source() {
    return source;
  }

  /** Records the instruction of the IR that it was selected for. */
  public void setSource(@Nullable Instruction selected) {
    source = selected;
  }

  /** Adds a use in a register. */
  public MachineInstruction use(int value) {
    return add(value, Role.USE, Constraint.REGISTER, 0);
  }

  /** Adds a use in a register or in memory. */
  public MachineInstruction useAny(int value) {
    return add(value, Role.USE, Constraint.ANY, 0);
  }

  /** Adds a use in a given register, or in the outgoing argument {@link Place#stack}. */
  public MachineInstruction useFixed(int value, int place) {
    return add(value, Role.USE, Constraint.FIXED, place);
  }

  /** Adds a use in a register that the instruction neither defines nor clobbers. */
  public MachineInstruction useLate(int value) {
    return add(value, Role.LATE_USE, Constraint.REGISTER, 0);
  }

  /** Adds a definition in a register, which may be that of a use. */
  public MachineInstruction def(int value) {
    return add(value, Role.DEF, Constraint.REGISTER, 0);
  }

  /** Adds a definition in a register that no other operand has. */
  public MachineInstruction defEarly(int value) {
    return add(value, Role.EARLY_DEF, Constraint.REGISTER, 0);
  }

  /** Adds a definition in a given allocatable register, or in {@link Place#incoming}. */
  public MachineInstruction defFixed(int value, int place) {
    return add(value, Role.DEF, Constraint.FIXED, place);
  }

  /**
   * Adds a definition that overwrites the register of an earlier {@link #use}, as a two-address
   * instruction does. The allocator copies the input if it is still needed. Another plain use of
   * the same value may be in that register too.
   */
  public MachineInstruction defReusing(int value, int useIndex) {
    if (useIndex >= operandCount
        || role(useIndex) != Role.USE
        || constraint(useIndex) != Constraint.REGISTER) {
      throw new IllegalArgumentException(payload + ": operand " + useIndex + " cannot be reused");
    }
    return add(value, Role.DEF, Constraint.REUSE, useIndex);
  }

  /** Adds a temporary register that no other operand has. */
  public MachineInstruction temp(RegisterClass registerClass) {
    return add(NO_VALUE, Role.TEMP, Constraint.REGISTER, registerClass.ordinal());
  }

  /** Adds a given register as a temporary. Unlike a clobbered one, it holds no use. */
  public MachineInstruction tempFixed(int register) {
    return add(NO_VALUE, Role.TEMP, Constraint.FIXED, register);
  }

  /** Lets the allocator exchange the values of two uses, where that saves a move. */
  public MachineInstruction commutative(int firstUse, int secondUse) {
    commutingFirst = firstUse;
    commutingSecond = secondUse;
    return this;
  }

  /** Adds to the set of registers that the instruction destroys after reading its uses. */
  public MachineInstruction clobber(long registers) {
    clobbers |= registers;
    return this;
  }

  /**
   * Marks a call. Its callee keeps as much of the {@linkplain Frame#calleeSaved callee-saved}
   * registers as this function must, so clobbering one, for the sake of its other bits, saves none.
   */
  public MachineInstruction call() {
    call = true;
    return this;
  }

  /**
   * Sets the values of the frame state, which may repeat and may be constants. They stay where they
   * happen to be, and are intact during and after the instruction. The array is kept and never
   * changed; instructions with the same state are cheapest when they share one array.
   */
  public MachineInstruction state(int... values) {
    stateValues = values;
    return this;
  }

  /**
   * Marks a call or poll, during which objects may move and after which the code goes on. A guard
   * that deoptimizes is not one; see {@link ReferenceMap#ofState}.
   */
  public MachineInstruction safepoint() {
    safepoint = true;
    return this;
  }

  /** Returns the number of operands, which does not count state values. */
  public int operandCount() {
    return operandCount;
  }

  /** Returns an operand's value, or {@link #NO_VALUE} for a temporary. */
  public int value(int operand) {
    return operands[operand * STRIDE + VALUE];
  }

  /** Returns when an operand is read or written. */
  public Role role(int operand) {
    return ROLES[operands[operand * STRIDE + SHAPE] & ((1 << ROLE_BITS) - 1)];
  }

  /** Returns where an operand may be. */
  public Constraint constraint(int operand) {
    return CONSTRAINTS[operands[operand * STRIDE + SHAPE] >> ROLE_BITS];
  }

  /** Returns the place of a fixed operand, or the index of the use that a definition reuses. */
  public int detail(int operand) {
    return operands[operand * STRIDE + DETAIL];
  }

  /** Returns the class of an operand added by {@link #temp}. */
  public RegisterClass tempClass(int operand) {
    return CLASSES[detail(operand)];
  }

  /** Returns the {@link Place} that the allocator gave an operand. */
  public int place(int operand) {
    return operands[operand * STRIDE + PLACE];
  }

  /** Returns the use that may be exchanged with the given one, or -1. */
  public int commutesWith(int operand) {
    if (operand == commutingFirst) {
      return commutingSecond;
    }
    return operand == commutingSecond ? commutingFirst : -1;
  }

  /** Returns the set of clobbered registers. */
  public long clobbers() {
    return clobbers;
  }

  /** Returns whether {@link #call} was called. */
  public boolean isCall() {
    return call;
  }

  /** Returns whether {@link #safepoint} was called. */
  public boolean isSafepoint() {
    return safepoint;
  }

  /** Returns the values of the frame state. Do not change the array. */
  public int[] stateValues() {
    return stateValues;
  }

  /**
   * Returns the place of each state value; that of a constant is {@link Place#CONSTANT}. Do not
   * change the array: instructions whose states are in the same places may share it.
   */
  public int[] statePlaces() {
    return statePlaces;
  }

  /**
   * Returns every place that holds a reference which is in the state or needed after this
   * safepoint. Arguments that the callee takes over are not listed.
   */
  public ReferenceMap referenceMap() {
    if (referenceMap == null) {
      throw new IllegalStateException(payload + " is not an allocated safepoint");
    }
    return referenceMap;
  }

  /** Returns whether the allocator has set a reference map. */
  public boolean hasReferenceMap() {
    return referenceMap != null;
  }

  /** For allocators: sets the place of an operand. */
  public void setPlace(int operand, int place) {
    operands[operand * STRIDE + PLACE] = place;
  }

  /** For allocators: exchanges the values of the {@link #commutative} uses. */
  public void commute() {
    int first = value(commutingFirst);
    operands[commutingFirst * STRIDE + VALUE] = value(commutingSecond);
    operands[commutingSecond * STRIDE + VALUE] = first;
  }

  /** For allocators: sets the places of the state values, and keeps the array. */
  public void setStatePlaces(int[] places) {
    statePlaces = places;
  }

  /** For allocators: sets the reference map of a safepoint. */
  public void setReferenceMap(ReferenceMap map) {
    referenceMap = map;
  }

  private MachineInstruction add(int value, Role role, Constraint constraint, int detail) {
    int base = operandCount++ * STRIDE;
    if (base == operands.length) {
      operands = Arrays.copyOf(operands, Math.max(2 * base, USUAL_OPERANDS * STRIDE));
    }
    operands[base + VALUE] = value;
    operands[base + SHAPE] = constraint.ordinal() << ROLE_BITS | role.ordinal();
    operands[base + DETAIL] = detail;
    operands[base + PLACE] = Place.NONE;
    return this;
  }
}
