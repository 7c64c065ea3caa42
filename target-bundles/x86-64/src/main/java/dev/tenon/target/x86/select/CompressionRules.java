package dev.tenon.target.x86.select;

import static dev.tenon.target.x86.asm.Register.XMM_BYTES;
import static dev.tenon.target.x86.link.X86Linkage.SCRATCH;

import dev.tenon.codegen.mir.MachineType;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.target.x86.asm.Address;
import dev.tenon.target.x86.asm.Compute;
import dev.tenon.target.x86.asm.Masked;
import dev.tenon.target.x86.asm.Packed;
import dev.tenon.target.x86.asm.Size;
import java.util.Arrays;
import java.util.List;

/**
 * {@code compress_lanes} and {@code expand_lanes}, as a shuffle from a table that has a row for
 * each mask. A row holds a byte for each unit of the result: its source, or -1 for zeros. The unit
 * is a byte for {@code pshufb}, and an int for {@code vpermd}. AVX-512 has instructions for whole
 * registers.
 */
final class CompressionRules {
  /** With more lanes the table would be too large. */
  private static final int MOST_LANES = 8;

  // By the logarithm of the lanes' size.
  private static final List<Masked> COMPRESS =
      List.of(Masked.VPCOMPRESSB, Masked.VPCOMPRESSW, Masked.VPCOMPRESSD, Masked.VPCOMPRESSQ);
  private static final List<Masked> EXPAND =
      List.of(Masked.VPEXPANDB, Masked.VPEXPANDW, Masked.VPEXPANDD, Masked.VPEXPANDQ);

  private CompressionRules() {}

  static boolean has(Features features, Kind kind) {
    return kind.lanes() <= MOST_LANES || hasInstruction(features, kind);
  }

  private static boolean hasInstruction(Features features, Kind kind) {
    return features.avx512() && Term.bytesOf(kind) >= XMM_BYTES;
  }

  static Term select(Terms terms, Instruction at) {
    return hasInstruction(terms.features(), at.kind())
        ? byInstruction(terms, at)
        : byTable(terms, at);
  }

  private static Term byInstruction(Terms terms, Instruction at) {
    int bytes = Term.bytesOf(at.kind());
    Masked op =
        (at.op() == Op.COMPRESS_LANES ? COMPRESS : EXPAND)
            .get(Integer.numberOfTrailingZeros(at.kind().lane().bytes()));
    int moved = terms.newValue(MachineType.ofVector(bytes));
    Draft draft = terms.draft();
    Slot vector = draft.use(at.operand(0));
    Slot mask = draft.use(at.operand(1));
    Slot result = draft.def(moved);
    draft.writes(
        out ->
            out.asm()
                .packed(bytes)
                .masked(op, result.register(), vector.register(), mask.register()));
    return Term.made(moved, bytes);
  }

  private static Term byTable(Terms terms, Instruction at) {
    Kind kind = at.kind();
    Term vector = Term.foldable(at.operand(0));
    boolean byInts = vector.bytes > XMM_BYTES;
    int unitsPerLane = kind.lane().bytes() / (byInts ? Integer.BYTES : 1);
    int rowBytes = Math.max(kind.lanes() * unitsPerLane, Long.BYTES);
    long[] table = table(at.op() == Op.COMPRESS_LANES, kind.lanes(), unitsPerLane, rowBytes);
    Packed load =
        byInts ? Packed.PMOVSXBD : rowBytes == Long.BYTES ? Packed.MOVSD_LOAD : Packed.MOVDQU_LOAD;

    int bits = terms.newValue(MachineType.INT64);
    MaskRules.toBits(terms, at.operand(1), bits);
    int loaded = terms.newValue(MachineType.ofVector(vector.bytes));
    Draft draft = terms.draft();
    Slot index = draft.use(bits);
    Slot result = draft.def(loaded);
    draft.writes(
        out -> {
          Address row = Address.of(SCRATCH, index.register(), Address.MAX_SHIFT, 0);
          Address start = Address.of(out.assembly().literal(table));
          out.asm().compute(Compute.LEA, Size.QWORD, SCRATCH, start);
          if (rowBytes > Long.BYTES) {
            out.asm().compute(Compute.LEA, Size.QWORD, SCRATCH, row); // No index is scaled by 16.
          }
          out.asm().packed(vector.bytes).unary(load, result.register(), row);
        });

    Term sources = Term.made(loaded, vector.bytes);
    if (!byInts) {
      return vector.apply(Packed.PSHUFB, sources);
    }
    Term unused = sources.apply(Packed.PSRAD_IMMEDIATE, Integer.SIZE - 1);
    return unused.apply(Packed.PANDN, sources.apply(Packed.VPERMD, vector));
  }

  private static long[] table(boolean compress, int lanes, int unitsPerLane, int rowBytes) {
    long[] words = new long[(rowBytes << lanes) / Long.BYTES];
    Arrays.fill(words, -1);
    for (int mask = 0; mask < 1 << lanes; mask++) {
      int dense = 0;
      for (int rest = mask; rest != 0; rest &= rest - 1, dense++) {
        int sparse = Integer.numberOfTrailingZeros(rest);
        for (int unit = 0; unit < unitsPerLane; unit++) {
          int place = mask * rowBytes + (compress ? dense : sparse) * unitsPerLane + unit;
          long source = (long) (compress ? sparse : dense) * unitsPerLane + unit;
          words[place / Long.BYTES] ^= (source ^ 0xFF) << (place % Long.BYTES * Byte.SIZE);
        }
      }
    }
    return words;
  }
}
