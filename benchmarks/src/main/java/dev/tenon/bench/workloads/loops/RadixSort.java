package dev.tenon.bench.workloads.loops;

import dev.tenon.bench.workloads.Checksum;
import dev.tenon.bench.workloads.Workload;
import java.util.Arrays;
import java.util.Random;

/** Sorts numbers a byte at a time: histograms, running sums and scattered stores. */
public final class RadixSort implements Workload {
  private static final int ROUNDS = 20;

  private final int[] numbers = new Random(10).ints(30_000).toArray();

  @Override
  public void run(Checksum sum) {
    for (int round = 0; round < ROUNDS; round++) {
      int[] even = numbers.clone();
      int[] odd = new int[even.length];
      for (int shift = 0; shift < Integer.SIZE; shift += 16) {
        distribute(even, odd, shift);
        distribute(odd, even, shift + 8);
      }
      sum.add(Arrays.hashCode(even));
    }
  }

  private static void distribute(int[] from, int[] to, int shift) {
    int[] starts = new int[257];
    for (int number : from) {
      starts[((number >>> shift) & 255) + 1]++;
    }
    for (int digit = 1; digit < starts.length; digit++) {
      starts[digit] += starts[digit - 1];
    }
    for (int number : from) {
      to[starts[(number >>> shift) & 255]++] = number;
    }
  }
}
