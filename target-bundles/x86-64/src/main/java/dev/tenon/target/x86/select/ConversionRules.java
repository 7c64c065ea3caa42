package dev.tenon.target.x86.select;

import static dev.tenon.target.x86.asm.Register.XMM_BYTES;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.target.x86.asm.Packed;
import org.jspecify.annotations.Nullable;

/** Conversions of lanes. An instruction is as wide as the wider of its operand and its result. */
final class ConversionRules {
  // By the logarithm of the operand's lane size.
  private static final ByLane[] WITH_SIGN = {
    ByLane.of(null, Packed.PMOVSXBW, Packed.PMOVSXBD, Packed.PMOVSXBQ),
    ByLane.of(null, null, Packed.PMOVSXWD, Packed.PMOVSXWQ),
    ByLane.of(null, null, null, Packed.PMOVSXDQ)
  };
  private static final ByLane[] WITH_ZEROS = {
    ByLane.of(null, Packed.PMOVZXBW, Packed.PMOVZXBD, Packed.PMOVZXBQ),
    ByLane.of(null, null, Packed.PMOVZXWD, Packed.PMOVZXWQ),
    ByLane.of(null, null, null, Packed.PMOVZXDQ)
  };

  /** The immediate of {@code vcvtps2ph} for the nearest value, and the even one of two. */
  private static final int TO_NEAREST = 0;

  /** The immediate that moves elements 0 and 2 of four to places 0 and 1. */
  private static final int EVEN_ELEMENTS = 0b10_00;

  private ConversionRules() {}

  static boolean has(Features features, LaneConversion how, Kind from, Kind to) {
    if (from.hasIntegerLanes() && to.hasIntegerLanes()) {
      return true;
    }
    Packed instruction = withFloats(how, from, to);
    return instruction != null
        && (instruction.needsEvex()
            ? features.avx512()
            : !instruction.needsVex() || features.f16c());
  }

  private static @Nullable Packed withFloats(LaneConversion how, Kind from, Kind to) {
    return switch (how) {
      case FROM_FLOAT16 -> Packed.VCVTPH2PS;
      case TO_FLOAT16 -> Packed.VCVTPS2PH;
      case CAST_OR_LEAST -> from.lane() == Storage.FLOAT ? Packed.CVTTPS2DQ : Packed.CVTTPD2DQ;
      case CAST, ZERO_EXTEND -> {
        if (!to.hasFloatLanes()) {
          yield from.lane() == Storage.DOUBLE && to.lane() == Storage.LONG
              ? Packed.VCVTTPD2QQ
              : null;
        }
        yield switch (from.lane()) {
          case INT -> to.lane() == Storage.FLOAT ? Packed.CVTDQ2PS : Packed.CVTDQ2PD;
          case LONG -> to.lane() == Storage.DOUBLE ? Packed.VCVTQQ2PD : null;
          case FLOAT -> Packed.CVTPS2PD;
          case DOUBLE -> Packed.CVTPD2PS;
          default -> null;
        };
      }
    };
  }

  static Term select(Instruction convert) {
    LaneConversion how = convert.attribute(LaneConversion.class);
    Value value = convert.operand(0);
    Kind from = value.kind();
    Kind to = convert.kind();
    Packed instruction = withFloats(how, from, to);
    if (instruction == null) {
      return to.bits() > from.bits()
          ? widen(value, to, how == LaneConversion.CAST)
          : narrow(value, to.lane().bytes());
    }
    if (instruction == Packed.VCVTTPD2QQ) {
      return toLongs(Term.of(value));
    }
    Term input = Term.foldable(value).at(Term.bytesOf(to.bits() > from.bits() ? to : from));
    return instruction == Packed.VCVTPS2PH
        ? input.apply(instruction, TO_NEAREST)
        : input.apply(instruction);
  }

  /** The instruction gives the least long where Java wants zero or the greatest. */
  private static Term toLongs(Term doubles) {
    Term limit = doubles.all(Storage.LONG, Double.doubleToRawLongBits(0x1p63));
    Term ordered = doubles.apply(Packed.CMPPD, doubles, MaskRules.predicate(Condition.EQ));
    Term large = limit.apply(Packed.CMPPD, doubles, MaskRules.predicate(Condition.LE));
    return doubles
        .apply(Packed.VCVTTPD2QQ)
        .commute(Packed.PXOR, large)
        .commute(Packed.PAND, ordered);
  }

  /** Extends integers, straight from memory if they fill the result's register. */
  static Term widen(Value value, Kind to, boolean signed) {
    int size = value.kind().lane().bytes();
    int width = Math.max(Term.bytesOf(to), XMM_BYTES);
    ByLane row = (signed ? WITH_SIGN : WITH_ZEROS)[Integer.numberOfTrailingZeros(size)];
    return Term.foldable(value, width / to.lane().bytes() * size).at(width).apply(row.get(to));
  }

  /** Gathers the low bytes of the lanes within each half of the register, and joins the halves. */
  private static Term narrow(Value value, int size) {
    Term vector = Term.foldable(value);
    int stride = value.kind().lane().bytes();
    int kept = XMM_BYTES / stride * size;
    long[] picks = new long[vector.bytes];
    for (int i = 0; i < picks.length; i++) {
      int place = i % kept;
      picks[i] = (long) (place / size) * stride + place % size;
    }
    Term gathered =
        size == Integer.BYTES
            ? vector.apply(Packed.PSHUFD, EVEN_ELEMENTS)
            : vector.apply(Packed.PSHUFB, Term.of(Storage.BYTE, picks));
    if (vector.bytes == XMM_BYTES) {
      return gathered;
    }
    return kept == Long.BYTES
        ? gathered.apply(Packed.VPERMQ, EVEN_ELEMENTS)
        : LaneRules.concat(gathered.half(0), gathered.half(1), kept);
  }
}
