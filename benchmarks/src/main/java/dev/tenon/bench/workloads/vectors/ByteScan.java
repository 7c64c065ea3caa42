package dev.tenon.bench.workloads.vectors;

import dev.tenon.bench.workloads.Checksum;
import dev.tenon.bench.workloads.Prose;
import dev.tenon.bench.workloads.Workload;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Finds the spaces in a text and turns it to upper case: comparisons, masks and blends. */
public final class ByteScan implements Workload {
  private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_256;
  private static final int ROUNDS = 400;

  private final byte[] text =
      new Prose(new Random(11)).words(1000).getBytes(StandardCharsets.UTF_8);
  private final byte[] upper = new byte[text.length];

  @Override
  public void run(Checksum sum) {
    for (int round = 0; round < ROUNDS; round++) {
      sum.add(spaces(text));
      toUpperCase(text, upper);
    }
    sum.add(upper);
  }

  /** A hash of where the spaces are. */
  private static long spaces(byte[] text) {
    long places = 0;
    for (int i = 0; i < BYTES.loopBound(text.length); i += BYTES.length()) {
      VectorMask<Byte> spaces = ByteVector.fromArray(BYTES, text, i).eq((byte) ' ');
      places += spaces.toLong() + spaces.trueCount() + spaces.firstTrue();
    }
    return places;
  }

  private static void toUpperCase(byte[] from, byte[] to) {
    int i = 0;
    for (; i < BYTES.loopBound(from.length); i += BYTES.length()) {
      upperCase(ByteVector.fromArray(BYTES, from, i)).intoArray(to, i);
    }
    VectorMask<Byte> rest = BYTES.indexInRange(i, from.length);
    upperCase(ByteVector.fromArray(BYTES, from, i, rest)).intoArray(to, i, rest);
  }

  private static ByteVector upperCase(ByteVector letters) {
    VectorMask<Byte> lower =
        letters.compare(VectorOperators.GE, 'a').and(letters.compare(VectorOperators.LE, 'z'));
    return letters.sub((byte) ('a' - 'A'), lower);
  }
}
