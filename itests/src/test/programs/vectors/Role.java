package vectors;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Method;
import java.nio.ByteOrder;
import java.util.function.IntUnaryOperator;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;

/** What an operand means to its method, which decides the values that it gets. */
enum Role {
  /** A species, an operator, a lane type or a shape. */
  TOKEN(100),
  VECTOR(0),
  MASK(0),
  SHUFFLE(0),
  ARRAY(0),
  /** The indexes of a gather or a scatter. */
  MAP(0),
  SEGMENT(0),
  FUNCTION(0),
  ORDER(80),
  OFFSET(20),
  LANE(60),
  ORIGIN(70),
  PART(90),
  /** A start, a step or a limit. */
  COUNT(40),
  /** A value for a lane. */
  SCALAR(40),
  /** Any value of its type. */
  BITS(30);

  /** In how many cases of a hundred the operand is a constant in the code. */
  final int constantShare;

  Role(int constantShare) {
    this.constantShare = constantShare;
  }

  /** The role of a receiver, or of a parameter whose type says it all. Otherwise null. */
  static Role of(Class<?> type) {
    if (Vector.class.isAssignableFrom(type)) {
      return VECTOR;
    } else if (type == VectorMask.class) {
      return MASK;
    } else if (type == VectorShuffle.class) {
      return SHUFFLE;
    } else if (type == MemorySegment.class) {
      return SEGMENT;
    } else if (type == IntUnaryOperator.class) {
      return FUNCTION;
    } else if (type == ByteOrder.class) {
      return ORDER;
    }
    return type.isPrimitive() || type.isArray() ? null : TOKEN;
  }

  static Role of(Method method, int position) {
    Class<?>[] types = method.getParameterTypes();
    if (of(types[position]) != null) {
      return of(types[position]);
    }
    if (types[position].isArray()) {
      return position >= 2 && types[position - 2].isArray() ? MAP : ARRAY;
    }
    if (position > 0
        && (types[position - 1].isArray() || types[position - 1] == MemorySegment.class)) {
      return OFFSET;
    }
    if (types[position] == boolean.class) {
      return BITS;
    }
    return switch (method.getName()) {
      case "lane", "laneIsSet", "laneSource", "checkIndex" -> LANE;
      case "withLane" -> position == 0 ? LANE : SCALAR;
      case "slice", "unslice" -> position == 0 ? ORIGIN : PART;
      case "convert", "convertShape", "castShape", "reinterpretShape", "makeZip", "makeUnzip" ->
          PART;
      case "addIndex", "indexInRange", "iota", "iotaShuffle", "loopBound", "wrapIndex" -> COUNT;
      case "fromArray" -> OFFSET; // A species takes its array as an Object.
      case "fromLong" -> BITS;
      default -> SCALAR;
    };
  }
}
