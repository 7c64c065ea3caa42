package dev.tenon.bench.workloads.vectors;

import dev.tenon.bench.workloads.Checksum;
import dev.tenon.bench.workloads.Workload;
import java.util.Arrays;
import java.util.Random;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** Filters a signal: a vector is summed up in an inner loop, and then clipped. */
public final class FirFilter implements Workload {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_256;
  private static final int ROUNDS = 100;

  private final float[] taps = new float[24];
  private final float[] filtered = new float[2048];
  private final float[] signal = new float[filtered.length + taps.length];

  public FirFilter() {
    Random random = new Random(12);
    for (float[] array : new float[][] {taps, signal}) {
      for (int i = 0; i < array.length; i++) {
        array[i] = random.nextFloat() - 0.5f;
      }
    }
  }

  @Override
  public void run(Checksum sum) {
    for (int round = 0; round < ROUNDS; round++) {
      filter(signal, taps, filtered);
    }
    sum.add(Arrays.hashCode(filtered));
  }

  private static void filter(float[] signal, float[] taps, float[] filtered) {
    for (int i = 0; i < filtered.length; i += FLOATS.length()) {
      FloatVector total = FloatVector.zero(FLOATS);
      for (int tap = 0; tap < taps.length; tap++) {
        total = total.add(FloatVector.fromArray(FLOATS, signal, i + tap).mul(taps[tap]));
      }
      total.max(-0.5f).min(0.5f).intoArray(filtered, i);
    }
  }
}
