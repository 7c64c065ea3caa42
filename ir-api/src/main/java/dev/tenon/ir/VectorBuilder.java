package dev.tenon.ir;

import org.jspecify.annotations.Nullable;

/**
 * Short forms for building the arithmetic of vectors at a {@link Builder}'s position. What would do
 * nothing, such as a conversion to the same kind, gives its operand.
 */
public class VectorBuilder {
  private final Builder builder;

  public VectorBuilder(Builder builder) {
    this.builder = builder;
  }

  /** Every other method builds through this one, which a subclass may override. */
  public Value emit(Op op, Kind result, @Nullable Object attribute, Value... operands) {
    return builder.emit(op, Type.of(result), attribute, null, operands);
  }

  public final Value constant(Lanes lanes) {
    return emit(Op.VECTOR_CONSTANT, lanes.kind(), lanes);
  }

  /** A constant with the same bits in every lane. */
  public final Value constant(Kind kind, long lane) {
    return constant(Lanes.all(kind, lane));
  }

  public final Value broadcast(Kind kind, Value scalar) {
    return emit(Op.BROADCAST, kind, null, scalar);
  }

  public final Value lanewise(Lanewise op, Value... operands) {
    return emit(Op.LANEWISE, operands[0].kind(), op, operands);
  }

  /** A binary op whose right operand has the same bits in every lane. */
  public final Value lanewise(Lanewise op, Value left, long right) {
    return lanewise(op, left, constant(left.kind(), right));
  }

  /** Flips every bit of a vector of integers. */
  public final Value not(Value vector) {
    return lanewise(Lanewise.XOR, vector, -1);
  }

  public final Value shift(Lanewise op, Value vector, Value count) {
    return emit(Op.SHIFT_LANES, vector.kind(), op, vector, count);
  }

  public final Value shift(Lanewise op, Value vector, int count) {
    return shift(op, vector, builder.i32(count));
  }

  public final Value compare(Condition condition, Value left, Value right) {
    return emit(Op.COMPARE_LANES, left.kind().mask(), condition, left, right);
  }

  /** Compares with the same bits in every lane. */
  public final Value compare(Condition condition, Value left, long right) {
    return compare(condition, left, constant(left.kind(), right));
  }

  public final Value blend(Value mask, Value ifSet, Value ifClear) {
    return emit(Op.BLEND, ifSet.kind(), null, mask, ifSet, ifClear);
  }

  public final Value extract(Value vector, int lane) {
    return emit(Op.EXTRACT, vector.kind().scalar(), lane, vector);
  }

  public final Value insert(Value vector, int lane, Value scalar) {
    return emit(Op.INSERT, vector.kind(), lane, vector, scalar);
  }

  public final Value reduce(Lanewise op, Value vector) {
    return emit(Op.REDUCE, vector.kind().scalar(), op, vector);
  }

  public final Value convert(LaneConversion how, Kind result, Value vector) {
    return vector.kind() == result ? vector : emit(Op.CONVERT_LANES, result, how, vector);
  }

  public final Value sumLanes(LaneConversion how, Kind result, Value vector) {
    return vector.kind() == result ? vector : emit(Op.SUM_LANES, result, how, vector);
  }

  public final Value reinterpret(Kind result, Value vector) {
    return vector.kind() == result ? vector : emit(Op.REINTERPRET, result, null, vector);
  }

  public final Value part(Kind result, Value vector, int index) {
    return vector.kind() == result ? vector : emit(Op.PART, result, index, vector);
  }

  public final Value concat(Value low, Value high) {
    return emit(Op.CONCAT, low.kind().withLanes(2 * low.kind().lanes()), null, low, high);
  }

  /** The origin may also be the count of lanes, which gives the second. */
  public final Value slice(Value first, Value second, int origin) {
    if (origin == 0 || origin == first.kind().lanes()) {
      return origin == 0 ? first : second;
    }
    return emit(Op.SLICE, first.kind(), origin, first, second);
  }

  public final Value permute(Value vector, Value indexes) {
    return emit(Op.PERMUTE, vector.kind(), null, vector, indexes);
  }

  public final Value maskToBits(Value mask) {
    return emit(Op.MASK_TO_BITS, Kind.I64, null, mask);
  }

  public final Value maskFromBits(Kind mask, Value bits) {
    return emit(Op.MASK_FROM_BITS, mask, null, bits);
  }
}
