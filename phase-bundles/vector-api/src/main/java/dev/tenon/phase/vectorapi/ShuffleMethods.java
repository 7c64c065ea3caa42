package dev.tenon.phase.vectorapi;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;

/**
 * The methods that make and take shuffles. With n lanes, an index lies from -n up to n - 1. One
 * that was out of range is stored as its remainder less n, and is called exceptional.
 */
final class ShuffleMethods {
  private ShuffleMethods() {}

  static void addTo(Table table) {
    Row.Body iota = ShuffleMethods::iota;
    Row.Body load = call -> load(call, ArrayMethods.checkedOffset(call));
    table.add("Species.iotaShuffle(int, int, boolean) Shuffle", iota);
    table.add("static Shuffle.iota(Species, int, int, boolean) Shuffle", iota);
    table.add("Species.shuffleFromArray(Array, int) Shuffle", load);
    table.add("static Shuffle.fromArray(Species, Array, int) Shuffle", load);
    table.add("Species.shuffleFromValues(Array) Shuffle", ShuffleMethods::fromFirstValues);
    table.add(
        "static Shuffle.fromValues(Species, Array) Shuffle",
        call -> load(call, MaskMethods.wholeArray(call)));
    table.add("static Shuffle.makeZip(Species, int) Shuffle", ShuffleMethods::zip);
    table.add("static Shuffle.makeUnzip(Species, int) Shuffle", ShuffleMethods::unzip);
    table.add(
        "Vector.toShuffle() Shuffle",
        call -> marked(call, call.cast(call.kind().mask(), call.at(0))));

    table.add("Shuffle.cast(Species) Shuffle", Row.Target.GIVEN, MaskMethods::cast);
    table.add("Shuffle.rearrange(Shuffle) Shuffle", call -> call.permute(call.at(0), call.at(1)));
    table.add("Shuffle.wrapIndexes() Shuffle", call -> wrapped(call, call.at(0)));
    table.add("Shuffle.checkIndexes() Shuffle", ShuffleMethods::checkIndexes);
    table.add("Shuffle.laneIsValid() Mask", call -> call.compare(Condition.GT, call.at(0), -1));
    table.add("Shuffle.toVector() Vector", call -> call.cast(call.kind(), call.at(0)));
    table.add("Shuffle.laneSource(int)", call -> call.toInt(MovementMethods.lane(call)));
    table.add(
        "Shuffle.checkIndex(int)",
        call -> call.below(call.at(1), call.lanes(), IndexOutOfBoundsException.class));
    table.add(
        "Shuffle.wrapIndex(int)", call -> call.builder().op(Op.AND, call.at(1), call.lanes() - 1));
    table.add("Shuffle.toArray()", call -> ArrayMethods.toArray(call, Storage.INT));
    table.add("Shuffle.intoArray(Array, int)", call -> ArrayMethods.intoArray(call, Storage.INT));
  }

  private static Value wrapped(Expansion call, Value indexes) {
    return call.lanewise(Lanewise.AND, indexes, call.lanes() - 1);
  }

  /** Any integers as the indexes of a shuffle. */
  private static Value marked(Expansion call, Value indexes) {
    Value wrapped = wrapped(call, indexes);
    Value exceptional = call.lanewise(Lanewise.SUB, wrapped, call.lanes());
    return call.blend(call.compare(Condition.EQ, wrapped, indexes), wrapped, exceptional);
  }

  /** The library counts in lanes of the shuffle's own width, to which it cuts start and step. */
  private static Value iota(Expansion call) {
    Value start = call.indexes(call.at(1));
    Value step = call.indexes(call.at(2));
    Value series =
        call.lanewise(Lanewise.ADD, call.lanewise(Lanewise.MUL, call.iota(), step), start);
    Value wraps = MaskMethods.all(call, call.builder().compare(Condition.NE, call.at(3), 0));
    return call.blend(wraps, wrapped(call, series), marked(call, series));
  }

  private static Value fromFirstValues(Expansion call) {
    return load(call, call.inBounds(call.builder().i32(0), call.lanes(), call.length(call.at(1))));
  }

  private static Value load(Expansion call, Value offset) {
    Value[] pieces = ArrayMethods.loadInts(call, call.at(1), offset, null);
    Kind piece = call.kind().mask().withLanes(pieces[0].kind().lanes());
    for (int i = 0; i < pieces.length; i++) {
      pieces[i] = call.cast(piece, marked(call, pieces[i]));
    }
    return call.joined(pieces);
  }

  /** Lane i is i / 2 of one half of the first vector if i is even, and of the second if not. */
  private static Value zip(Expansion call) {
    int lanes = call.lanes();
    long[] indexes = new long[lanes];
    for (int i = 0; i < lanes; i++) {
      indexes[i] = i / 2 + (long) (i % 2) * lanes;
    }
    Value offset =
        call.builder()
            .op(
                Op.MUL,
                call.below(call.at(1), 2, ArrayIndexOutOfBoundsException.class),
                (lanes + 1) / 2);
    return shifted(call, Lanes.of(call.kind().mask(), indexes), offset);
  }

  private static Value unzip(Expansion call) {
    return shifted(
        call,
        Lanes.series(call.kind().mask(), 0, 2),
        call.below(call.at(1), 2, ArrayIndexOutOfBoundsException.class));
  }

  private static Value shifted(Expansion call, Lanes indexes, Value offset) {
    return marked(call, call.lanewise(Lanewise.ADD, call.constant(indexes), call.indexes(offset)));
  }

  private static Value checkIndexes(Expansion call) {
    call.require(
        call.isEmpty(call.compare(Condition.LT, call.at(0), 0)), IndexOutOfBoundsException.class);
    return call.object(0);
  }
}
