package dev.tenon.runtime.bisect;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;

/** A list of strings as bytes. A method's name may hold any char, so there is no separator. */
final class Texts {
  private Texts() {}

  static byte[] encode(List<String> texts) {
    int size = Integer.BYTES;
    for (String text : texts) {
      size += Integer.BYTES + Character.BYTES * text.length();
    }
    ByteBuffer bytes = ByteBuffer.allocate(size).putInt(texts.size());
    for (String text : texts) {
      bytes.putInt(text.length());
      for (int i = 0; i < text.length(); i++) {
        bytes.putChar(text.charAt(i));
      }
    }
    return bytes.array();
  }

  /** Reads the next list, or throws {@link java.nio.BufferUnderflowException}. */
  static List<String> decode(ByteBuffer bytes) {
    List<String> texts = new ArrayList<>();
    for (int count = bytes.getInt(); count > 0; count--) {
      CharBuffer text = CharBuffer.allocate(bytes.getInt());
      while (text.hasRemaining()) {
        text.put(bytes.getChar());
      }
      texts.add(text.flip().toString());
    }
    return texts;
  }
}
