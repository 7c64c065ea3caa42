package dev.tenon.ir;

/** What an instruction does besides giving a result, and so what may be done to it. */
public enum Effect {
  /** Nothing. It can be numbered, removed, and moved anywhere below its operands. */
  NONE,
  /** It touches no memory, but holds only where it stands. It can be removed if unused. */
  PINNED,
  /** It reads memory that may change. It can be removed if unused. */
  READS,
  /** It gives a new object. It can be removed if unused. */
  ALLOCATES,
  /** It must stay, but the interpreter could do it again unnoticed: a guard or a poll. */
  CHECKS,
  /** It changes or orders memory, or may do anything. It must happen exactly once. */
  WRITES,
  /** It ends a block. */
  ENDS;

  /** Whether an instruction is dead when nothing uses its result. */
  public boolean isRemovable() {
    return this == NONE || this == PINNED || this == READS || this == ALLOCATES;
  }
}
