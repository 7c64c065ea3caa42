package dev.tenon.phase.vectorapi;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import org.jspecify.annotations.Nullable;

/**
 * Loads, stores, gathers and scatters on arrays. In every row the array is the second operand and
 * the offset the third. Vectors of shorts also go with chars, and those of bytes with booleans.
 */
final class ArrayMethods {
  private static final int ARRAY = 1;
  private static final int OFFSET = 2;
  private static final int MAP = 3;
  private static final int MAP_OFFSET = 4;

  private ArrayMethods() {}

  static void addTo(Table table) {
    addTo(table, "Array", null);
    addTo(table, "CharArray", Storage.CHAR);
    addTo(table, "BooleanArray", Storage.BOOLEAN);
    table.add("Species.fromArray(Object, int) Vector", ArrayMethods::loadFromObject);
    table.add("Vector.toArray()", call -> toArray(call, call.kind().lane()));
    table.add("Vector.toIntArray()", call -> toExactArray(call, Storage.INT));
    table.add("Vector.toLongArray()", call -> toExactArray(call, Storage.LONG));
    table.add("Vector.toDoubleArray()", call -> toArray(call, Storage.DOUBLE));
  }

  /** Adds the methods for arrays of one type, or for null, of the lanes' own. */
  private static void addTo(Table table, String noun, @Nullable Storage given) {
    String from = "static Vector.from" + noun + "(Species, Array, int, ";
    String into = "Vector.into" + noun + "(Array, int, ";
    table.add(from + "Mask?) Vector", call -> load(call, element(call, given)));
    table.add(from + "Array, int, Mask?) Vector", call -> gather(call, element(call, given)));
    table.add(into + "Mask?)", call -> store(call, element(call, given)));
    table.add(into + "Array, int, Mask?)", call -> scatter(call, element(call, given)));
  }

  private static Storage element(Expansion call, @Nullable Storage given) {
    return given == null ? call.kind().lane() : given;
  }

  /** As the IR names an array's elements. */
  private static Storage accessed(Storage element) {
    return element == Storage.BOOLEAN ? Storage.BYTE : element;
  }

  /** The offset, once the lanes that are accessed are known to lie in the array. */
  static Value checkedOffset(Expansion call) {
    return checked(call, call.at(ARRAY), call.at(OFFSET), call.mask());
  }

  private static Value checked(Expansion call, Value array, Value offset, @Nullable Value mask) {
    Value length = call.length(array);
    if (mask == null) {
      return call.inBounds(offset, call.lanes(), length);
    }
    call.requireWithin(mask, offset, call.builder().op(Op.SUB, length, offset));
    return offset;
  }

  private static Value loadFromObject(Expansion call) {
    Value array = call.asArray(call.at(ARRAY));
    Value offset = checked(call, array, call.at(OFFSET), null);
    return call.emit(Op.VECTOR_ARRAY_GET, call.kind(), call.kind().lane(), array, offset);
  }

  private static Value load(Expansion call, Storage element) {
    Value offset = checkedOffset(call);
    return loaded(
        call,
        element,
        call.access(
            Op.VECTOR_ARRAY_GET,
            call.kind(),
            accessed(element),
            call.mask(),
            call.at(ARRAY),
            offset));
  }

  private static @Nullable Value store(Expansion call, Storage element) {
    Value offset = checkedOffset(call);
    Value lanes = stored(call, element, call.at(0));
    call.access(
        Op.VECTOR_ARRAY_SET,
        Kind.VOID,
        accessed(element),
        call.mask(),
        call.at(ARRAY),
        offset,
        lanes);
    return null;
  }

  private static Value loaded(Expansion call, Storage element, Value lanes) {
    return element == Storage.BOOLEAN ? call.lanewise(Lanewise.UMIN, lanes, 1) : lanes;
  }

  private static Value stored(Expansion call, Storage element, Value lanes) {
    return element == Storage.BOOLEAN ? call.lanewise(Lanewise.AND, lanes, 1) : lanes;
  }

  private static Value gather(Expansion call, Storage element) {
    Value[] pieces = checkedIndexes(call, element != call.kind().lane());
    for (int i = 0; i < pieces.length; i++) {
      Kind kind = call.kind().withLanes(pieces[i].kind().lanes());
      Value mask = maskOfPiece(call, call.mask(), kind, i);
      pieces[i] =
          call.access(
              Op.VECTOR_ARRAY_GATHER, kind, accessed(element), mask, call.at(ARRAY), pieces[i]);
    }
    return loaded(call, element, call.joined(pieces));
  }

  private static @Nullable Value scatter(Expansion call, Storage element) {
    Value[] indexes = checkedIndexes(call, call.kind().laneBits() < Integer.SIZE);
    Value lanes = stored(call, element, call.at(0));
    for (int i = 0; i < indexes.length; i++) {
      Kind kind = call.kind().withLanes(indexes[i].kind().lanes());
      call.access(
          Op.VECTOR_ARRAY_SCATTER,
          Kind.VOID,
          accessed(element),
          maskOfPiece(call, call.mask(), kind, i),
          call.at(ARRAY),
          indexes[i],
          call.part(kind, lanes, i));
    }
    return null;
  }

  /** The part of a mask that goes with one piece of a vector, whose lanes may be of any width. */
  private static @Nullable Value maskOfPiece(
      Expansion call, @Nullable Value mask, Kind piece, int index) {
    return mask == null
        ? null
        : call.cast(piece.mask(), call.part(mask.kind().withLanes(piece.lanes()), mask, index));
  }

  /**
   * The indexes of a gather or a scatter, once they are known to lie in the array.
   *
   * @param byLane whether the library goes lane by lane, and so ignores those that a mask does not
   *     set. Otherwise it reads the map for all, and checks all unless there is just one
   */
  private static Value[] checkedIndexes(Expansion call, boolean byLane) {
    Value map = call.at(MAP);
    Value mapMask = byLane ? call.mask() : null;
    Value mask = byLane || call.lanes() == 1 ? call.mask() : null;
    Value[] pieces = loadInts(call, map, checked(call, map, call.at(MAP_OFFSET), mapMask), mapMask);
    Kind kind = pieces[0].kind();
    Value length = call.broadcast(kind, call.length(call.at(ARRAY)));
    for (int i = 0; i < pieces.length; i++) {
      pieces[i] = call.lanewise(Lanewise.ADD, pieces[i], call.broadcast(kind, call.at(OFFSET)));
      Value outside = call.compare(Condition.UGE, pieces[i], length);
      Value counting = maskOfPiece(call, mask, kind, i);
      Value inRange =
          call.isEmpty(counting == null ? outside : call.lanewise(Lanewise.AND, outside, counting));
      if (byLane) {
        call.require(inRange);
      } else {
        call.require(inRange, IndexOutOfBoundsException.class);
      }
    }
    return pieces;
  }

  /** The widest vector of this type of lane that has no more lanes than the species. */
  private static Kind piece(Expansion call, Storage lane) {
    return Kind.vector(lane, Math.min(call.lanes(), Kind.MOST_BITS / Byte.SIZE / lane.bytes()));
  }

  /** Reads an int for each lane from a checked offset on, in as many vectors as that takes. */
  static Value[] loadInts(Expansion call, Value array, Value offset, @Nullable Value mask) {
    Kind kind = piece(call, Storage.INT);
    Value[] pieces = new Value[call.lanes() / kind.lanes()];
    for (int i = 0; i < pieces.length; i++) {
      Value start = call.builder().op(Op.ADD, offset, (long) i * kind.lanes());
      Value wanted = maskOfPiece(call, mask, kind, i);
      pieces[i] = call.access(Op.VECTOR_ARRAY_GET, kind, Storage.INT, wanted, array, start);
    }
    return pieces;
  }

  /**
   * Casts each lane to the type of an array's elements, and stores them from a checked offset on.
   */
  private static void storeCast(Expansion call, Storage element, Value array, Value offset) {
    Value lanes = call.at(0);
    Kind kind = piece(call, element);
    for (int i = 0; i < call.lanes() / kind.lanes(); i++) {
      Value piece = call.cast(kind, call.part(lanes.kind().withLanes(kind.lanes()), lanes, i));
      Value start = call.builder().op(Op.ADD, offset, (long) i * kind.lanes());
      call.emit(
          Op.VECTOR_ARRAY_SET,
          Kind.VOID,
          accessed(element),
          array,
          start,
          stored(call, element, piece));
    }
  }

  /** Stores the receiver's lanes, each cast to the array's type of element. */
  static @Nullable Value intoArray(Expansion call, Storage element) {
    storeCast(call, element, call.at(ARRAY), checkedOffset(call));
    return null;
  }

  /** Does {@link #toArray}, and requires that casting each element back gives its lane. */
  private static Value toExactArray(Expansion call, Storage element) {
    Kind kind = piece(call, element);
    Kind own = call.kind().withLanes(kind.lanes());
    if (own.hasFloatLanes() || own.laneBits() > kind.laneBits()) {
      for (int i = 0; i < call.lanes() / kind.lanes(); i++) {
        Value lanes = call.part(own, call.at(0), i);
        Value changed = call.compare(Condition.NE, lanes, call.cast(own, call.cast(kind, lanes)));
        call.require(call.isEmpty(changed), IllegalArgumentException.class);
      }
    }
    return toArray(call, element);
  }

  /** A new array with the receiver's lanes, each cast to its type of element. */
  static Value toArray(Expansion call, Storage element) {
    Value array = call.newArray(element);
    storeCast(call, element, array, call.builder().i32(0));
    return array;
  }
}
