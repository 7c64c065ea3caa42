package dev.tenon.codegen.mir;

import java.util.List;

/**
 * A target's registers, numbered from 0 to at most 63 across both classes. A set of registers is a
 * {@code long} with one bit for each.
 *
 * <p>A register in neither allocatable set is <em>reserved</em>. Each class has one reserved
 * <em>scratch</em> register, which holds nothing between instructions: inserted moves use it, and
 * so may the code of any one instruction.
 *
 * @param names the name of each register, by number
 * @param general the allocatable general registers; lower numbers are preferred
 * @param floating the allocatable floating-point registers
 * @param generalScratch the number of the general scratch register
 * @param floatScratch the number of the floating-point scratch register
 */
public record RegisterFile(
    List<String> names, long general, long floating, int generalScratch, int floatScratch) {

  /** The most registers that a target can have. */
  public static final int LIMIT = Long.SIZE;

  /** Checks that the classes and the scratch registers do not overlap. */
  public RegisterFile {
    names = List.copyOf(names);
    if (names.size() > LIMIT) {
      throw new IllegalArgumentException("more than " + LIMIT + " registers: " + names.size());
    }
    if ((general & floating) != 0) {
      throw new IllegalArgumentException("a register is in both classes");
    }
    if (((general | floating) & setOf(generalScratch, floatScratch)) != 0) {
      throw new IllegalArgumentException("a scratch register is allocatable");
    }
  }

  /** Returns the set of the given registers. */
  public static long setOf(int... registers) {
    long set = 0;
    for (int register : registers) {
      set |= 1L << register;
    }
    return set;
  }

  /** Returns every allocatable register, which is what a Java call clobbers. */
  public long allocatable() {
    return general | floating;
  }

  /** Returns the allocatable registers of one class. */
  public long allocatable(RegisterClass registerClass) {
    return registerClass == RegisterClass.GENERAL ? general : floating;
  }

  /** Returns the scratch register of one class. */
  public int scratch(RegisterClass registerClass) {
    return registerClass == RegisterClass.GENERAL ? generalScratch : floatScratch;
  }
}
