package dev.tenon.itests.gcn;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Boxed primitives and their arrays, as the little-endian bytes that a kernel sees. */
final class Raw {
  private Raw() {}

  static byte[] of(Object value) {
    boolean isArray = value.getClass().isArray();
    int length = isArray ? Array.getLength(value) : 1;
    ByteBuffer bytes = ByteBuffer.allocate(length * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < length; i++) {
      switch (isArray ? Array.get(value, i) : value) {
        case Boolean element -> bytes.put((byte) (element ? 1 : 0));
        case Byte element -> bytes.put(element);
        case Short element -> bytes.putShort(element);
        case Character element -> bytes.putChar(element);
        case Integer element -> bytes.putInt(element);
        case Long element -> bytes.putLong(element);
        case Float element -> bytes.putFloat(element);
        case Double element -> bytes.putDouble(element);
        default -> throw new IllegalArgumentException(value + " is not primitive");
      }
    }
    return Arrays.copyOf(bytes.array(), bytes.position());
  }

  /** Reads the next element. A boolean that is neither 0 nor 1 stays a byte, and so equals none. */
  static Object next(ByteBuffer bytes, Class<?> type) {
    return switch (type.getName()) {
      case "boolean" -> asBoolean(bytes.get());
      case "byte" -> bytes.get();
      case "short" -> bytes.getShort();
      case "char" -> bytes.getChar();
      case "int" -> bytes.getInt();
      case "long" -> bytes.getLong();
      case "float" -> bytes.getFloat();
      default -> bytes.getDouble();
    };
  }

  /** A copy of an array's start. */
  static Object copy(Object array, int length) {
    Object copy = Array.newInstance(array.getClass().componentType(), length);
    System.arraycopy(array, 0, copy, 0, length);
    return copy;
  }

  private static Object asBoolean(byte value) {
    return value == 0 || value == 1 ? (Object) (value == 1) : (Object) value;
  }
}
