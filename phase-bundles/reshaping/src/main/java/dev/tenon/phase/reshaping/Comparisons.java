package dev.tenon.phase.reshaping;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Comparisons of what is encoded without decoding it, and unsigned ones by signed ones. */
final class Comparisons {
  /** The value {@code (zext(word) << shift) + base}, as a class is decoded from a header. */
  private record Decoded(Value word, int shift, long base) {
    /** Null unless the value has that form, and different words give different values. */
    static @Nullable Decoded of(Value value) {
      Instruction sum = Match.withConstant(Op.ADD, value);
      Value scaled = sum == null ? value : sum.operand(0);
      Instruction shift = Match.withConstant(Op.SHL, scaled);
      Instruction wide = Match.as(Op.ZEXT, shift == null ? scaled : shift.operand(0));
      int distance = shift == null ? 0 : Match.distance(shift);
      return wide == null || distance > Integer.SIZE
          ? null
          : new Decoded(wide.operand(0), distance, sum == null ? 0 : Match.constant(sum));
    }
  }

  private Comparisons() {}

  /** A cheaper comparison with the same answer, or null. A constant ends up on the right. */
  static @Nullable Value improve(Shaper shaper, Instruction compare) {
    Condition condition = compare.attribute(Condition.class);
    Value left = compare.operand(0);
    Value right = compare.operand(1);
    if (left instanceof Constant && !(right instanceof Constant)) {
      return shaper.compare(condition.swapped(), compare.operand(1), compare.operand(0));
    }
    Value encoded = null;
    if (Match.as(Op.DECOMPRESS, left) != null && shaper.supports(Op.CMP, Kind.NARROW)) {
      // The folder knows this identity, and makes nothing but a comparison or a constant of it.
      encoded = shaper.builder().simplify(compare);
    } else if (left.kind() == Kind.I64
        && (condition == Condition.EQ || condition == Condition.NE)) {
      encoded = ofWords(shaper, condition, left, right);
    }
    if (encoded != null) {
      shaper.remarks().about(compare, "takes its operands without decoding them");
    }
    return encoded;
  }

  private static @Nullable Value ofWords(
      Shaper shaper, Condition equality, Value left, Value right) {
    Decoded first = Decoded.of(left);
    if (first == null) {
      return null;
    }
    if (right instanceof Constant constant) {
      int word = (int) ((constant.bits() - first.base) >>> first.shift);
      boolean encodable =
          (Integer.toUnsignedLong(word) << first.shift) + first.base == constant.bits();
      return encodable
          ? shaper.compare(equality, first.word, shaper.builder().i32(word))
          : shaper.builder().bool(equality == Condition.NE);
    }
    Decoded second = Decoded.of(right);
    return second != null && first.shift == second.shift && first.base == second.base
        ? shaper.compare(equality, first.word, second.word)
        : null;
  }

  /**
   * Flipping the top bit maps the unsigned order onto the signed one, for every pair of operands.
   * Those that are known to have the same top bit are in that order already.
   */
  static Value unsignedBySigned(Shaper shaper, Condition unsigned, Value left, Value right) {
    Condition signed =
        switch (unsigned) {
          case ULT -> Condition.LT;
          case ULE -> Condition.LE;
          case UGT -> Condition.GT;
          case UGE -> Condition.GE;
          default -> throw new IllegalArgumentException(unsigned + " is not unsigned");
        };
    Type both = left.type().union(right.type());
    return both.min() >= 0 || both.max() < 0
        ? shaper.compare(signed, left, right)
        : shaper.compare(signed, flipped(shaper, left), flipped(shaper, right));
  }

  /** A selection on an unsigned comparison, or on its negation, as one on a signed comparison. */
  static Value selectBySigned(Shaper shaper, Value condition, Value ifTrue, Value ifFalse) {
    Value test = condition;
    boolean negated = false;
    for (Instruction not = Match.negation(test); not != null; not = Match.negation(test)) {
      test = not.operand(0);
      negated = !negated;
    }
    Instruction compare = Objects.requireNonNull(Match.as(Op.CMP, test));
    Value signed =
        unsignedBySigned(
            shaper, compare.attribute(Condition.class), compare.operand(0), compare.operand(1));
    return shaper.op(Op.SELECT, signed, negated ? ifFalse : ifTrue, negated ? ifTrue : ifFalse);
  }

  private static Value flipped(Shaper shaper, Value value) {
    long top = Type.of(value.kind()).min();
    return value instanceof Constant constant
        ? shaper.builder().constant(value.kind(), constant.bits() ^ top)
        : shaper.op(Op.XOR, value, top);
  }
}
