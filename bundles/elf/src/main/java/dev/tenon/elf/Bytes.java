package dev.tenon.elf;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;

/** A growing run of bytes, with the numbers that ELF and DWARF are made of. */
final class Bytes {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  int size() {
    return out.size();
  }

  Bytes int8(int value) {
    out.write(value);
    return this;
  }

  Bytes int16(int value) {
    return int8(value).int8(value >> 8);
  }

  Bytes int32(int value) {
    return int16(value).int16(value >> 16);
  }

  Bytes int64(long value) {
    return int32((int) value).int32((int) (value >> 32));
  }

  /** An unsigned number in LEB128: seven bits a byte, the top one set in all but the last. */
  Bytes varying(int value) {
    int rest = value;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      int8(rest | 0x80);
    }
    return int8(rest);
  }

  /** Text in UTF-8, and a zero. */
  Bytes string(String text) {
    return add(text.getBytes(StandardCharsets.UTF_8)).int8(0);
  }

  Bytes add(byte[] bytes) {
    out.writeBytes(bytes);
    return this;
  }

  /** Adds zeros up to a multiple of a power of two. */
  Bytes align(int alignment) {
    return add(new byte[-size() & (alignment - 1)]);
  }

  byte[] toArray() {
    return out.toByteArray();
  }
}
