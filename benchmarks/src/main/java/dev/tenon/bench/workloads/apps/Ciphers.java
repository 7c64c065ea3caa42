package dev.tenon.bench.workloads.apps;

import dev.tenon.bench.workloads.Checksum;
import dev.tenon.bench.workloads.Workload;
import java.util.List;
import java.util.Random;
import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.digests.Blake2bDigest;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.digests.SHA3Digest;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.modes.AEADCipher;
import org.bouncycastle.crypto.modes.ChaCha20Poly1305;
import org.bouncycastle.crypto.modes.GCMBlockCipher;
import org.bouncycastle.crypto.params.AEADParameters;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** Bouncy Castle hashes, encrypts and signs: long stretches of arithmetic, and few objects. */
public final class Ciphers implements Workload {
  private static final int SIGNATURES = 12;

  private final byte[] message = new byte[192 << 10];
  private final byte[] key = new byte[32];

  public Ciphers() {
    Random random = new Random(1);
    random.nextBytes(message);
    random.nextBytes(key);
  }

  @Override
  public void run(Checksum sum) throws InvalidCipherTextException {
    for (Digest digest : List.of(new SHA256Digest(), new SHA3Digest(256), new Blake2bDigest())) {
      byte[] hash = new byte[digest.getDigestSize()];
      digest.update(message, 0, message.length);
      digest.doFinal(hash, 0);
      sum.add(hash);
    }
    sum.add(encrypt(GCMBlockCipher.newInstance(AESEngine.newInstance())));
    sum.add(encrypt(new ChaCha20Poly1305()));
    byte[] publicKey = new byte[Ed25519.PUBLIC_KEY_SIZE];
    byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
    Ed25519.generatePublicKey(key, 0, publicKey, 0);
    for (int i = 0; i < SIGNATURES; i++) {
      Ed25519.sign(key, 0, message, i, 100, signature, 0);
      sum.add(signature);
      sum.add(Ed25519.verify(signature, 0, publicKey, 0, message, i, 100) ? 1 : 0);
    }
  }

  private byte[] encrypt(AEADCipher cipher) throws InvalidCipherTextException {
    cipher.init(true, new AEADParameters(new KeyParameter(key), 128, new byte[12]));
    byte[] sealed = new byte[cipher.getOutputSize(message.length)];
    cipher.doFinal(sealed, cipher.processBytes(message, 0, message.length, sealed, 0));
    return sealed;
  }
}
