package harness;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;

/** Fresh arrays for cases, with lengths and places around the edges of words and stubs. */
public final class Samples {
  /** The last index that {@link #length} takes. */
  public static final int LENGTHS = 29;

  /** The last index that {@link #place} takes. */
  public static final int PLACES = 21;

  private static final int[] LONGER = {23, 24, 25, 31, 32, 33, 63, 64, 65, 97, 131, 203};
  private static final byte[] NOISE = new byte[1 << 14];

  static {
    new Random(1).nextBytes(NOISE);
  }

  private Samples() {}

  /** Each length up to two words and one, and then some around larger steps. */
  public static int length(int index) {
    int shorter = LENGTHS + 1 - LONGER.length;
    return index < shorter ? index : LONGER[index - shorter];
  }

  /** An index near the start or the end of a range. It may be outside. */
  public static int place(int index, int length) {
    return index <= PLACES / 2 ? index - 1 : length + PLACES / 2 + 1 - index;
  }

  public static byte[] bytes(int length, int seed) {
    byte[] bytes = new byte[length];
    noise(seed).get(bytes);
    return bytes;
  }

  public static char[] chars(int length, int seed) {
    char[] chars = new char[length];
    noise(seed).asCharBuffer().get(chars);
    return chars;
  }

  public static short[] shorts(int length, int seed) {
    short[] shorts = new short[length];
    noise(seed).asShortBuffer().get(shorts);
    return shorts;
  }

  public static int[] ints(int length, int seed) {
    int[] ints = new int[length];
    noise(seed).asIntBuffer().get(ints);
    return ints;
  }

  public static long[] longs(int length, int seed) {
    long[] longs = new long[length];
    noise(seed).asLongBuffer().get(longs);
    return longs;
  }

  /** Noise within a mask, with one other char at a place, unless that is outside. */
  public static char[] text(int length, int mask, int place, int other) {
    char[] text = chars(length, length);
    for (int i = 0; i < length; i++) {
      text[i] = (char) (i == place ? other : text[i] & mask);
    }
    return text;
  }

  /** One char again and again, except at a place. */
  public static char[] repeated(int length, int usual, int place, int other) {
    char[] text = new char[length];
    for (int i = 0; i < length; i++) {
      text[i] = (char) (i == place ? other : usual);
    }
    return text;
  }

  /** The low byte of each char. */
  public static byte[] latin1(char[] text) {
    byte[] bytes = new byte[text.length];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) text[i];
    }
    return bytes;
  }

  /** The chars as a string keeps them. */
  public static byte[] utf16(char[] text) {
    ByteBuffer bytes = ByteBuffer.allocate(2 * text.length).order(ByteOrder.nativeOrder());
    bytes.asCharBuffer().put(text);
    return bytes.array();
  }

  /** A number that depends on all elements, which makes a shorter answer than they would. */
  public static long summary(byte[] bytes) {
    long sum = bytes.length;
    for (byte each : bytes) {
      sum = sum * 0x9e3779b97f4a7c15L + each;
    }
    return sum;
  }

  private static ByteBuffer noise(int seed) {
    return ByteBuffer.wrap(NOISE).position(seed & 0xff);
  }
}
