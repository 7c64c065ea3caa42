package dev.tenon.target.x86.select;

import dev.tenon.ir.Op;
import dev.tenon.plugin.Machine;
import java.util.Set;

/** The extensions beyond SSE2 that selection makes use of, and so the ops that it can select. */
public record Features(
    boolean sse41,
    boolean popcnt,
    boolean lzcnt,
    boolean bmi1,
    boolean bmi2,
    boolean avx,
    boolean fma) {

  /** Those of a machine. A host may switch AVX off, and FMA goes with it. */
  public static Features of(Machine machine) {
    Set<String> names = machine.features();
    boolean avx = names.contains("avx");
    return new Features(
        names.contains("sse4_1"),
        names.contains("popcnt"),
        names.contains("lzcnt"),
        names.contains("bmi1"),
        names.contains("bmi2"),
        avx,
        avx && names.contains("fma"));
  }

  /** Whether there is a rule for the op on this machine. No rule depends on the operands' kind. */
  public boolean supports(Op op) {
    return switch (op) {
      case BIT_COUNT -> popcnt;
      case LEADING_ZEROS -> lzcnt;
      case TRAILING_ZEROS -> bmi1;
      case FLOOR, CEIL, RINT -> sse41;
      case FMA -> fma;
      case REFINE, EXTENSION -> false;
      default -> op.level() != Op.Level.JAVA;
    };
  }
}
