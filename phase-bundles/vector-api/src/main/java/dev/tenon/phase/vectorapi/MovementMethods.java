package dev.tenon.phase.vectorapi;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;

/** The methods of vectors that move values into, out of and between lanes. */
final class MovementMethods {
  private MovementMethods() {}

  static void addTo(Table table) {
    Row.Body zero = Expansion::zero;
    Row.Body broadcast = call -> call.vector(1);
    table.add("static Vector.zero(Species) Vector", zero);
    table.add("Species.zero() Vector", zero);
    table.add("static Vector.broadcast(Species, Scalar) Vector", broadcast);
    table.add("Vector.broadcast(Scalar) Vector", broadcast);
    table.add("Species.broadcast(Scalar) Vector", broadcast);
    table.add("Vector.lane(int)", MovementMethods::lane);
    table.add("Vector.withLane(int, Scalar) Vector", MovementMethods::withLane);

    table.add("Vector.slice(int) Vector", call -> slice(call, call.zero()));
    table.add(
        "Vector.slice(int, Vector, Mask?) Vector",
        call -> call.masked(slice(call, call.at(2)), call.zero()));
    table.add(
        "Vector.unslice(int) Vector", call -> unslice(call, call.zero(), call.builder().i32(0)));
    table.add(
        "Vector.unslice(int, Vector, int, Mask?) Vector",
        call -> unslice(call, call.at(2), call.at(3)));

    table.add(
        "Vector.rearrange(Shuffle, Mask?) Vector",
        call -> call.masked(call.permute(call.at(0), call.at(1)), call.zero()));
    table.add("Vector.rearrange(Shuffle, Vector) Vector", MovementMethods::rearrangeTwo);
    table.add("Vector.selectFrom(Vector, Mask?) Vector", MovementMethods::selectFrom);
    table.add("Vector.selectFrom(Vector, Vector) Vector", MovementMethods::selectFromTwo);
    table.add("Vector.compress(Mask) Vector", call -> squeeze(call, Op.COMPRESS_LANES));
    table.add("Vector.expand(Mask) Vector", call -> squeeze(call, Op.EXPAND_LANES));
  }

  static Value lane(Expansion call) {
    return call.lane(
        call.at(0), call.below(call.at(1), call.lanes(), IllegalArgumentException.class));
  }

  private static Value withLane(Expansion call) {
    Value index = call.below(call.at(1), call.lanes(), IllegalArgumentException.class);
    if (index.unrefined() instanceof Constant known) {
      return call.insert(call.at(0), known.asInt() & (call.lanes() - 1), call.at(2));
    }
    Value chosen = call.compare(Condition.EQ, call.iota(), call.indexes(index));
    return call.blend(chosen, call.vector(2), call.at(0));
  }

  private static Value origin(Expansion call) {
    return call.below(call.at(1), call.lanes() + 1, IndexOutOfBoundsException.class);
  }

  private static Value slice(Expansion call, Value second) {
    return slice(call, call.at(0), second, origin(call));
  }

  /** The origin lies between zero and the count of lanes, both included. */
  private static Value slice(Expansion call, Value first, Value second, Value origin) {
    if (origin.unrefined() instanceof Constant known) {
      return call.slice(first, second, Math.clamp(known.bits(), 0, call.lanes()));
    }
    // The lanes of the second that are needed take the places of those of the first that are not.
    Value origins = call.indexes(origin);
    Value both =
        first == second
            ? first
            : call.blend(call.compare(Condition.GT, origins, call.iota()), second, first);
    return call.permute(both, call.lanewise(Lanewise.ADD, call.iota(), origins));
  }

  /** The library takes every part but zero for the second. */
  private static Value unslice(Expansion call, Value background, Value part) {
    Builder builder = call.builder();
    Value origin = origin(call);
    Value vector = call.at(0);
    if (call.mask() != null) {
      vector = call.masked(vector, slice(call, background, background, origin));
    }
    Value rotated =
        slice(call, vector, vector, builder.op(Op.SUB, builder.i32(call.lanes()), origin));
    Value before = call.compare(Condition.GT, call.indexes(origin), call.iota());
    Value isFirst = MaskMethods.all(call, builder.compare(Condition.EQ, part, 0));
    return call.blend(call.lanewise(Lanewise.XOR, before, isFirst), rotated, background);
  }

  private static Value rearrangeTwo(Expansion call) {
    Value shuffle = call.at(1);
    Value exceptional = call.compare(Condition.LT, shuffle, 0);
    return call.blend(
        exceptional, call.permute(call.at(2), shuffle), call.permute(call.at(0), shuffle));
  }

  private static Value selectFrom(Expansion call) {
    Value indexes = call.cast(call.kind().mask(), call.at(0));
    return call.masked(call.permute(call.at(1), indexes), call.zero());
  }

  private static Value selectFromTwo(Expansion call) {
    Kind kind = call.kind();
    // Here the library casts a double to an int, which saturates sooner than a long.
    Value numbers =
        kind.hasFloatLanes() ? call.cast(kind.withLane(Storage.INT), call.at(0)) : call.at(0);
    Value indexes = call.cast(kind.mask(), numbers);
    Value inFirst =
        call.compare(Condition.EQ, call.lanewise(Lanewise.AND, indexes, call.lanes()), 0);
    return call.blend(
        inFirst, call.permute(call.at(1), indexes), call.permute(call.at(2), indexes));
  }

  private static Value squeeze(Expansion call, Op op) {
    return call.emit(op, call.kind(), null, call.at(0), call.at(1));
  }
}
