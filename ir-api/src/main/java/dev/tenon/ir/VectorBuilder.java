package dev.tenon.ir;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Short forms for building the arithmetic of vectors at a {@link Builder}'s position. What would do
 * nothing, such as a conversion to the same kind, gives its operand.
 */
@ConsumerType
public class VectorBuilder {
  private final Builder builder;

  /** One that builds wherever this builder stands at the time. */
  public VectorBuilder(Builder builder) {
    this.builder = builder;
  }

  /** Every other method builds through this one, which a subclass may override. */
  public Value emit(Op op, Kind result, @Nullable Object attribute, Value... operands) {
    return builder.emit(op, Type.of(result), attribute, null, operands);
  }

  /** A vector with these lanes. */
  public final Value constant(Lanes lanes) {
    return emit(Op.VECTOR_CONSTANT, lanes.kind(), lanes);
  }

  /** A constant with the same bits in every lane. */
  public final Value constant(Kind kind, long lane) {
    return constant(Lanes.all(kind, lane));
  }

  /** A vector with the scalar in every lane. */
  public final Value broadcast(Kind kind, Value scalar) {
    return emit(Op.BROADCAST, kind, null, scalar);
  }

  /** Applies the operation to each lane of vectors of one kind. */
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

  /** Shifts or rotates all lanes by one count, modulo the lane's width. */
  public final Value shift(Lanewise op, Value vector, Value count) {
    return emit(Op.SHIFT_LANES, vector.kind(), op, vector, count);
  }

  /** The same, by a constant. */
  public final Value shift(Lanewise op, Value vector, int count) {
    return shift(op, vector, builder.i32(count));
  }

  /** The mask of the lanes in which the condition holds. */
  public final Value compare(Condition condition, Value left, Value right) {
    return emit(Op.COMPARE_LANES, left.kind().mask(), condition, left, right);
  }

  /** Compares with the same bits in every lane. */
  public final Value compare(Condition condition, Value left, long right) {
    return compare(condition, left, constant(left.kind(), right));
  }

  /** Takes each lane from one vector or the other, as the mask says. */
  public final Value blend(Value mask, Value ifSet, Value ifClear) {
    return emit(Op.BLEND, ifSet.kind(), null, mask, ifSet, ifClear);
  }

  /** One lane as a scalar. A byte or short is sign-extended. */
  public final Value extract(Value vector, int lane) {
    return emit(Op.EXTRACT, vector.kind().scalar(), lane, vector);
  }

  /** The vector with one lane changed. */
  public final Value insert(Value vector, int lane, Value scalar) {
    return emit(Op.INSERT, vector.kind(), lane, vector, scalar);
  }

  /** Combines all lanes into a scalar; see {@link Op#REDUCE}. */
  public final Value reduce(Lanewise op, Value vector) {
    return emit(Op.REDUCE, vector.kind().scalar(), op, vector);
  }

  /** Converts each lane; see {@link Op#CONVERT_LANES}. */
  public final Value convert(LaneConversion how, Kind result, Value vector) {
    return vector.kind() == result ? vector : emit(Op.CONVERT_LANES, result, how, vector);
  }

  /** Adds neighbouring lanes into wider ones; see {@link Op#SUM_LANES}. */
  public final Value sumLanes(LaneConversion how, Kind result, Value vector) {
    return vector.kind() == result ? vector : emit(Op.SUM_LANES, result, how, vector);
  }

  /** The same bits as another vector of the same width. */
  public final Value reinterpret(Kind result, Value vector) {
    return vector.kind() == result ? vector : emit(Op.REINTERPRET, result, null, vector);
  }

  /** The piece with this index, of the vector cut into shorter ones of the result's kind. */
  public final Value part(Kind result, Value vector, int index) {
    return vector.kind() == result ? vector : emit(Op.PART, result, index, vector);
  }

  /** The lanes of the first, then those of the second. */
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

  /** Picks the vector's lanes by the indexes, modulo the count of lanes. */
  public final Value permute(Value vector, Value indexes) {
    return emit(Op.PERMUTE, vector.kind(), null, vector, indexes);
  }

  /** The {@code i64} whose bit i is whether the mask sets lane i. */
  public final Value maskToBits(Value mask) {
    return emit(Op.MASK_TO_BITS, Kind.I64, null, mask);
  }

  /** The mask that sets lane i if bit i is set. */
  public final Value maskFromBits(Kind mask, Value bits) {
    return emit(Op.MASK_FROM_BITS, mask, null, bits);
  }
}
