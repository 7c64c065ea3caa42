package dev.tenon.phase.vectorapi;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import java.util.List;

/** The methods that make and take masks. */
final class MaskMethods {
  private MaskMethods() {}

  static void addTo(Table table) {
    Row.Body all = call -> all(call, call.builder().compare(Condition.NE, call.at(1), 0));
    Row.Body load = call -> load(call, ArrayMethods.checkedOffset(call));
    table.add("Species.maskAll(boolean) Mask", all);
    table.add("Vector.maskAll(boolean) Mask", all);
    table.add("Species.loadMask(Array, int) Mask", load);
    table.add("static Mask.fromArray(Species, Array, int) Mask", load);
    table.add("static Mask.fromValues(Species, Array) Mask", call -> load(call, wholeArray(call)));
    table.add(
        "static Mask.fromLong(Species, long) Mask",
        call -> call.maskFromBits(call.kind().mask(), call.at(1)));
    for (String operands : List.of("(int, int) Mask", "(long, long) Mask")) {
      table.add("Species.indexInRange" + operands, MaskMethods::indexInRange);
      table.add(
          "Mask.indexInRange" + operands,
          call -> call.lanewise(Lanewise.AND, call.at(0), indexInRange(call)));
    }

    table.add("Mask.not() Mask", call -> call.not(call.at(0)));
    table.add("Mask.and(Mask) Mask", call -> combine(call, Lanewise.AND));
    table.add("Mask.or(Mask) Mask", call -> combine(call, Lanewise.OR));
    table.add("Mask.xor(Mask) Mask", call -> combine(call, Lanewise.XOR));
    table.add("Mask.andNot(Mask) Mask", call -> combine(call, Lanewise.AND_NOT));
    table.add("Mask.eq(Mask) Mask", call -> call.not(combine(call, Lanewise.XOR)));
    table.add("Mask.compress() Mask", call -> lanesBelow(call, trueCount(call)));
    table.add("Mask.cast(Species) Mask", Row.Target.GIVEN, MaskMethods::cast);
    table.add("Mask.toVector() Vector", call -> call.cast(call.kind(), call.at(0)));

    table.add("Mask.toLong()", MaskMethods::bits);
    table.add("Mask.anyTrue()", call -> call.builder().compare(Condition.NE, bits(call), 0));
    table.add("Mask.allTrue()", MaskMethods::allTrue);
    table.add("Mask.trueCount()", MaskMethods::trueCount);
    table.add("Mask.firstTrue()", call -> firstTrue(call, call.at(0)));
    table.add("Mask.lastTrue()", MaskMethods::lastTrue);
    table.add("Mask.laneIsSet(int)", MaskMethods::laneIsSet);
    table.add("Mask.toArray()", call -> ArrayMethods.toArray(call, Storage.BOOLEAN));
    table.add("Mask.intoArray(Array, int)", call -> ArrayMethods.intoArray(call, Storage.BOOLEAN));
  }

  /** The mask that sets all lanes if a condition holds, and none if not. */
  static Value all(Expansion call, Value condition) {
    Builder builder = call.builder();
    return call.indexes(builder.op(Op.NEG, builder.op(Op.FROM_BOOL, condition)));
  }

  /** Requires an array with just one element for each lane, and gives the offset zero. */
  static Value wholeArray(Expansion call) {
    call.require(
        call.builder().compare(Condition.EQ, call.length(call.at(1)), call.lanes()),
        IllegalArgumentException.class);
    return call.builder().i32(0);
  }

  private static Value load(Expansion call, Value offset) {
    Kind bytes = call.kind().withLane(Storage.BYTE);
    Value booleans = call.emit(Op.VECTOR_ARRAY_GET, bytes, Storage.BYTE, call.at(1), offset);
    return call.cast(call.kind().mask(), call.compare(Condition.NE, booleans, 0));
  }

  /** The library lets the difference wrap around if the offset is negative, and only then. */
  private static Value indexInRange(Expansion call) {
    Builder builder = call.builder();
    Value offset = call.at(1);
    Value limit = call.at(2);
    if (limit.type().min() < 0) {
      Value isNegative = builder.compare(Condition.LT, offset, 0);
      limit = builder.op(Op.SELECT, isNegative, limit, builder.op(Op.MAX, limit, 0));
    }
    Value before = lanesBelow(call, builder.op(Op.SUB, limit, offset));
    if (offset.type().min() >= 0) {
      return before;
    }
    Value skipped = builder.op(Op.NEG, builder.op(Op.MAX, offset, -call.lanes()));
    return call.lanewise(Lanewise.AND_NOT, before, lanesBelow(call, skipped));
  }

  /** The mask of the lanes whose numbers are less than any int or long. */
  private static Value lanesBelow(Expansion call, Value end) {
    Builder builder = call.builder();
    Value clamped = builder.op(Op.MAX, builder.op(Op.MIN, end, call.lanes()), 0);
    return call.compare(Condition.GT, call.indexes(call.toInt(clamped)), call.iota());
  }

  private static Value combine(Expansion call, Lanewise op) {
    return call.lanewise(op, call.at(0), call.at(1));
  }

  /** Gives a mask or a shuffle the width of lane of another species with as many lanes. */
  static Value cast(Expansion call) {
    Kind target = call.target().kind().mask();
    return target.lanes() == call.lanes() ? call.cast(target, call.at(0)) : call.fail();
  }

  private static Value bits(Expansion call) {
    return call.maskToBits(call.at(0));
  }

  private static Value allTrue(Expansion call) {
    return call.builder().compare(Condition.EQ, bits(call), -1L >>> (Long.SIZE - call.lanes()));
  }

  private static Value trueCount(Expansion call) {
    return call.builder().op(Op.BIT_COUNT, bits(call));
  }

  /** The count of lanes, if none is set. */
  static Value firstTrue(Expansion call, Value mask) {
    Builder builder = call.builder();
    long beyond = call.lanes() == Long.SIZE ? 0 : 1L << call.lanes();
    return builder.op(Op.TRAILING_ZEROS, builder.op(Op.OR, call.maskToBits(mask), beyond));
  }

  private static Value lastTrue(Expansion call) {
    Builder builder = call.builder();
    return builder.op(Op.SUB, builder.i32(Long.SIZE - 1), builder.op(Op.LEADING_ZEROS, bits(call)));
  }

  private static Value laneIsSet(Expansion call) {
    Builder builder = call.builder();
    Value shifted =
        builder.op(
            Op.USHR,
            bits(call),
            call.below(call.at(1), call.lanes(), IndexOutOfBoundsException.class));
    return builder.op(Op.AND, call.toInt(shifted), 1);
  }
}
