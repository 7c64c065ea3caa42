package dev.tenon.target.x86.select;

import static dev.tenon.target.x86.asm.Register.XMM_BYTES;
import static dev.tenon.target.x86.asm.Register.YMM_BYTES;

import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.target.x86.asm.Packed;

/**
 * Moves lanes within and between vectors. Most instructions on 32 bytes treat each half by itself;
 * those that cross the middle move at least four bytes together, and take longer.
 */
final class ShuffleRules {
  /** The immediate that leaves four elements where they are. */
  static final int IN_ORDER = 0b11_10_01_00;

  private static final int SWAP_HALVES = 0b01_00_11_10;
  private static final int EVEN_TWICE = 0b10_10_00_00;

  /** The immediate of {@code vperm2i128} for the first's upper and the second's lower half. */
  private static final int INNER_HALVES = 0x21;

  private static final ByLane NARROW = ByLane.of(Packed.VPERMB, Packed.VPERMW);

  private ShuffleRules() {}

  /** Whether there is a rule for indexes that are not constant. */
  static boolean permutes(Features features, Kind kind) {
    if (features.has(NARROW, kind)) {
      return Term.bytesOf(kind) >= XMM_BYTES;
    }
    return Term.bytesOf(kind) == YMM_BYTES
        ? kind.laneBits() >= Integer.SIZE
        : kind.mask() == Kind.I32X4 && features.avx();
  }

  static Term permute(Features features, Instruction permute) {
    Kind kind = permute.kind();
    Value value = permute.operand(0);
    Lanes known = Lanes.known(permute.operand(1));
    Term vector = Term.foldable(value);
    if (known != null) {
      int size = kind.lane().bytes();
      int[] sources = new int[vector.bytes];
      for (int i = 0; i < sources.length; i++) {
        int lane = i / size;
        sources[i] =
            lane < kind.lanes()
                ? ((int) known.get(lane) & (kind.lanes() - 1)) * size + i % size
                : i;
      }
      return moveBytes(value, sources);
    }
    Term indexes = Term.foldable(permute.operand(1));
    if (features.has(NARROW, kind)) {
      return indexes.apply(NARROW.get(kind), vector);
    }
    if (vector.bytes == XMM_BYTES) {
      return vector.apply(Packed.VPERMILPS, indexes);
    }
    if (kind.laneBits() == Long.SIZE) {
      // Long i is the ints 2i and 2i + 1.
      Term doubled = indexes.apply(Packed.PSHUFD, EVEN_TWICE).apply(Packed.PSLLD_IMMEDIATE, 1);
      indexes = doubled.commute(Packed.POR, doubled.all(Storage.LONG, 1L << Integer.SIZE));
    }
    return indexes.apply(Packed.VPERMD, vector);
  }

  /** The cheapest way to a register whose byte i is the value's byte {@code sources[i]}. */
  static Term moveBytes(Value value, int[] sources) {
    Term vector = Term.foldable(value);
    if (movesTogether(sources, sources.length)) {
      return vector;
    }
    int crossing = 0;
    boolean halvesAlike = true;
    for (int i = 0; i < sources.length; i++) {
      crossing += (sources[i] ^ i) >= XMM_BYTES ? 1 : 0;
      halvesAlike &= (sources[i] - sources[i % XMM_BYTES]) % XMM_BYTES == 0;
    }
    boolean byInts = movesTogether(sources, Integer.BYTES);
    if (crossing == 0) {
      return byInts && halvesAlike
          ? vector.apply(Packed.PSHUFD, immediate(sources, Integer.BYTES))
          : vector.apply(Packed.PSHUFB, picks(sources, false));
    }
    if (movesTogether(sources, Long.BYTES)) {
      return vector.apply(Packed.VPERMQ, immediate(sources, Long.BYTES));
    }
    if (byInts) {
      long[] indexes = new long[sources.length / Integer.BYTES];
      for (int i = 0; i < indexes.length; i++) {
        indexes[i] = sources[i * Integer.BYTES] / Integer.BYTES;
      }
      return Term.of(Storage.INT, indexes).apply(Packed.VPERMD, vector);
    }
    Term whole = crossing == sources.length ? vector : Term.of(value);
    Term crossed =
        whole.apply(Packed.VPERMQ, SWAP_HALVES).apply(Packed.PSHUFB, picks(sources, true));
    return crossing == sources.length
        ? crossed
        : crossed.commute(Packed.POR, whole.apply(Packed.PSHUFB, picks(sources, false)));
  }

  /** Whether aligned groups of so many bytes stay as they are. */
  private static boolean movesTogether(int[] sources, int size) {
    for (int i = 0; i < sources.length; i++) {
      if (sources[i] != (sources[i & -size] & -size) + i % size) {
        return false;
      }
    }
    return true;
  }

  /** Two bits for each of the first four elements of this size. */
  private static int immediate(int[] sources, int size) {
    int bits = 0;
    for (int element = 0; element < 4; element++) {
      bits |= (sources[element * size] / size) << (2 * element);
    }
    return bits;
  }

  /** The indexes for {@code pshufb} of the bytes that cross the middle, or of those that do not. */
  private static Term picks(int[] sources, boolean crossing) {
    long[] picks = new long[sources.length];
    for (int i = 0; i < picks.length; i++) {
      picks[i] = ((sources[i] ^ i) >= XMM_BYTES) == crossing ? sources[i] % XMM_BYTES : -1;
    }
    return Term.of(Storage.BYTE, picks);
  }

  static Term slice(Instruction slice) {
    int bytes = Term.bytesOf(slice.kind());
    int offset = slice.attribute(Integer.class) * slice.kind().lane().bytes();
    Term first = Term.of(slice.operand(0));
    Term second = Term.of(slice.operand(1));
    if (bytes < XMM_BYTES) {
      return LaneRules.from(LaneRules.concat(first, second, bytes), offset);
    }
    if (bytes == XMM_BYTES) {
      return second.apply(Packed.PALIGNR, first, offset);
    }
    Term middle = first.apply(Packed.VPERM2I128, second, INNER_HALVES);
    if (offset == XMM_BYTES) {
      return middle;
    }
    return offset < XMM_BYTES
        ? middle.apply(Packed.PALIGNR, first, offset)
        : second.apply(Packed.PALIGNR, middle, offset - XMM_BYTES);
  }
}
