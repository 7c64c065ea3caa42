package dev.tenon.count;

import java.util.List;

/**
 * Something to count in one method. All compiled and inlined copies of the method share its cells.
 *
 * @param subject for users: the bytecode, and the class or method that it names
 * @param keys those of a switch, in the instruction's order; otherwise none
 */
public record Counter(Kind kind, int bci, String subject, List<Integer> keys) {
  /** The cell of a branch that jumps, and of a type test that meets null. */
  public static final int YES = 1;

  /** The cell of one that does not. */
  public static final int NO = 0;

  /** The cell of a call that runs an inlined body. */
  public static final int INLINED = 0;

  /** The cell of a call that is really made. */
  public static final int CALLED = 1;

  /** How many classes a counter tells apart. The cell with this index counts all others. */
  public static final int CLASS_ROWS = 8;

  /**
   * From this cell on, each row has a word by which the host knows its class. It is zero until the
   * row is claimed.
   */
  public static final int CLASS_WORDS = CLASS_ROWS + 1;

  /** One with no keys. */
  public Counter(Kind kind, int bci, String subject) {
    this(kind, bci, subject, List.of());
  }

  /** What is counted, and in which cells. More may be added. */
  public enum Kind {
    /** Calls of the method. */
    ENTRIES,
    /** Entries and loop iterations of the method's own code, inlined loops included. */
    WORK,
    /** {@link #NO} and {@link #YES}. */
    BRANCHES,
    /** A cell for each key, and the last for the default. */
    SWITCHES,
    /** {@link #NO} and {@link #YES}. */
    NULLS,
    /** {@link #CLASS_ROWS} and {@link #CLASS_WORDS}. */
    TYPES,
    /** {@link #INLINED} and {@link #CALLED}. */
    CALLS
  }

  /** How many cells hold counts. */
  public int size() {
    return switch (kind) {
      case ENTRIES, WORK -> 1;
      case BRANCHES, NULLS, CALLS -> 2;
      case SWITCHES -> keys.size() + 1;
      case TYPES -> CLASS_ROWS + 1;
    };
  }
}
