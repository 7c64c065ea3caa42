package dev.tenon.target.x86.select;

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

/** Arithmetic on each lane of vectors. */
final class LanewiseRules {
  private static final ByLane[] INSTRUCTIONS = new ByLane[Lanewise.values().length];
  private static final ByLane ACCUMULATE = ByLane.ofFloats(Packed.VFMADD231PS, Packed.VFMADD231PD);
  private static final int SHORTS_OF_ODD_INTS = 0b1100_1100;

  static {
    for (Lanewise op : Lanewise.values()) {
      INSTRUCTIONS[op.ordinal()] = row(op);
    }
  }

  private LanewiseRules() {}

  /** The instruction that does an op, or the main part of it. */
  private static ByLane row(Lanewise op) {
    return switch (op) {
      case NEG ->
          ByLane.of(
              Packed.PSUBB, Packed.PSUBW, Packed.PSUBD, Packed.PSUBQ, Packed.XORPS, Packed.XORPS);
      case ABS ->
          ByLane.of(
              Packed.PABSB, Packed.PABSW, Packed.PABSD, Packed.VPABSQ, Packed.ANDPS, Packed.ANDPS);
      case SQRT -> ByLane.ofFloats(Packed.SQRTPS, Packed.SQRTPD);
      case FLOOR, CEIL, RINT -> ByLane.ofFloats(Packed.ROUNDPS, Packed.ROUNDPD);
      case ADD ->
          ByLane.of(
              Packed.PADDB, Packed.PADDW, Packed.PADDD, Packed.PADDQ, Packed.ADDPS, Packed.ADDPD);
      case SUB ->
          ByLane.of(
              Packed.PSUBB, Packed.PSUBW, Packed.PSUBD, Packed.PSUBQ, Packed.SUBPS, Packed.SUBPD);
      case MUL ->
          ByLane.of(null, Packed.PMULLW, Packed.PMULLD, Packed.PMULUDQ, Packed.MULPS, Packed.MULPD);
      case MUL_HIGH -> ByLane.of(null, Packed.PMULHW, Packed.PMULDQ);
      case UAVERAGE -> ByLane.of(Packed.PAVGB, Packed.PAVGW);
      case DIV -> ByLane.ofFloats(Packed.DIVPS, Packed.DIVPD);
      case MIN -> ByLane.of(Packed.PMINSB, Packed.PMINSW, Packed.PMINSD, Packed.VPMINSQ);
      case MAX -> ByLane.of(Packed.PMAXSB, Packed.PMAXSW, Packed.PMAXSD, Packed.VPMAXSQ);
      case UMIN -> ByLane.of(Packed.PMINUB, Packed.PMINUW, Packed.PMINUD, Packed.VPMINUQ);
      case UMAX -> ByLane.of(Packed.PMAXUB, Packed.PMAXUW, Packed.PMAXUD, Packed.VPMAXUQ);
      case SATURATING_ADD -> ByLane.of(Packed.PADDSB, Packed.PADDSW);
      case SATURATING_SUB -> ByLane.of(Packed.PSUBSB, Packed.PSUBSW);
      case SATURATING_UADD -> ByLane.of(Packed.PADDUSB, Packed.PADDUSW);
      case SATURATING_USUB -> ByLane.of(Packed.PSUBUSB, Packed.PSUBUSW);
      case AND -> ByLane.of(Packed.PAND, Packed.PAND, Packed.PAND, Packed.PAND);
      case OR -> ByLane.of(Packed.POR, Packed.POR, Packed.POR, Packed.POR);
      case XOR -> ByLane.of(Packed.PXOR, Packed.PXOR, Packed.PXOR, Packed.PXOR);
      case AND_NOT -> ByLane.of(Packed.PANDN, Packed.PANDN, Packed.PANDN, Packed.PANDN);
      case SHL -> ByLane.of(null, Packed.VPSLLVW, Packed.VPSLLVD, Packed.VPSLLVQ);
      case SHR -> ByLane.of(null, Packed.VPSRAVW, Packed.VPSRAVD, Packed.VPSRAVQ);
      case USHR -> ByLane.of(null, Packed.VPSRLVW, Packed.VPSRLVD, Packed.VPSRLVQ);
      case ROTATE_LEFT -> ByLane.of(null, null, Packed.VPROLVD, Packed.VPROLVQ);
      case BIT_COUNT ->
          ByLane.of(Packed.VPOPCNTB, Packed.VPOPCNTW, Packed.VPOPCNTD, Packed.VPOPCNTQ);
      case LEADING_ZEROS -> ByLane.of(null, null, Packed.VPLZCNTD, Packed.VPLZCNTQ);
      case UMUL_HALVES -> ByLane.of(null, null, null, Packed.PMULUDQ);
      case LESSER -> ByLane.ofFloats(Packed.MINPS, Packed.MINPD);
      case GREATER -> ByLane.ofFloats(Packed.MAXPS, Packed.MAXPD);
      case FMA -> ByLane.ofFloats(Packed.VFMADD213PS, Packed.VFMADD213PD);
      default -> ByLane.of();
    };
  }

  static boolean has(Features features, Lanewise op, Kind kind) {
    return features.has(INSTRUCTIONS[op.ordinal()], kind)
        && (op != Lanewise.FMA || features.fma())
        && (!op.shifts() || features.avx2());
  }

  static Term select(Terms terms, Instruction at) {
    Term fused = terms.features().avx512() ? Logic.fuse(terms, at) : null;
    if (fused != null) {
      return fused;
    }
    Lanewise op = at.attribute(Lanewise.class);
    Kind kind = at.kind();
    Packed instruction = INSTRUCTIONS[op.ordinal()].get(kind);
    Value left = at.operand(0);
    Value right = at.operand(at.operandCount() - 1);
    Term first = Term.foldable(left);
    Term last = Term.foldable(right);
    long signBit = 1L << (kind.laneBits() - 1);
    return switch (op) {
      case NEG ->
          kind.hasFloatLanes()
              ? first.commute(instruction, first.all(kind.lane(), signBit))
              : first.zero().apply(instruction, first);
      case ABS ->
          kind.hasFloatLanes()
              ? first.commute(instruction, first.all(kind.lane(), signBit - 1))
              : first.apply(instruction);
      case SQRT, BIT_COUNT, LEADING_ZEROS -> first.apply(instruction);
      case FLOOR -> first.apply(instruction, FloatRules.ROUND_DOWN);
      case CEIL -> first.apply(instruction, FloatRules.ROUND_UP);
      case RINT -> first.apply(instruction, FloatRules.ROUND_TO_EVEN);
      case MUL ->
          switch (kind.lane()) {
            case INT -> multiplyInts(terms, left, right);
            case LONG -> multiplyLongs(terms.features(), left, right);
            default -> first.commute(instruction, last);
          };
      case MUL_HIGH ->
          kind.lane() == Storage.INT ? highProducts(left, right) : first.commute(instruction, last);
      case AND -> and(left, right);
      case AND_NOT -> last.apply(instruction, first);
      case SHL, SHR, USHR -> first.apply(instruction, counts(right));
      case FMA -> fusedMultiplyAdd(terms, at, instruction);
      default ->
          op.isCommutative() ? first.commute(instruction, last) : first.apply(instruction, last);
    };
  }

  /** {@code a & b}, or {@code ~a & b} in one instruction. */
  static Term and(Value left, Value right) {
    Value flipped = Lanes.complemented(left);
    if (flipped != null) {
      return Term.of(flipped).apply(Packed.PANDN, Term.foldable(right));
    }
    flipped = Lanes.complemented(right);
    return flipped != null
        ? Term.of(flipped).apply(Packed.PANDN, Term.foldable(left))
        : Term.foldable(left).commute(Packed.PAND, Term.foldable(right));
  }

  /** The processor would shift all bits out where Java takes a count modulo the width. */
  private static Term counts(Value counts) {
    Kind kind = counts.kind();
    Term term = Term.foldable(counts);
    if (isWithin(counts, 0, kind.laneBits() - 1)) {
      return term;
    }
    Lanes known = Lanes.known(counts);
    if (known == null) {
      return term.commute(Packed.PAND, term.all(kind.lane(), kind.laneBits() - 1));
    }
    long[] reduced = new long[kind.lanes()];
    for (int i = 0; i < reduced.length; i++) {
      reduced[i] = known.get(i) & (kind.laneBits() - 1);
    }
    return Term.of(kind.lane(), reduced);
  }

  /** The instruction overwrites an input, which had better be one that is not needed again. */
  private static Term fusedMultiplyAdd(Terms terms, Instruction fma, Packed overwriteFactor) {
    Term left = Term.foldable(fma.operand(0));
    Term right = Term.foldable(fma.operand(1));
    Term addend = Term.foldable(fma.operand(2));
    if (!diesAt(terms, fma, 2) || terms.foldedLoad(addend) != null) {
      if (diesAt(terms, fma, 0)) {
        return left.apply(overwriteFactor, right, addend);
      }
      if (diesAt(terms, fma, 1)) {
        return right.apply(overwriteFactor, left, addend);
      }
    }
    return terms.foldedLoad(right) == null
        ? addend.apply(ACCUMULATE.get(fma.kind()), right, left)
        : addend.apply(ACCUMULATE.get(fma.kind()), left, right);
  }

  /** A guess: a constant lives on, as does what comes from another block unless it is carried. */
  private static boolean diesAt(Terms terms, Instruction user, int operand) {
    return !(user.operand(operand) instanceof Instruction source)
        || (source.op() != Op.VECTOR_CONSTANT
            && source.block() == user.block()
            && terms.isSingle(source));
  }

  /**
   * {@code pmaddwd} adds the products of the lower and of the upper shorts. That is the product of
   * two ints that fit in shorts if one has zeros above, and it takes half the time of {@code
   * pmulld} on Intel's processors.
   */
  private static Term multiplyInts(Terms terms, Value left, Value right) {
    if (fitsShorts(left) && fitsShorts(right)) {
      Term low = lowShorts(terms, right);
      if (low != null) {
        return Term.of(left).commute(Packed.PMADDWD, low);
      }
      low = lowShorts(terms, left);
      if (low != null) {
        return Term.of(right).commute(Packed.PMADDWD, low);
      }
    }
    return Term.foldable(left).commute(Packed.PMULLD, Term.foldable(right));
  }

  /** The instruction takes the even ints, and gives longs. */
  private static Term highProducts(Value left, Value right) {
    Term even = Term.of(left).commute(Packed.PMULDQ, Term.of(right));
    Term odd = oddInts(left).commute(Packed.PMULDQ, oddInts(right));
    return even.apply(Packed.PSRLQ_IMMEDIATE, Integer.SIZE)
        .apply(Packed.PBLENDW, odd, SHORTS_OF_ODD_INTS);
  }

  private static Term oddInts(Value ints) {
    Lanes known = Lanes.known(ints);
    return known != null && known.isUniform()
        ? Term.of(ints)
        : Term.of(ints).apply(Packed.PSRLQ_IMMEDIATE, Integer.SIZE);
  }

  static boolean fitsShorts(Value ints) {
    return isWithin(ints, Short.MIN_VALUE, Short.MAX_VALUE);
  }

  /** The lower short of each int with zeros above it, if that takes no further instruction. */
  private static @Nullable Term lowShorts(Terms terms, Value ints) {
    if (isWithin(ints, 0, Short.MAX_VALUE)) {
      return Term.of(ints);
    }
    return ints instanceof Instruction widen
            && widen.op() == Op.CONVERT_LANES
            && widen.operand(0).kind().lane() == Storage.SHORT
            && terms.isSingle(widen)
        ? ConversionRules.widen(widen.operand(0), widen.kind(), false)
        : null;
  }

  /** {@code a * b = low(a) * low(b) + ((high(a) * low(b) + low(a) * high(b)) << 32)}. */
  private static Term multiplyLongs(Features features, Value left, Value right) {
    if (features.sse42()
        && isWithin(left, Integer.MIN_VALUE, Integer.MAX_VALUE)
        && isWithin(right, Integer.MIN_VALUE, Integer.MAX_VALUE)) {
      return Term.of(left).commute(Packed.PMULDQ, Term.of(right));
    }
    Term first = Term.of(left);
    Term second = Term.of(right);
    Term product = first.commute(Packed.PMULUDQ, second);
    Term one = crossProduct(left, second);
    Term other = crossProduct(right, first);
    if (one != null && other != null && features.avx512()) {
      return first.commute(Packed.VPMULLQ, second);
    }
    Term cross = one == null ? other : other == null ? one : one.commute(Packed.PADDQ, other);
    return cross == null
        ? product
        : product.commute(Packed.PADDQ, cross.apply(Packed.PSLLQ_IMMEDIATE, Integer.SIZE));
  }

  /** The upper halves of some longs times the lower halves of others; null if that is zero. */
  private static @Nullable Term crossProduct(Value longs, Term others) {
    if (isWithin(longs, 0, Integer.toUnsignedLong(-1))) {
      return null;
    }
    Lanes known = Lanes.known(longs);
    Term upper =
        known != null && known.isUniform()
            ? others.all(Storage.LONG, known.get(0) >>> Integer.SIZE)
            : Term.of(longs).apply(Packed.PSRLQ_IMMEDIATE, Integer.SIZE);
    return upper.commute(Packed.PMULUDQ, others);
  }

  /** Whether the op that makes a vector of integers shows that all lanes are within bounds. */
  private static boolean isWithin(Value vector, long min, long max) {
    if (!(vector instanceof Instruction source)) {
      return false;
    }
    if (source.attribute() instanceof Lanes lanes) {
      for (int i = 0; i < lanes.kind().lanes(); i++) {
        if (lanes.get(i) < min || lanes.get(i) > max) {
          return false;
        }
      }
      return true;
    }
    if (source.op() == Op.CONVERT_LANES) {
      Kind from = source.operand(0).kind();
      if (from.hasFloatLanes() || from.laneBits() >= source.kind().laneBits()) {
        return false;
      }
      long count = 1L << from.laneBits();
      long least = source.attribute() == LaneConversion.ZERO_EXTEND ? 0 : -count / 2;
      return least >= min && least + count - 1 <= max;
    }
    Lanes mask =
        source.op() == Op.LANEWISE && source.attribute() == Lanewise.AND
            ? Lanes.known(source.operand(1))
            : null;
    return mask != null && mask.isUniform() && min <= 0 && mask.get(0) >= 0 && mask.get(0) <= max;
  }
}
