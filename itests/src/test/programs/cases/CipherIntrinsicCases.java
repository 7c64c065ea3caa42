package cases;

import static harness.Samples.summary;

import harness.Builds;
import harness.Internals;
import harness.Range;
import harness.Samples;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import javax.crypto.spec.SecretKeySpec;

/** The VM's stubs for ciphers. Keys 0 to 2 are AES's three sizes, and -1 is one of DES. */
public final class CipherIntrinsicCases {
  private static final String PROVIDER = "com.sun.crypto.provider.";
  private static final int[] CHACHA_CONSTANTS = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574};
  private static final MethodHandle START_CIPHER = method("SymmetricCipher", "init(");
  private static final MethodHandle START_MODE = method("FeedbackCipher", "init(");
  private static final MethodHandle ENCRYPT = method("AESCrypt", "implEncryptBlock(");
  private static final MethodHandle DECRYPT = method("AESCrypt", "implDecryptBlock(");
  private static final MethodHandle ECB_ENCRYPT = method("ElectronicCodeBook", "implECBEncrypt(");
  private static final MethodHandle ECB_DECRYPT = method("ElectronicCodeBook", "implECBDecrypt(");
  private static final MethodHandle CBC_ENCRYPT = method("CipherBlockChaining", "implEncrypt(");
  private static final MethodHandle CBC_DECRYPT = method("CipherBlockChaining", "implDecrypt(");
  private static final MethodHandle COUNT = method("CounterMode", "implCrypt(");
  private static final MethodHandle GALOIS = method("GaloisCounterMode", "implGCMCrypt0(");
  private static final MethodHandle GHASH = method("GHASH", "processBlocks(");
  private static final MethodHandle CHACHA = method("ChaCha20Cipher", "implChaCha20Block(");
  private static final MethodHandle START_POLY = method("Poly1305", "engineInit(");
  private static final MethodHandle FINISH_POLY = method("Poly1305", "engineDoFinal(");
  private static final MethodHandle POLY = method("Poly1305", "processMultipleBlocks([B");
  private static final MethodHandle HASH_UPDATE = method("GHASH", "update([BII)");
  private static final MethodHandle COUNTER_UPDATE = method("GCTR", "update([BII[BI)");

  @Builds(
      value = {"::implEncryptBlock", "::implDecryptBlock"},
      stub = "_aescrypt_encryptBlock")
  public static byte[] oneBlock(
      @Range(to = 2) int key, @Range(to = 2) int from, @Range(to = 2) int to) throws Throwable {
    byte[] bytes = Samples.bytes(36, key);
    ENCRYPT.invokeExact(cipher(key, false), Samples.bytes(18, 9), from, bytes, to);
    DECRYPT.invokeExact(cipher(key, true), bytes, 18 + from, bytes, 18 + to);
    return bytes;
  }

  @Builds(value = "::implEncryptBlock", stub = "_aescrypt_encryptBlock")
  public static void oneBlockInBadRanges(
      byte[] bytes, @Range(from = -1, to = 4) int from, @Range(from = -1, to = 4) int to)
      throws Throwable {
    ENCRYPT.invokeExact(cipher(0, false), Samples.bytes(19, 1), 4 - from, bytes, 4 - to);
  }

  @Builds(value = "::implECBEncrypt", stub = "_electronicCodeBook_encryptAESCrypt")
  public static long[] encryptCodeBook(
      @Range(from = -1, to = 2) int key, @Range(to = 9) int blocks, boolean inPlace)
      throws Throwable {
    Object mode = mode("ElectronicCodeBook", key, false);
    byte[] in = Samples.bytes(16 * blocks + 17, blocks);
    byte[] out = inPlace ? in : new byte[in.length];
    int first = (int) ECB_ENCRYPT.invokeExact(mode, in, 1, 16 * blocks, out, 1);
    int second = (int) ECB_ENCRYPT.invokeExact(mode, in, 1 + first, 16, out, 1 + first);
    return new long[] {first, second, summary(out)};
  }

  @Builds(value = "::implECBDecrypt", stub = "_electronicCodeBook_decryptAESCrypt")
  public static long[] decryptCodeBook(
      @Range(from = -1, to = 2) int key, @Range(to = 9) int blocks, boolean inPlace)
      throws Throwable {
    Object mode = mode("ElectronicCodeBook", key, true);
    byte[] in = Samples.bytes(16 * blocks + 17, blocks);
    byte[] out = inPlace ? in : new byte[in.length];
    int first = (int) ECB_DECRYPT.invokeExact(mode, in, 1, 16 * blocks, out, 1);
    int second = (int) ECB_DECRYPT.invokeExact(mode, in, 1 + first, 16, out, 1 + first);
    return new long[] {first, second, summary(out)};
  }

  @Builds(value = "::implEncrypt", stub = "_cipherBlockChaining_encryptAESCrypt")
  public static long[] encryptChained(
      @Range(from = -1, to = 2) int key, @Range(to = 9) int blocks, boolean inPlace)
      throws Throwable {
    Object mode = mode("CipherBlockChaining", key, false);
    byte[] in = Samples.bytes(16 * blocks + 17, blocks);
    byte[] out = inPlace ? in : new byte[in.length];
    int first = (int) CBC_ENCRYPT.invokeExact(mode, in, 1, 16 * blocks, out, 1);
    int second = (int) CBC_ENCRYPT.invokeExact(mode, in, 1 + first, 16, out, 1 + first);
    return new long[] {first, second, summary(out)};
  }

  @Builds(value = "::implDecrypt", stub = "_cipherBlockChaining_decryptAESCrypt")
  public static long[] decryptChained(
      @Range(from = -1, to = 2) int key, @Range(to = 9) int blocks, boolean inPlace)
      throws Throwable {
    Object mode = mode("CipherBlockChaining", key, true);
    byte[] in = Samples.bytes(16 * blocks + 17, blocks);
    byte[] out = inPlace ? in : new byte[in.length];
    int first = (int) CBC_DECRYPT.invokeExact(mode, in, 1, 16 * blocks, out, 1);
    int second = (int) CBC_DECRYPT.invokeExact(mode, in, 1 + first, 16, out, 1 + first);
    return new long[] {first, second, summary(out)};
  }

  /** The second call starts within a block. */
  @Builds(value = "::implCrypt", stub = "_counterMode_AESCrypt")
  public static Object[] counter(
      @Range(from = -1, to = 2) int key, @Range(to = Samples.LENGTHS) int size, boolean inPlace)
      throws Throwable {
    Object mode = mode("CounterMode", key, false);
    int n = Samples.length(size);
    byte[] in = Samples.bytes(n + 22, size);
    byte[] out = inPlace ? in : new byte[in.length];
    int first = (int) COUNT.invokeExact(mode, in, 1, n, out, 1);
    int second = (int) COUNT.invokeExact(mode, in, 1 + n, 21, out, 1 + n);
    return new Object[] {first, second, summary(out), Internals.field(mode, "counter")};
  }

  /** The method does as much as it likes, and its caller the rest. */
  @Builds(value = "::implGCMCrypt0", stub = "_galoisCounterMode_AESCrypt")
  public static Object[] galois(@Range(to = 2) int key, @Range(to = 2) int extra, boolean encrypts)
      throws Throwable {
    Object mode = Internals.make(PROVIDER + "GCTR", cipher(key, false), Samples.bytes(16, 3));
    Object hash = Internals.make(PROVIDER + "GHASH", (Object) Samples.bytes(16, 4));
    int size = 512 + 144 * extra;
    byte[] in = Samples.bytes(size + 1, key);
    byte[] out = new byte[size + 2];
    byte[] secret = encrypts ? out : in;
    int start = encrypts ? 2 : 1;
    int done = (int) GALOIS.invokeExact(in, 1, size, secret, start, out, 2, mode, hash);
    finish(mode, hash, in, out, done, secret, start);
    return new Object[] {summary(out), Internals.field(hash, "state")};
  }

  @Builds(value = "::processBlocks", stub = "_ghash_processBlocks")
  public static long[] ghash(@Range(to = 18) int blocks, @Range(to = 1) int from) throws Throwable {
    long[] state = Samples.longs(2, blocks);
    long[] table = Arrays.copyOf(Samples.longs(2, 77), 18);
    GHASH.invokeExact(Samples.bytes(16 * blocks + 1, 5), from, blocks, state, table);
    return state;
  }

  /** A stub makes several blocks at once, and the method's own code one. */
  @Builds(value = "::implChaCha20Block", stub = "_chacha20Block")
  public static Object[] chaCha20(@Range(to = 3) int seed) throws Throwable {
    byte[] stream = new byte[1024];
    int[] state = Samples.ints(16, seed);
    System.arraycopy(CHACHA_CONSTANTS, 0, state, 0, CHACHA_CONSTANTS.length);
    int size = (int) CHACHA.invokeExact(state, stream);
    return new Object[] {size > 0 && size % 64 == 0, Arrays.copyOf(stream, 64)};
  }

  @Builds(value = "::processMultipleBlocks", stub = "_poly1305_processBlocks")
  public static byte[] poly1305(@Range(to = 4) int size, @Range(to = 1) int from) throws Throwable {
    Object poly = Internals.make(PROVIDER + "Poly1305");
    START_POLY.invoke(poly, new SecretKeySpec(Samples.bytes(32, size), "Poly1305"), null);
    long[] sum = (long[]) Internals.field(Internals.field(poly, "a"), "limbs");
    long[] key = (long[]) Internals.field(Internals.field(poly, "r"), "limbs");
    POLY.invokeExact(poly, Samples.bytes(300, 1), from, 16 * size * size, sum, key);
    return (byte[]) FINISH_POLY.invoke(poly);
  }

  private static void finish(
      Object mode, Object hash, byte[] in, byte[] out, int done, byte[] secret, int start)
      throws Throwable {
    int rest = in.length - 1 - done;
    COUNTER_UPDATE.invoke(mode, in, 1 + done, rest, out, 2 + done);
    HASH_UPDATE.invoke(hash, secret, start + done, rest);
  }

  private static Object cipher(int key, boolean decrypts) throws Throwable {
    Object cipher = Internals.make(PROVIDER + "AESCrypt");
    START_CIPHER.invoke(cipher, decrypts, "AES", Samples.bytes(16 + 8 * key, key));
    return cipher;
  }

  private static Object mode(String name, int key, boolean decrypts) throws Throwable {
    String algorithm = key < 0 ? "DES" : "AES";
    Object mode = Internals.make(PROVIDER + name, Internals.make(PROVIDER + algorithm + "Crypt"));
    byte[] start = name.equals("ElectronicCodeBook") ? null : Samples.bytes(key < 0 ? 8 : 16, 9);
    START_MODE.invoke(mode, decrypts, algorithm, Samples.bytes(16 + 8 * key, key), start);
    return mode;
  }

  private static MethodHandle method(String holder, String signature) {
    return Internals.method(PROVIDER + holder, signature);
  }
}
