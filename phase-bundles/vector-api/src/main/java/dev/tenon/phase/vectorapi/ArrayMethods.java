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
    table.add("Species.fromArray(Object, int) Vector", call -> load(call, call.kind().lane()));
    table.add("Vector.toArray()", call -> toArray(call, call.kind().lane()));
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
    Value offset = call.at(OFFSET);
    Value length = call.length(call.at(ARRAY));
    Value mask = call.mask();
    if (mask == null) {
      return call.inBounds(offset, call.lanes(), length);
    }
    call.requireWithin(mask, offset, call.builder().op(Op.SUB, length, offset));
    return offset;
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
    Value[] pieces = checkedIndexes(call, element == call.kind().lane());
    for (int i = 0; i < pieces.length; i++) {
      Kind kind = call.kind().withLanes(pieces[i].kind().lanes());
      Value mask = maskOfPiece(call, kind, i);
      pieces[i] =
          call.access(
              Op.VECTOR_ARRAY_GATHER, kind, accessed(element), mask, call.at(ARRAY), pieces[i]);
    }
    return loaded(call, element, call.joined(pieces));
  }

  private static @Nullable Value scatter(Expansion call, Storage element) {
    Value[] indexes = checkedIndexes(call, element.bytes() >= Integer.BYTES);
    Value lanes = stored(call, element, call.at(0));
    for (int i = 0; i < indexes.length; i++) {
      Kind kind = call.kind().withLanes(indexes[i].kind().lanes());
      call.access(
          Op.VECTOR_ARRAY_SCATTER,
          Kind.VOID,
          accessed(element),
          maskOfPiece(call, kind, i),
          call.at(ARRAY),
          indexes[i],
          call.part(kind, lanes, i));
    }
    return null;
  }

  private static @Nullable Value maskOfPiece(Expansion call, Kind piece, int index) {
    Value mask = call.mask();
    return mask == null ? null : call.part(piece.mask(), mask, index);
  }

  /**
   * Requires the index of every lane to be in range.
   *
   * @param exact whether the library too checks them all first, even those that the mask does not
   *     set. Its other methods go lane by lane.
   */
  private static Value[] checkedIndexes(Expansion call, boolean exact) {
    Value map = call.at(MAP);
    Value start = call.inBounds(call.at(MAP_OFFSET), call.lanes(), call.length(map));
    Value[] pieces = loadInts(call, map, start);
    Kind kind = pieces[0].kind();
    Value length = call.broadcast(kind, call.length(call.at(ARRAY)));
    for (int i = 0; i < pieces.length; i++) {
      pieces[i] = call.lanewise(Lanewise.ADD, pieces[i], call.broadcast(kind, call.at(OFFSET)));
      Value inRange = call.isEmpty(call.compare(Condition.UGE, pieces[i], length));
      if (exact) {
        call.require(inRange, IndexOutOfBoundsException.class);
      } else {
        call.require(inRange);
      }
    }
    return pieces;
  }

  /** The widest vector of this type of lane that has no more lanes than the species. */
  private static Kind piece(Expansion call, Storage lane) {
    return Kind.vector(lane, Math.min(call.lanes(), Kind.MOST_BITS / Byte.SIZE / lane.bytes()));
  }

  /** Reads an int for each lane from a checked offset on, in as many vectors as that takes. */
  static Value[] loadInts(Expansion call, Value array, Value offset) {
    Kind kind = piece(call, Storage.INT);
    Value[] pieces = new Value[call.lanes() / kind.lanes()];
    for (int i = 0; i < pieces.length; i++) {
      Value start = call.builder().op(Op.ADD, offset, (long) i * kind.lanes());
      pieces[i] = call.emit(Op.VECTOR_ARRAY_GET, kind, Storage.INT, array, start);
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

  /** A new array with the receiver's lanes, each cast to its type of element. */
  static Value toArray(Expansion call, Storage element) {
    Value array = call.newArray(element);
    storeCast(call, element, array, call.builder().i32(0));
    return array;
  }
}
