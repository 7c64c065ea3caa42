package dev.tenon.target.x86.select;

import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.plugin.Machine;
import dev.tenon.target.x86.asm.Register;
import java.util.List;
import java.util.Set;

/**
 * The extensions beyond SSE2 that selection makes use of, and so the ops that it can select.
 *
 * @param avx512 whether it has AVX-512 as far as Ice Lake and Zen 4 do. Only vectors of 128 and 256
 *     bits use it
 * @param vectorBytes the size of the widest vectors: 16, or 32 with AVX2, unless the host allows
 *     less
 */
public record Features(
    boolean sse41,
    boolean sse42,
    boolean popcnt,
    boolean lzcnt,
    boolean bmi1,
    boolean bmi2,
    boolean avx,
    boolean avx2,
    boolean fma,
    boolean f16c,
    boolean avx512,
    int vectorBytes) {

  private static final List<String> AVX512 =
      List.of(
          "avx512f",
          "avx512vl",
          "avx512bw",
          "avx512dq",
          "avx512cd",
          "avx512_vbmi2",
          "avx512_bitalg",
          "avx512_vpopcntdq");

  /** Those of a machine. A host may switch AVX off, and its relatives go with it. */
  public static Features of(Machine machine) {
    Set<String> names = machine.features();
    boolean avx = names.contains("avx");
    boolean avx2 = avx && names.contains("avx2");
    int widest = avx2 ? Register.YMM_BYTES : Register.XMM_BYTES;
    int allowed = Math.min(widest, Integer.highestOneBit(machine.vectorBytes()));
    return new Features(
        names.contains("sse4_1"),
        names.contains("sse4_2") || avx,
        names.contains("popcnt"),
        names.contains("lzcnt"),
        names.contains("bmi1"),
        names.contains("bmi2"),
        avx,
        avx2,
        avx && names.contains("fma"),
        avx && names.contains("f16c"),
        // HotSpot and Linux spell this one differently.
        avx2
            && names.containsAll(AVX512)
            && (names.contains("avx512_vbmi") || names.contains("avx512vbmi")),
        allowed < Register.XMM_BYTES ? 0 : allowed);
  }

  /** Whether a table has an instruction for these lanes, and AVX-512 is there if it takes that. */
  boolean has(ByLane row, Kind vector) {
    return row.has(vector) && (avx512 || !row.get(vector).needsEvex());
  }

  /** Whether there is a rule for the op on this machine. {@link Vectors} tells more. */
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
