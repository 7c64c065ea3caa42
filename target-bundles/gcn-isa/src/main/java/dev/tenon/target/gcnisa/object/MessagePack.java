package dev.tenon.target.gcnisa.object;

import dev.tenon.elf.BadFileException;
import dev.tenon.target.gcnisa.op.Constants;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The metadata's serialization, between bytes and maps, lists, strings and numbers. */
final class MessagePack {
  private static final int MAX_DEPTH = 32;

  private final ByteBuffer in;

  private MessagePack(byte[] bytes) {
    in = ByteBuffer.wrap(bytes);
  }

  /** Reads one value. Integers are {@code Long}, and nil is an empty list. */
  static Object read(byte[] bytes) {
    return new MessagePack(bytes).value(0);
  }

  /** Writes maps, lists, strings and integers that are not negative. */
  static byte[] write(Object tree) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    write(tree, out);
    return out.toByteArray();
  }

  private static void write(Object tree, ByteArrayOutputStream out) {
    switch (tree) {
      case Map<?, ?> map -> {
        head(out, map.size(), 0x80, 16, 0xDE);
        map.forEach(
            (key, value) -> {
              write(key, out);
              write(value, out);
            });
      }
      case List<?> list -> {
        head(out, list.size(), 0x90, 16, 0xDC);
        list.forEach(element -> write(element, out));
      }
      case String text -> {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        head(out, bytes.length, 0xA0, 32, 0xDA);
        out.writeBytes(bytes);
      }
      default -> head(out, (Integer) tree, 0, 128, 0xCD);
    }
  }

  /** A small number goes in the tag. The tag for 32 bits follows the one for 16. */
  private static void head(
      ByteArrayOutputStream out, int number, int smallTag, int small, int tag16) {
    int bytes = number < small ? 0 : number < 1 << 16 ? 2 : 4;
    out.write(bytes == 0 ? smallTag | number : tag16 + bytes / 4);
    for (int i = bytes - 1; i >= 0; i--) {
      out.write(number >> (i * 8));
    }
  }

  private Object value(int depth) {
    if (depth > MAX_DEPTH) {
      throw new BadFileException("damaged: the metadata is nested too deeply");
    }
    int tag = (int) unsigned(1);
    if (tag < 0x80 || tag >= 0xE0) {
      return (long) (byte) tag;
    }
    if (tag < 0xC0) {
      return tag < 0x90
          ? map(tag & 15, depth)
          : tag < 0xA0 ? list(tag & 15, depth) : text(tag & 31);
    }
    return switch (tag) {
      case 0xC0 -> List.of();
      case 0xC2, 0xC3 -> tag == 0xC3;
      case 0xC4, 0xC5, 0xC6 -> text(unsigned(1 << (tag - 0xC4)));
      case 0xCA -> Float.intBitsToFloat((int) unsigned(4));
      case 0xCB -> Double.longBitsToDouble(unsigned(8));
      case 0xCC, 0xCD, 0xCE, 0xCF -> unsigned(1 << (tag - 0xCC));
      case 0xD0, 0xD1, 0xD2, 0xD3 ->
          Constants.signExtend(unsigned(1 << (tag - 0xD0)), 1 << (tag - 0xD0));
      case 0xD9, 0xDA, 0xDB -> text(unsigned(1 << (tag - 0xD9)));
      case 0xDC, 0xDD -> list(unsigned(2 << (tag - 0xDC)), depth);
      case 0xDE, 0xDF -> map(unsigned(2 << (tag - 0xDE)), depth);
      default ->
          throw new BadFileException(
              "damaged: the metadata has the tag 0x" + Integer.toHexString(tag));
    };
  }

  private Map<Object, Object> map(long size, int depth) {
    Map<Object, Object> map = new HashMap<>();
    for (long i = 0; i < size; i++) {
      map.put(value(depth + 1), value(depth + 1));
    }
    return map;
  }

  private List<Object> list(long size, int depth) {
    List<Object> list = new ArrayList<>();
    for (long i = 0; i < size; i++) {
      list.add(value(depth + 1));
    }
    return list;
  }

  private String text(long size) {
    return new String(take(size), StandardCharsets.UTF_8);
  }

  private long unsigned(int size) {
    long number = 0;
    for (byte next : take(size)) {
      number = number << 8 | (next & 0xFF);
    }
    return number;
  }

  private byte[] take(long size) {
    if (size > in.remaining()) {
      throw new BadFileException("truncated or damaged: the metadata ends inside a value");
    }
    byte[] bytes = new byte[(int) size];
    in.get(bytes);
    return bytes;
  }
}
