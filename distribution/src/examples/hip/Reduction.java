import dev.tenon.gpu.Gpu;

/** A kernel that uses the library in lib/kit/gcn-kernel.jar. */
public final class Reduction {
  private Reduction() {}

  /** Adds the values to total[0]. Each group of 256 work-items first sums its own. */
  public static void sum(int i, int[] values, int[] total) {
    int[] partial = Gpu.sharedInts(256);
    int local = Gpu.localId();
    partial[local] = i < values.length ? values[i] : 0;
    for (int half = 128; half > 0; half >>= 1) {
      Gpu.barrier();
      if (local < half) {
        partial[local] += partial[local + half];
      }
    }
    if (local == 0) {
      Gpu.atomicAdd(total, 0, partial[0]);
    }
  }
}
