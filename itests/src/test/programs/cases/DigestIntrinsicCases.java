package cases;

import static harness.Samples.LENGTHS;
import static harness.Samples.length;

import harness.Builds;
import harness.Internals;
import harness.Range;
import harness.Samples;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Base64;
import jdk.internal.misc.Unsafe;

/** The VM's stubs for checksums, digests and Base64. */
public final class DigestIntrinsicCases {
  private static final String DIGESTS = "sun.security.provider.";
  private static final String[] KINDS = {
    "SHA3$SHA512", "MD2", "MD5", "SHA5$SHA384", "SHA", "SHA2$SHA224"
  };
  private static final long MEMORY = Unsafe.getUnsafe().allocateMemory(8192);
  private static final MethodHandle CRC = Internals.method("java.util.zip.CRC32", "updateBytes0(");
  private static final MethodHandle CRC_RAW =
      Internals.method("java.util.zip.CRC32", "updateByteBuffer0(");
  private static final MethodHandle CRCC = Internals.method("java.util.zip.CRC32C", "updateBytes(");
  private static final MethodHandle CRCC_RAW =
      Internals.method("java.util.zip.CRC32C", "updateDirectByteBuffer(");
  private static final MethodHandle ADLER =
      Internals.method("java.util.zip.Adler32", "updateBytes(");
  private static final MethodHandle ADLER_RAW =
      Internals.method("java.util.zip.Adler32", "updateByteBuffer(");
  private static final MethodHandle MD5 = Internals.method(DIGESTS + "MD5", "implCompress0(");
  private static final MethodHandle SHA1 = Internals.method(DIGESTS + "SHA", "implCompress0(");
  private static final MethodHandle SHA256 = Internals.method(DIGESTS + "SHA2", "implCompress0(");
  private static final MethodHandle SHA512 = Internals.method(DIGESTS + "SHA5", "implCompress0(");
  private static final MethodHandle SHA3 = Internals.method(DIGESTS + "SHA3", "implCompress0(");
  private static final MethodHandle BLOCK =
      Internals.method(DIGESTS + "DigestBase", "implCompress(");
  private static final MethodHandle BLOCKS =
      Internals.method(DIGESTS + "DigestBase", "implCompressMultiBlock0(");
  private static final MethodHandle ENCODE =
      Internals.method("java.util.Base64$Encoder", "encodeBlock(");
  private static final MethodHandle DECODE =
      Internals.method("java.util.Base64$Decoder", "decodeBlock(");

  @Builds(
      value = {"::updateBytes0", "::updateByteBuffer0"},
      stub = "_updateBytesCRC32")
  public static int[] crc32(@Range(from = -1, to = LENGTHS) int size, @Range(to = 2) int from)
      throws Throwable {
    byte[] bytes = data(size, from);
    int n = bytes.length - from;
    return new int[] {
      (int) CRC.invokeExact(-size, bytes, from, n), (int) CRC_RAW.invokeExact(size, MEMORY, from, n)
    };
  }

  @Builds(
      value = {"::updateBytes", "::updateDirectByteBuffer"},
      stub = "_updateBytesCRC32C")
  public static int[] crc32c(@Range(from = -1, to = LENGTHS) int size, @Range(to = 2) int from)
      throws Throwable {
    byte[] bytes = data(size, from);
    int end = bytes.length;
    return new int[] {
      (int) CRCC.invokeExact(-size, bytes, from, end),
      (int) CRCC_RAW.invokeExact(size, MEMORY, from, end)
    };
  }

  @Builds(
      value = {"::updateBytes", "::updateByteBuffer"},
      stub = "_updateBytesAdler32")
  public static int[] adler32(@Range(from = -1, to = LENGTHS) int size, @Range(to = 2) int from)
      throws Throwable {
    byte[] bytes = data(size, from);
    int n = bytes.length - from;
    return new int[] {
      (int) ADLER.invokeExact(0xfff0fff0, bytes, from, n),
      (int) ADLER_RAW.invokeExact(1, MEMORY, from, n)
    };
  }

  @Builds(value = "::implCompress0", stub = "_md5_implCompress")
  public static Object md5(@Range(to = 3) int from) throws Throwable {
    Object digest = Internals.make(DIGESTS + "MD5");
    MD5.invokeExact(digest, Samples.bytes(140, from), from);
    return Internals.field(digest, "state");
  }

  @Builds(value = "::implCompress0", stub = "_sha1_implCompress")
  public static Object sha1(@Range(to = 3) int from) throws Throwable {
    Object digest = Internals.make(DIGESTS + "SHA");
    SHA1.invokeExact(digest, Samples.bytes(140, from), from);
    return Internals.field(digest, "state");
  }

  @Builds(value = "::implCompress0", stub = "_sha256_implCompress")
  public static Object sha256(@Range(to = 3) int from) throws Throwable {
    Object digest = Internals.make(DIGESTS + "SHA2$SHA256");
    SHA256.invokeExact(digest, Samples.bytes(140, from), from);
    return Internals.field(digest, "state");
  }

  @Builds(value = "::implCompress0", stub = "_sha512_implCompress")
  public static Object sha512(@Range(to = 3) int from) throws Throwable {
    Object digest = Internals.make(DIGESTS + "SHA5$SHA512");
    SHA512.invokeExact(digest, Samples.bytes(140, from), from);
    return Internals.field(digest, "state");
  }

  @Builds(value = "::implCompress0", stub = "_sha3_implCompress")
  public static Object sha3(@Range(to = 3) int from) throws Throwable {
    Object digest = Internals.make(DIGESTS + "SHA3$SHA256");
    SHA3.invokeExact(digest, Samples.bytes(140, from), from);
    return Internals.field(digest, "state");
  }

  /** MD2 has no stub anywhere. A stub may leave the block at the last start to its caller. */
  @Builds(value = "::implCompressMultiBlock0", stub = "_md5_implCompressMB")
  public static Object[] manyBlocks(
      @Range(to = 5) int kind, @Range(to = 1) int from, @Range(from = -1, to = 5) int step)
      throws Throwable {
    Object digest = Internals.make(DIGESTS + KINDS[kind]);
    int last = from + (kind == 1 ? step : step * 64 - step % 2);
    int next = (int) BLOCKS.invokeExact(digest, Samples.bytes(500, kind), from, last);
    if (next == last) {
      BLOCK.invokeExact(digest, Samples.bytes(500, kind), next);
      next += (int) Internals.field(digest, "blockSize");
    }
    return new Object[] {next, Internals.field(digest, "state")};
  }

  @Builds(value = "::encodeBlock", stub = "_base64_encodeBlock")
  public static long encode(@Range(to = LENGTHS) int size, @Range(to = 2) int from, boolean url)
      throws Throwable {
    int groups = length(size);
    byte[] text = new byte[4 * groups + 40];
    ENCODE.invokeExact(
        (Object) Base64.getEncoder(),
        Samples.bytes(3 * groups + 2, size),
        from,
        from + 3 * groups,
        text,
        2 - from,
        url);
    return Samples.summary(text);
  }

  /** The method may stop anywhere before a wrong letter, and its caller goes on from there. */
  @Builds(value = "::decodeBlock", stub = "_base64_decodeBlock")
  public static boolean[] decode(
      @Range(to = LENGTHS) int size, @Range(to = 1) int from, boolean url, boolean damaged)
      throws Throwable {
    byte[] plain = Samples.bytes(3 * length(size), size);
    byte[] text = encoded(plain, from, url);
    int sound = damaged ? length(size) * 2 / 3 : length(size);
    text[from + 4 * sound] = '*';
    byte[] out = new byte[plain.length + 2];
    int done =
        (int)
            DECODE.invokeExact(
                (Object) Base64.getDecoder(), text, from, text.length - 1, out, 2, url, false);
    return new boolean[] {
      done % 3 == 0 && done <= 3 * sound,
      sound - done / 3 <= 32,
      Arrays.equals(plain, 0, done, out, 2, 2 + done)
    };
  }

  /** After so many zeros, and before one. */
  private static byte[] encoded(byte[] plain, int from, boolean url) {
    byte[] letters = (url ? Base64.getUrlEncoder() : Base64.getEncoder()).encode(plain);
    byte[] text = new byte[from + letters.length + 1];
    System.arraycopy(letters, 0, text, from, letters.length);
    return text;
  }

  /** The same bytes are put into raw memory. */
  private static byte[] data(int size, int from) {
    byte[] bytes = Samples.bytes(from + (size < 0 ? 6000 : length(size)), size);
    Unsafe.getUnsafe().copyMemory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, null, MEMORY, bytes.length);
    return bytes;
  }
}
