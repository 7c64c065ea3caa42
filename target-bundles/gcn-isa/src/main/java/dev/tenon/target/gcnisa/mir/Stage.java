package dev.tenon.target.gcnisa.mir;

import java.util.Locale;

/** How far a kernel has come, which decides the rules that hold for it. */
public enum Stage {
  /** Values are temporaries, and few have registers. */
  SSA,
  /** Still SSA, with phis and pseudo instructions, but every temporary has its registers. */
  ALLOCATED,
  /** Only hardware instructions on registers. The logical CFG means nothing any more. */
  LOWERED,
  /** Also has its waits and no-ops, and is ready to encode. */
  FINAL;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
