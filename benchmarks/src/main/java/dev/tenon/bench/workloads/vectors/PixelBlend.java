package dev.tenon.bench.workloads.vectors;

import dev.tenon.bench.workloads.Checksum;
import dev.tenon.bench.workloads.Workload;
import java.util.Arrays;
import java.util.Random;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Lays one image over another, channel by channel: shifts, products and a reduction. */
public final class PixelBlend implements Workload {
  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_256;
  private static final int ROUNDS = 100;

  private final int[] front = new Random(13).ints(2048).toArray();
  private final int[] back = new Random(14).ints(front.length).toArray();
  private final int[] blended = new int[front.length];

  @Override
  public void run(Checksum sum) {
    for (int round = 0; round < ROUNDS; round++) {
      sum.add(blend(front, back, blended));
    }
    sum.add(Arrays.hashCode(blended));
  }

  /** Returns the sum of the result's blue. */
  private static int blend(int[] front, int[] back, int[] blended) {
    IntVector blue = IntVector.zero(INTS);
    for (int i = 0; i < blended.length; i += INTS.length()) {
      IntVector over = IntVector.fromArray(INTS, front, i);
      IntVector under = IntVector.fromArray(INTS, back, i);
      IntVector pixels = mix(over, under, 0).or(mix(over, under, 8)).or(mix(over, under, 16));
      pixels.intoArray(blended, i);
      blue = blue.add(channel(pixels, 0));
    }
    return blue.reduceLanes(VectorOperators.ADD);
  }

  private static IntVector mix(IntVector over, IntVector under, int shift) {
    IntVector alpha = channel(over, 24);
    return channel(over, shift)
        .mul(alpha)
        .add(channel(under, shift).mul(alpha.neg().add(256)))
        .lanewise(VectorOperators.LSHR, 8)
        .lanewise(VectorOperators.LSHL, shift);
  }

  private static IntVector channel(IntVector pixels, int shift) {
    return pixels.lanewise(VectorOperators.LSHR, shift).and(255);
  }
}
