package dev.tenon.target.x86.select;

import static dev.tenon.target.x86.asm.Register.XMM_BYTES;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.target.x86.asm.Packed;
import org.jspecify.annotations.Nullable;

/**
 * Vectors on a processor that has only SSE2, as the first of x86-64 had. The other rules take
 * SSE4.2 for granted, so these say which of their ops are lacking, and replace some.
 */
final class Sse2Rules {
  /** Shorter vectors would take {@code pinsrb} to load and {@code pextrw} to store. */
  static final int LEAST_BYTES = Integer.BYTES;

  private static final int EVEN_ELEMENTS = 0b10_00;
  private static final int ODD_TWICE = 0b11_11_01_01;
  private static final int SWAP_NEIGHBOURS = 0b10_11_00_01;

  private Sse2Rules() {}

  /** Whether an op that the other rules have is to be left to {@code reshaping}. */
  static boolean lacks(Op op, @Nullable Enum<?> variant, Kind kind) {
    if (op == Op.LANEWISE && variant instanceof Lanewise how) {
      return switch (how) {
        case ABS -> kind.hasIntegerLanes();
        case FLOOR, CEIL, RINT -> true;
        case MIN, MAX, MUL_HIGH -> kind.lane() != Storage.SHORT;
        case UMIN, UMAX -> kind.lane() != Storage.BYTE;
        default -> false;
      };
    }
    return op == Op.PICK_BYTES || op == Op.COMPRESS_LANES || op == Op.EXPAND_LANES;
  }

  /** The rule for an instruction; null if the usual one needs no more than SSE2. */
  static @Nullable Term term(Instruction root) {
    Kind kind = root.kind();
    Object how = root.attribute();
    return switch (root.op()) {
      case BROADCAST -> broadcast(root.operand(0), kind);
      case INSERT -> kind.lane() == Storage.SHORT ? null : insert(root);
      case LANEWISE ->
          how == Lanewise.MUL && kind.lane() == Storage.INT
              ? multiplyInts(root.operand(0), root.operand(1))
              : null;
      case COMPARE_LANES -> root.operand(0).kind().lane() == Storage.LONG ? compare(root) : null;
      case CONVERT_LANES ->
          kind.hasIntegerLanes() && root.operand(0).kind().hasIntegerLanes()
              ? convert(root.operand(0), kind, how == LaneConversion.CAST)
              : null;
      case SLICE -> Term.bytesOf(kind) == XMM_BYTES ? slice(root) : null;
      default -> null;
    };
  }

  private static Term broadcast(Value scalar, Kind kind) {
    Term low = LaneRules.inLowLane(scalar);
    int size = kind.lane().bytes();
    for (; size < Integer.BYTES; size *= 2) {
      low = LaneRules.concat(low, low, size);
    }
    return kind.lanes() == 1
        ? low
        : low.apply(Packed.PSHUFD, size == Long.BYTES ? LaneRules.LOW_TWICE : 0);
  }

  private static Term insert(Instruction insert) {
    Kind kind = insert.kind();
    long[] lanes = new long[kind.lanes()];
    lanes[insert.attribute(Integer.class)] = -1;
    Term mask = Term.of(Lanes.of(kind.mask(), lanes));
    return broadcast(insert.operand(1), kind)
        .commute(Packed.PAND, mask)
        .commute(Packed.POR, mask.apply(Packed.PANDN, Term.of(insert.operand(0))));
  }

  /** {@code pmuludq} multiplies the even ints, and after a shift the odd ones. */
  private static Term multiplyInts(Value left, Value right) {
    Term first = Term.of(left);
    Term second = Term.of(right);
    if (LanewiseRules.fitsShorts(left) && LanewiseRules.fitsShorts(right)) {
      return first.commute(
          Packed.PMADDWD, second.commute(Packed.PAND, second.all(Storage.INT, 0xFFFF)));
    }
    Term even = first.commute(Packed.PMULUDQ, second);
    Term odd = oddInts(left).commute(Packed.PMULUDQ, oddInts(right));
    return even.apply(Packed.PSHUFD, EVEN_ELEMENTS)
        .apply(Packed.PUNPCKLDQ, odd.apply(Packed.PSHUFD, EVEN_ELEMENTS));
  }

  private static Term oddInts(Value ints) {
    Lanes known = Lanes.known(ints);
    boolean alike = ints.is(Op.BROADCAST) || (known != null && known.isUniform());
    return alike ? Term.of(ints) : Term.of(ints).apply(Packed.PSHUFD, ODD_TWICE);
  }

  /**
   * Longs are equal if both halves are. One is the greater if its upper half is, or if those are
   * equal and taking it from the other borrows from them.
   */
  private static Term compare(Instruction compare) {
    Condition condition = compare.attribute(Condition.class);
    Term greater = Term.of(compare.operand(condition == Condition.LT ? 1 : 0));
    Term lesser = Term.of(compare.operand(condition == Condition.LT ? 0 : 1));
    Term equal = greater.commute(Packed.PCMPEQD, lesser);
    if (condition == Condition.EQ) {
      return equal.commute(Packed.PAND, equal.apply(Packed.PSHUFD, SWAP_NEIGHBOURS));
    }
    return lesser
        .apply(Packed.PSUBQ, greater)
        .commute(Packed.PAND, equal)
        .commute(Packed.POR, greater.apply(Packed.PCMPGTD, lesser))
        .apply(Packed.PSHUFD, ODD_TWICE);
  }

  /** Doubles or halves the lanes of integers, step by step. */
  private static Term convert(Value value, Kind to, boolean signed) {
    Term lanes = Term.of(value);
    int size = value.kind().lane().bytes();
    for (; size < to.lane().bytes(); size *= 2) {
      Term zero = lanes.zero();
      Term above = signed ? zero.apply(MaskRules.GREATER.ofWidth(size), lanes) : zero;
      lanes = LaneRules.concat(lanes, above, size);
    }
    for (; size > to.lane().bytes(); size /= 2) {
      lanes = lowHalves(lanes, size);
    }
    return lanes;
  }

  /** Packing saturates, so each lane is first made to fit. */
  private static Term lowHalves(Term lanes, int size) {
    if (size == Long.BYTES) {
      return lanes.apply(Packed.PSHUFD, EVEN_ELEMENTS);
    }
    if (size == Integer.BYTES) {
      Term shorts =
          lanes.apply(Packed.PSLLD_IMMEDIATE, Short.SIZE).apply(Packed.PSRAD_IMMEDIATE, Short.SIZE);
      return shorts.apply(Packed.PACKSSDW, shorts);
    }
    Term bytes = lanes.commute(Packed.PAND, lanes.all(Storage.SHORT, 0xFF));
    return bytes.apply(Packed.PACKUSWB, bytes);
  }

  private static Term slice(Instruction slice) {
    int offset = slice.attribute(Integer.class) * slice.kind().lane().bytes();
    return Term.of(slice.operand(0))
        .apply(Packed.PSRLDQ, offset)
        .commute(Packed.POR, Term.of(slice.operand(1)).apply(Packed.PSLLDQ, XMM_BYTES - offset));
  }
}
