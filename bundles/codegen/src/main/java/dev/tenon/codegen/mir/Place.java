package dev.tenon.codegen.mir;

/**
 * Where a value is, packed into an {@code int}: a register, a stack slot, an incoming stack
 * argument, or nowhere because it is a constant. The place of a register is its number.
 */
public final class Place {
  /** The place of an operand that has not been allocated yet. */
  public static final int NONE = -1;

  /** The place of a constant that is in no register; see {@link MachineFunction#constant}. */
  public static final int CONSTANT = -2;

  private static final int STACK = 1 << 28;
  private static final int INCOMING = 2 << 28;
  private static final int OFFSET = STACK - 1;

  private Place() {}

  /**
   * Returns the slot {@code offset} bytes above the stack pointer. Outgoing arguments and spill
   * slots are both named this way.
   */
  public static int stack(int offset) {
    return STACK | checked(offset);
  }

  /** Returns the slot that the caller knew as {@code stack(offset)}. */
  public static int incoming(int offset) {
    return INCOMING | checked(offset);
  }

  /** Returns whether the place is a register. */
  public static boolean isRegister(int place) {
    return place >= 0 && place < RegisterFile.LIMIT;
  }

  /** Returns whether the place is a slot in this frame or in the caller's. */
  public static boolean isMemory(int place) {
    return place >= STACK;
  }

  /** Returns whether the place is a slot in the caller's frame. */
  public static boolean isIncoming(int place) {
    return place >= INCOMING;
  }

  /** Returns the offset that a place in memory was made with. */
  public static int offset(int place) {
    return place & OFFSET;
  }

  /** Returns the place as dumps and error messages write it. */
  public static String describe(int place, RegisterFile registers) {
    if (isRegister(place)) {
      return registers.names().get(place);
    }
    if (isMemory(place)) {
      return (isIncoming(place) ? "incoming+" : "stack+") + offset(place);
    }
    return place == CONSTANT ? "constant" : "nowhere";
  }

  private static int checked(int offset) {
    if (offset < 0 || offset > OFFSET) {
      throw new IllegalArgumentException("stack offset out of range: " + offset);
    }
    return offset;
  }
}
