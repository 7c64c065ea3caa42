package dev.tenon.hotspot.vm;

import dev.tenon.hotspot.link.Vm;
import dev.tenon.ir.Routine;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Which of the VM's stubs does each routine. A stub takes the routine's operands in their order,
 * with an address for each place. Its field holds zero if the flags or the processor rule it out.
 */
public final class RoutineStubs {
  private RoutineStubs() {}

  /** Whether the routine needs no stub, or this VM has it. */
  static boolean provides(Vm vm, Routine routine) {
    String field = field(routine);
    // The sorting library for AVX2 has the same entries, but ignores elements of eight bytes.
    boolean wide = routine == Routine.SORT_WIDE || routine == Routine.PARTITION_WIDE;
    return field == null
        || (vm.value(field) != 0
            && (!wide || vm.value("CompilerToVM::Data::supports_avx512_simd_sort") != 0));
  }

  /** The VM's field that holds the stub's address, or null for a routine that is built in line. */
  public static @Nullable String field(Routine routine) {
    return switch (routine) {
      case COPY_CHARS -> "StubRoutines::_jshort_disjoint_arraycopy";
      case COPY_MEMORY -> "StubRoutines::_unsafe_arraycopy";
      case SET_MEMORY -> "StubRoutines::_unsafe_setmemory";
      case MISMATCH_MEMORY -> "StubRoutines::_vectorizedMismatch";
      case CRC32 -> "StubRoutines::_updateBytesCRC32";
      case CRC32C -> "StubRoutines::_updateBytesCRC32C";
      case ADLER32 -> "StubRoutines::_updateBytesAdler32";
      case MD5 -> "StubRoutines::_md5_implCompress";
      case SHA1 -> "StubRoutines::_sha1_implCompress";
      case SHA256 -> "StubRoutines::_sha256_implCompress";
      case SHA512 -> "StubRoutines::_sha512_implCompress";
      case SHA3 -> "StubRoutines::_sha3_implCompress";
      case MD5_BLOCKS -> "StubRoutines::_md5_implCompressMB";
      case SHA1_BLOCKS -> "StubRoutines::_sha1_implCompressMB";
      case SHA256_BLOCKS -> "StubRoutines::_sha256_implCompressMB";
      case SHA512_BLOCKS -> "StubRoutines::_sha512_implCompressMB";
      case SHA3_BLOCKS -> "StubRoutines::_sha3_implCompressMB";
      case AES_ENCRYPT -> "StubRoutines::_aescrypt_encryptBlock";
      case AES_DECRYPT -> "StubRoutines::_aescrypt_decryptBlock";
      case AES_ECB_ENCRYPT -> "StubRoutines::_electronicCodeBook_encryptAESCrypt";
      case AES_ECB_DECRYPT -> "StubRoutines::_electronicCodeBook_decryptAESCrypt";
      case AES_CBC_ENCRYPT -> "StubRoutines::_cipherBlockChaining_encryptAESCrypt";
      case AES_CBC_DECRYPT -> "StubRoutines::_cipherBlockChaining_decryptAESCrypt";
      case AES_CTR -> "StubRoutines::_counterMode_AESCrypt";
      case AES_GCM -> "StubRoutines::_galoisCounterMode_AESCrypt";
      case GHASH -> "StubRoutines::_ghash_processBlocks";
      case CHACHA20 -> "StubRoutines::_chacha20Block";
      case POLY1305 -> "StubRoutines::_poly1305_processBlocks";
      case BASE64_ENCODE -> "StubRoutines::_base64_encodeBlock";
      case BASE64_DECODE -> "StubRoutines::_base64_decodeBlock";
      case MULTIPLY -> "StubRoutines::_multiplyToLen";
      case SQUARE -> "StubRoutines::_squareToLen";
      case MULTIPLY_ADD -> "StubRoutines::_mulAdd";
      case MONTGOMERY_MULTIPLY -> "StubRoutines::_montgomeryMultiply";
      case MONTGOMERY_SQUARE -> "StubRoutines::_montgomerySquare";
      case SHIFT_LEFT -> "StubRoutines::_bigIntegerLeftShiftWorker";
      case SHIFT_RIGHT -> "StubRoutines::_bigIntegerRightShiftWorker";
      case SIN, COS, TAN, TANH, CBRT, EXP, LOG, LOG10, POW ->
          "CompilerToVM::Data::d".concat(routine.name().toLowerCase(Locale.ROOT));
      case SORT, SORT_WIDE -> "StubRoutines::_array_sort";
      case PARTITION, PARTITION_WIDE -> "StubRoutines::_array_partition";
      default -> null;
    };
  }
}
