package dev.tenon.phase.intrinsics;

import static dev.tenon.phase.intrinsics.Elements.BYTES;
import static dev.tenon.phase.intrinsics.Elements.INTS;
import static dev.tenon.phase.intrinsics.Elements.LONGS;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Op;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;

/**
 * AES and its modes, GHASH, ChaCha20 and Poly1305. Input and output are checked. The arrays that
 * hold a cipher's keys and state have the sizes that its class gives them.
 */
final class CipherIntrinsics {
  private static final String PROVIDER = "com.sun.crypto.provider.";
  private static final String AES = PROVIDER + "AESCrypt";
  private static final String MODE = PROVIDER + "FeedbackCipher";
  private static final String ECB = PROVIDER + "ElectronicCodeBook";
  private static final String CBC = PROVIDER + "CipherBlockChaining";
  private static final String CTR = PROVIDER + "CounterMode";
  private static final String GHASH = PROVIDER + "GHASH";
  private static final int BLOCK_BYTES = 16;

  /** (mode, input, its start, size, output, its start), which gives the size. */
  private static final String OF_MODE = "([BII[BI)I";

  private CipherIntrinsics() {}

  static void addTo(Table table) {
    table.add(AES, "implEncryptBlock", "([BI[BI)V", Routine.AES_ENCRYPT, CipherIntrinsics::block);
    table.add(AES, "implDecryptBlock", "([BI[BI)V", Routine.AES_DECRYPT, CipherIntrinsics::block);
    table.add(ECB, "implECBEncrypt", OF_MODE, Routine.AES_ECB_ENCRYPT, call -> codeBook(call));
    table.add(
        ECB, "implECBDecrypt", OF_MODE, Routine.AES_ECB_DECRYPT, call -> codeBook(apart(call)));
    table.add(CBC, "implEncrypt", OF_MODE, Routine.AES_CBC_ENCRYPT, call -> chaining(call));
    table.add(CBC, "implDecrypt", OF_MODE, Routine.AES_CBC_DECRYPT, call -> chaining(apart(call)));
    table.add(CTR, "implCrypt", OF_MODE, Routine.AES_CTR, CipherIntrinsics::counter);
    table.add(
        PROVIDER + "GaloisCounterMode",
        "implGCMCrypt0",
        "([BII[BI[BILcom/sun/crypto/provider/GCTR;Lcom/sun/crypto/provider/GHASH;)I",
        Routine.AES_GCM,
        CipherIntrinsics::galois);
    table.add(GHASH, "processBlocks", "([BII[J[J)V", Routine.GHASH, CipherIntrinsics::ghash);
    table.add(
        PROVIDER + "ChaCha20Cipher",
        "implChaCha20Block",
        "([I[B)I",
        Routine.CHACHA20,
        call -> call.whole(INTS, call.argument(0)).whole(BYTES, call.argument(1)).run());
    table.add(
        PROVIDER + "Poly1305",
        "processMultipleBlocks",
        "([BII[J[J)V",
        Routine.POLY1305,
        CipherIntrinsics::poly1305);
  }

  /** (cipher, input, its start, output, its start) */
  private static Value block(RoutineCall call) {
    Value size = call.builder.i32(BLOCK_BYTES);
    return call.range(BYTES, call.argument(1), call.argument(2), size)
        .range(BYTES, call.argument(3), call.argument(4), size)
        .whole(INTS, call.field(call.argument(0), AES, "K"))
        .run();
  }

  /** The round keys of a mode's cipher. A mode around any other than AES takes the real call. */
  private static Value keys(RoutineCall call, Value mode) {
    JavaClass aes = Sites.compilation(call.site).wellKnown(AES);
    Value cipher = call.field(mode, MODE, "embeddedCipher");
    call.slow.unless(call.builder.opWith(Op.INSTANCE_OF, aes, cipher));
    return call.field(call.builder.refine(cipher, Type.exactly(aes)), AES, "K");
  }

  /** Passes what all modes start with: input, output and keys. */
  private static RoutineCall mode(RoutineCall call) {
    Value keys = keys(call, call.argument(0));
    Value size = call.argument(3);
    return call.range(BYTES, call.argument(1), call.argument(2), size)
        .range(BYTES, call.argument(4), call.argument(5), size)
        .returnIf(call.builder.compare(Condition.EQ, size, 0), Builder.RARE, size)
        .whole(INTS, keys);
  }

  /** Leaves work within one array to the real call. */
  private static RoutineCall apart(RoutineCall call) {
    call.slow.unless(call.builder.compare(Condition.NE, call.argument(1), call.argument(4)));
    return call;
  }

  private static Value codeBook(RoutineCall call) {
    return runOnBlocks(mode(call));
  }

  private static Value chaining(RoutineCall call) {
    return runOnBlocks(mode(call).whole(BYTES, call.field(call.argument(0), CBC, "r")));
  }

  private static Value runOnBlocks(RoutineCall call) {
    Value size = call.argument(3);
    return call.require(Condition.EQ, call.builder.op(Op.AND, size, BLOCK_BYTES - 1), 0)
        .pass(size)
        .runAndGive(size);
  }

  private static Value counter(RoutineCall call) {
    Value self = call.argument(0);
    JavaField used = Sites.field(call.site, CTR, "used");
    Value usedAfter =
        mode(call)
            .whole(BYTES, call.field(self, CTR, "counter"))
            .pass(call.argument(3))
            .whole(BYTES, call.field(self, CTR, "encryptedCounter"))
            .pass(Sites.read(call.site, self, used))
            .run();
    call.builder.opWith(Op.FIELD_SET, used, self, usedAfter);
    return call.argument(3);
  }

  /** (input, its start, size, ciphertext, its start, output, its start, counter mode, hash) */
  private static Value galois(RoutineCall call) {
    Value mode = call.present(7);
    Value hash = call.present(8);
    Value keys = keys(call, mode);
    Value size = call.argument(2);
    return call.range(BYTES, call.argument(0), call.argument(1), size)
        .pass(size)
        .range(BYTES, call.argument(3), call.argument(4), size)
        .range(BYTES, call.argument(5), call.argument(6), size)
        .whole(INTS, keys)
        .whole(LONGS, call.field(hash, GHASH, "state"))
        .whole(LONGS, call.field(hash, GHASH, "subkeyHtbl"))
        .whole(BYTES, call.field(mode, CTR, "counter"))
        .run();
  }

  /** (data, its start, blocks, state, table) */
  private static Value ghash(RoutineCall call) {
    Value blocks = call.argument(2);
    return call.returnIf(call.builder.compare(Condition.LE, blocks, 0), 0.01, null)
        .require(Condition.LE, blocks, Integer.MAX_VALUE / BLOCK_BYTES)
        .whole(LONGS, call.argument(3))
        .whole(LONGS, call.argument(4))
        .range(
            BYTES, call.argument(0), call.argument(1), call.builder.op(Op.MUL, blocks, BLOCK_BYTES))
        .pass(blocks)
        .run();
  }

  /** (authenticator, input, its start, size, the accumulator's limbs, the key's limbs) */
  private static Value poly1305(RoutineCall call) {
    Value size = call.builder.op(Op.AND, call.argument(3), -BLOCK_BYTES);
    return call.returnIf(call.builder.compare(Condition.LE, size, 0), 0.1, null)
        .range(BYTES, call.argument(1), call.argument(2), size)
        .pass(size)
        .whole(LONGS, call.argument(4))
        .whole(LONGS, call.argument(5))
        .run();
  }
}
