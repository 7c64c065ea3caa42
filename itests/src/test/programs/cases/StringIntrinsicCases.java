package cases;

import static harness.Samples.LENGTHS;
import static harness.Samples.PLACES;
import static harness.Samples.latin1;
import static harness.Samples.length;
import static harness.Samples.place;
import static harness.Samples.repeated;
import static harness.Samples.summary;
import static harness.Samples.text;
import static harness.Samples.utf16;

import harness.Builds;
import harness.Internals;
import harness.Range;
import harness.Samples;
import java.lang.invoke.MethodHandle;
import java.nio.charset.StandardCharsets;

/** The loops behind strings and charsets, at every edge of a word, and with bad ranges. */
public final class StringIntrinsicCases {
  private static final MethodHandle EQUALS = narrow("equals(");
  private static final MethodHandle COMPARE_BYTES = narrow("compareTo([B[B)");
  private static final MethodHandle COMPARE_TO_CHARS = narrow("compareToUTF16([B[B)");
  private static final MethodHandle COMPARE_CHARS = wide("compareTo([B[B)");
  private static final MethodHandle COMPARE_TO_BYTES = wide("compareToLatin1([B[B)");
  private static final MethodHandle FIND_BYTE = narrow("indexOfChar(");
  private static final MethodHandle FIND_CHAR = wide("indexOfChar(");
  private static final MethodHandle SEARCH_BYTES = narrow("indexOf([B[B)");
  private static final MethodHandle SEARCH_CHARS = wide("indexOf([B[B)");
  private static final MethodHandle SEARCH_MIXED = wide("indexOfLatin1([B[B)");
  private static final MethodHandle SEARCH_BYTES_FROM = narrow("indexOf([BI[BII)");
  private static final MethodHandle SEARCH_CHARS_FROM = wide("indexOf([BI[BII)");
  private static final MethodHandle SEARCH_MIXED_FROM = wide("indexOfLatin1([BI[BII)");
  private static final MethodHandle COUNT_POSITIVES = coding("countPositives(");
  private static final MethodHandle COMPRESS_CHARS = wide("compress([CI[BII)");
  private static final MethodHandle COMPRESS_BYTES = wide("compress([BI[BII)");
  private static final MethodHandle ENCODE_ASCII = coding("implEncodeAsciiArray(");
  private static final MethodHandle ENCODE_BYTES = coding("implEncodeISOArray(");
  private static final MethodHandle ENCODE_CHARS =
      Internals.method("sun.nio.cs.ISO_8859_1$Encoder", "implEncodeISOArray(");
  private static final MethodHandle INFLATE_TO_CHARS = narrow("inflate([BI[CII)");
  private static final MethodHandle INFLATE_TO_BYTES = narrow("inflate([BI[BII)");
  private static final MethodHandle GET_CHARS = wide("getChars(");
  private static final MethodHandle TO_BYTES = wide("toBytes([CII)");
  private static final MethodHandle GET_CHAR = wide("getChar(");
  private static final MethodHandle PUT_CHAR = wide("putChar(");

  @Builds("StringLatin1::equals")
  public static boolean[] equal(@Range(to = LENGTHS) int size, @Range(to = PLACES) int where)
      throws Throwable {
    int n = length(size);
    byte[] a = latin1(text(n, 0x7f, -1, 0));
    byte[] b = latin1(text(n, 0x7f, place(where, n), 0x80));
    return new boolean[] {
      (boolean) EQUALS.invokeExact(a, b), (boolean) EQUALS.invokeExact(new byte[n], new byte[where])
    };
  }

  public static boolean[] equalToConstants(String text) {
    return new boolean[] {
      "".equals(text), "tenon".equals(text), text.equals("mortise \u20ac and tenon")
    };
  }

  @Builds({
    "StringLatin1::compareTo(",
    "::compareToUTF16",
    "StringUTF16::compareTo(",
    "::compareToLatin1"
  })
  public static int[] compare(@Range(to = LENGTHS) int size, @Range(to = PLACES) int where)
      throws Throwable {
    int n = length(size);
    char[] plain = repeated(n + where % 3, 0xe9, -1, 0);
    char[] low = repeated(n + 1, 0xe9, place(where, n), where % 2 == 0 ? 0xff : 1);
    char[] high = repeated(n + 1, 0xe9, place(where, n), where % 2 == 0 ? 0xffe9 : 0x1e9);
    return new int[] {
      (int) COMPARE_BYTES.invokeExact(latin1(plain), latin1(low)),
      (int) COMPARE_CHARS.invokeExact(utf16(plain), utf16(high)),
      (int) COMPARE_TO_CHARS.invokeExact(latin1(plain), utf16(high)),
      (int) COMPARE_TO_BYTES.invokeExact(utf16(plain), latin1(low))
    };
  }

  @Builds({"StringLatin1::equals", "::compareTo(", "::indexOf("})
  public static Object[] ofNullAndEmptyArrays(byte[] a, byte[] b, @Range(to = 2) int which)
      throws Throwable {
    return new Object[] {
      which == 0 && (boolean) EQUALS.invokeExact(a, b),
      which == 1 ? (int) COMPARE_BYTES.invokeExact(a, b) : 0,
      (int) SEARCH_BYTES.invokeExact(a, b)
    };
  }

  /** A zero is also in an array's header, and a one beside it would fool a borrow. */
  @Builds({"StringLatin1::indexOfChar", "StringUTF16::indexOfChar"})
  public static int[] find(@Range(to = LENGTHS) int size, @Range(to = PLACES) int where)
      throws Throwable {
    int n = length(size);
    int from = where % 3;
    int at = from + place(where, n);
    return new int[] {
      (int) FIND_BYTE.invokeExact(latin1(repeated(n + 3, 1, at, 0)), 0, from, from + n),
      (int) FIND_BYTE.invokeExact(latin1(repeated(n + 3, 0x7f, at, 0xff)), -1, from, from + n),
      (int) FIND_CHAR.invokeExact(utf16(repeated(n + 3, 0x100, at, 0)), 0, from, from + n),
      (int)
          FIND_CHAR.invokeExact(
              utf16(repeated(n + 3, 0x7fff, at, 0xffff)),
              size % 5 == 0 ? -1 : 0xffff,
              from,
              from + n)
    };
  }

  @Builds("::indexOfChar")
  public static int findInBadRanges(byte[] a, int from, int to) throws Throwable {
    return (int) FIND_BYTE.invokeExact(a, 0x7f, from, to);
  }

  /** Over two letters, many places match at both ends only. */
  @Builds({"StringLatin1::indexOf(", "StringUTF16::indexOf(", "::indexOfLatin1("})
  public static int[] search(@Range(to = LENGTHS) int size, @Range(to = 11) int partLength)
      throws Throwable {
    char[] text = text(length(size), 0x80, -1, 0);
    char[] part = text(partLength, 0x80, -1, 0);
    char[] wide = text(length(size), 0x180, -1, 0);
    return new int[] {
      (int) SEARCH_BYTES.invokeExact(latin1(text), latin1(part)),
      (int) SEARCH_CHARS.invokeExact(utf16(text), utf16(part)),
      (int) SEARCH_MIXED.invokeExact(utf16(text), latin1(part)),
      (int) SEARCH_MIXED.invokeExact(utf16(wide), latin1(part))
    };
  }

  /** The only match may lie across either end of the range. */
  @Builds({"StringLatin1::indexOf(", "StringUTF16::indexOf(", "::indexOfLatin1("})
  public static int[] searchFrom(@Range(to = LENGTHS) int size, @Range(to = PLACES) int where)
      throws Throwable {
    int from = 2;
    int end = from + length(size);
    int count = 1 + (size + where) % 5;
    char[] text = repeated(end + 3, 0xe9, from + place(where, end - from), 0);
    char[] part = repeated(count + 1, 0xe9, count / 2, 0);
    return new int[] {
      (int) SEARCH_BYTES_FROM.invokeExact(latin1(text), end, latin1(part), count, from),
      (int) SEARCH_CHARS_FROM.invokeExact(utf16(text), end, utf16(part), count, from),
      (int) SEARCH_MIXED_FROM.invokeExact(utf16(text), end, latin1(part), count, from)
    };
  }

  @Builds("::indexOf(")
  public static int searchInBadRanges(
      byte[] a,
      @Range(from = -1, to = 9) int end,
      byte[] part,
      @Range(from = -1, to = 3) int count,
      @Range(from = -1, to = 2) int from)
      throws Throwable {
    return (int) SEARCH_BYTES_FROM.invokeExact(a, end, part, count, from);
  }

  @Builds("::countPositives")
  public static int countPositives(@Range(to = LENGTHS) int size, @Range(to = PLACES) int where)
      throws Throwable {
    int n = length(size);
    int from = size % 2;
    return (int)
        COUNT_POSITIVES.invokeExact(
            latin1(text(n + 2, 0x7f, from + place(where, n), 0x80)), from, n);
  }

  @Builds("::countPositives")
  public static int countPositivesInBadRanges(byte[] a, int from, int count) throws Throwable {
    return (int) COUNT_POSITIVES.invokeExact(a, from, count);
  }

  /** Nothing may be written from the first char on that does not fit. */
  @Builds({
    "::compress([C",
    "::compress([B",
    "::implEncodeAsciiArray",
    "StringCoding::implEncodeISOArray",
    "Encoder::implEncodeISOArray"
  })
  public static long[] compress(@Range(to = LENGTHS) int size, @Range(to = PLACES) int where)
      throws Throwable {
    int n = length(size);
    int from = size % 2;
    char[] latin = text(n + 2, 0xff, from + place(where, n), where % 2 == 0 ? 0x100 : 0x8041);
    char[] ascii = text(n + 2, 0x7f, from + place(where, n), where % 2 == 0 ? 0x80 : 0x4100);
    int room = n + 2;
    byte[] out = Samples.bytes(5 * room, 7);
    return new long[] {
      (int) COMPRESS_CHARS.invokeExact(latin, from, out, 0, n),
      (int) COMPRESS_BYTES.invokeExact(utf16(latin), from, out, room, n),
      (int) ENCODE_CHARS.invokeExact(latin, from, out, 2 * room, n),
      (int) ENCODE_BYTES.invokeExact(utf16(latin), from, out, 3 * room, n),
      (int) ENCODE_ASCII.invokeExact(ascii, from, out, 4 * room + 2, n),
      summary(out)
    };
  }

  @Builds({"::inflate([BI[C", "::inflate([BI[B", "::getChars", "::toBytes"})
  public static Object[] widen(
      @Range(to = LENGTHS) int size, @Range(to = 2) int from, @Range(to = 1) int to)
      throws Throwable {
    int n = length(size);
    char[] inflated = Samples.chars(n + 1, 1);
    byte[] inflatedBytes = Samples.bytes(2 * n + 2, 2);
    char[] copied = Samples.chars(n + 1, 3);
    INFLATE_TO_CHARS.invokeExact(Samples.bytes(n + 2, 4), from, inflated, to, n);
    INFLATE_TO_BYTES.invokeExact(Samples.bytes(n + 2, 5), from, inflatedBytes, to, n);
    GET_CHARS.invokeExact(Samples.bytes(2 * n + 4, 6), from, from + n, copied, to);
    byte[] made = (byte[]) TO_BYTES.invokeExact(Samples.chars(n + 2, 7), from, n);
    return new Object[] {
      summary(utf16(inflated)), summary(inflatedBytes), summary(utf16(copied)), summary(made)
    };
  }

  /** What is stored before the exception shows in the arrays. */
  @Builds({"::inflate", "::compress", "::getChars", "::toBytes"})
  public static Object transferInBadRanges(
      byte[] bytes,
      char[] chars,
      @Range(from = -1, to = 2) int from,
      @Range(from = -1, to = 2) int to,
      int count,
      @Range(to = 3) int which)
      throws Throwable {
    switch (which) {
      case 0 -> {
        return (byte[]) TO_BYTES.invokeExact(chars, from, count % 64);
      }
      case 1 -> INFLATE_TO_CHARS.invokeExact(bytes, from, chars, to, count);
      case 2 -> GET_CHARS.invokeExact(bytes, from, count, chars, to);
      default -> {}
    }
    return (int) COMPRESS_CHARS.invokeExact(chars, from, bytes, to, count);
  }

  @Builds({"::inflate", "::compress"})
  public static Object[] transferWithinOneArray(@Range(to = 9) int from, @Range(to = 9) int to)
      throws Throwable {
    byte[] narrowed = utf16(text(24, 0xff, -1, 0));
    byte[] widened = Samples.bytes(48, 1);
    int count = (int) COMPRESS_BYTES.invokeExact(narrowed, from, narrowed, to, 12);
    INFLATE_TO_BYTES.invokeExact(widened, from, widened, to, 12);
    return new Object[] {count, narrowed, widened};
  }

  @Builds({"::getChar(", "::putChar("})
  public static Object[] chars(@Range(to = 3) int index, int value) throws Throwable {
    byte[] bytes = Samples.bytes(8, 1);
    PUT_CHAR.invokeExact(bytes, index, value);
    return new Object[] {(char) GET_CHAR.invokeExact(bytes, 3 - index), bytes};
  }

  public static Object[] throughThePublicMethods(String a, String b) {
    byte[] encoded = a.concat(b).getBytes(StandardCharsets.UTF_8);
    String joined = new String(a.concat(b).toCharArray());
    return new Object[] {
      a.equals(b),
      a.compareTo(b),
      joined.indexOf('n', 3),
      joined.indexOf(b, 1),
      joined.hashCode(),
      new String(encoded, StandardCharsets.UTF_8).equals(joined)
    };
  }

  private static MethodHandle narrow(String signature) {
    return Internals.method("java.lang.StringLatin1", signature);
  }

  private static MethodHandle wide(String signature) {
    return Internals.method("java.lang.StringUTF16", signature);
  }

  private static MethodHandle coding(String signature) {
    return Internals.method("java.lang.StringCoding", signature);
  }
}
