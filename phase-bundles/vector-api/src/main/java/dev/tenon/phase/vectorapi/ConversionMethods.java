package dev.tenon.phase.vectorapi;

import dev.tenon.ir.Constant;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;

/**
 * Conversions and reinterpretations. Where the result has fewer lanes than the source, the part
 * number says which are taken. Where it has more, its negation says where they go, among zeros.
 */
final class ConversionMethods {
  private ConversionMethods() {}

  static void addTo(Table table) {
    table.add(
        "Vector.convert(Conversion, int) Vector",
        Row.Target.NAMED_LANES,
        call -> convert(call, call.conversion().casts(), call.at(2)));
    table.add(
        "Vector.convertShape(Conversion, Species, int) Vector",
        Row.Target.GIVEN,
        call -> convert(call, call.conversion().casts(), call.at(3)));
    table.add(
        "Vector.castShape(Species, int) Vector",
        Row.Target.GIVEN,
        call -> convert(call, true, call.at(2)));
    table.add(
        "Vector.reinterpretShape(Species, int) Vector",
        Row.Target.GIVEN,
        ConversionMethods::reinterpretShape);

    Row.Body view = call -> call.reinterpret(call.target().kind(), call.at(0));
    table.add("Vector.reinterpretAsBytes() Vector", Row.Target.BYTES, view);
    table.add("Vector.reinterpretAsShorts() Vector", Row.Target.SHORTS, view);
    table.add("Vector.reinterpretAsInts() Vector", Row.Target.INTS, view);
    table.add("Vector.reinterpretAsLongs() Vector", Row.Target.LONGS, view);
    table.add("Vector.reinterpretAsFloats() Vector", Row.Target.FLOATS, view);
    table.add("Vector.reinterpretAsDoubles() Vector", Row.Target.DOUBLES, view);
    table.add("Vector.viewAsIntegralLanes() Vector", Row.Target.INTEGRAL_LANES, view);
    table.add("Vector.viewAsFloatingLanes() Vector", Row.Target.FLOATING_LANES, view);
  }

  private static Value convert(Expansion call, boolean casts, Value part) {
    Kind target = call.target().kind();
    Value checked = check(call, call.lanes(), target.lanes(), part);
    Value source = select(call, call.at(0), target.lanes(), checked);
    Kind kind = target.withLanes(source.kind().lanes());
    if (casts) {
      return place(call, call.cast(kind, source), target, checked);
    }
    boolean widens = kind.laneBits() > source.kind().laneBits();
    LaneConversion how = widens ? LaneConversion.ZERO_EXTEND : LaneConversion.CAST;
    Value bits = call.convert(how, kind.mask(), call.bits(source));
    return place(call, call.reinterpret(kind, bits), target, checked);
  }

  private static Value reinterpretShape(Expansion call) {
    Kind target = call.target().kind();
    Value source = call.reinterpret(call.kind().reinterpreted(target.lane()), call.at(0));
    Value part = check(call, source.kind().lanes(), target.lanes(), call.at(2));
    return place(call, select(call, source, target.lanes(), part), target, part);
  }

  /** Requires a valid part number, and gives its magnitude. */
  private static Value check(Expansion call, int from, int to, Value part) {
    return from >= to
        ? call.below(part, from / to, ArrayIndexOutOfBoundsException.class)
        : call.below(
            call.builder().op(Op.NEG, part), to / from, ArrayIndexOutOfBoundsException.class);
  }

  /** The piece with this index, if the vector has more lanes than are wanted. */
  private static Value select(Expansion call, Value vector, int lanes, Value index) {
    int pieces = vector.kind().lanes() / lanes;
    if (pieces <= 1) {
      return vector;
    }
    Kind piece = vector.kind().withLanes(lanes);
    return index.unrefined() instanceof Constant known
        ? call.part(piece, vector, known.asInt() & (pieces - 1))
        : call.part(piece, rotate(call, vector, call.builder().op(Op.MUL, index, lanes)), 0);
  }

  /** A vector of zeros with a shorter one as the piece with this index. */
  private static Value place(Expansion call, Value piece, Kind kind, Value index) {
    int lanes = piece.kind().lanes();
    if (lanes == kind.lanes()) {
      return piece;
    }
    Value known = index.unrefined();
    int position = known instanceof Constant constant ? constant.asInt() : 0;
    Value vector = piece;
    for (; vector.kind() != kind; position >>= 1) {
      Value zeros = call.constant(vector.kind(), 0);
      vector = (position & 1) == 0 ? call.concat(vector, zeros) : call.concat(zeros, vector);
    }
    return known instanceof Constant
        ? vector
        : rotate(call, vector, call.builder().op(Op.MUL, index, -lanes));
  }

  /** Moves every lane down by a distance, and around the ends. */
  private static Value rotate(Expansion call, Value vector, Value distance) {
    Kind kind = vector.kind().mask();
    Value all =
        call.broadcast(kind, kind.lane() == Storage.LONG ? call.toLong(distance) : distance);
    Value numbers = call.constant(Lanes.series(kind, 0, 1));
    return call.permute(vector, call.lanewise(Lanewise.ADD, numbers, all));
  }
}
