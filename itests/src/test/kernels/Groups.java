import dev.tenon.gpu.Gpu;

/** Kernels whose work-items work together, in whole groups of 256. */
public final class Groups {
  private static final int GROUP = 256;
  private static final int TILE = 16;

  private Groups() {}

  public static void reduce(int i, int[] values, int[] total) {
    int[] partial = Gpu.sharedInts(GROUP);
    int local = Gpu.localId();
    partial[local] = i < values.length ? values[i] : 0;
    Gpu.barrier();
    for (int half = GROUP / 2; half > 0; half >>= 1) {
      if (local < half) {
        partial[local] += partial[local + half];
      }
      Gpu.barrier();
    }
    if (local == 0) {
      Gpu.atomicAdd(total, 0, partial[0]);
    }
  }

  /** Multiplies square matrices whose side is a multiple of 16. Each group computes one tile. */
  public static void tiledProduct(int i, float[] a, float[] b, int side, float[] c) {
    float[] left = Gpu.sharedFloats(GROUP);
    float[] right = Gpu.sharedFloats(GROUP);
    int local = Gpu.localId();
    int x = local % TILE;
    int y = local / TILE;
    int tiles = side / TILE;
    int row = Gpu.groupId() / tiles * TILE + y;
    int column = Gpu.groupId() % tiles * TILE + x;
    float sum = 0;
    for (int start = 0; start < side; start += TILE) {
      left[local] = a[row * side + start + x];
      right[local] = b[(start + y) * side + column];
      Gpu.barrier();
      for (int k = 0; k < TILE; k++) {
        sum = Math.fma(left[y * TILE + k], right[k * TILE + x], sum);
      }
      Gpu.barrier();
    }
    c[row * side + column] = sum;
  }

  public static void histogram(int i, byte[] data, int stride, int[] bins) {
    int[] counts = Gpu.sharedInts(GROUP);
    int local = Gpu.localId();
    counts[local] = 0;
    Gpu.barrier();
    for (int k = i; k < data.length; k += stride) {
      Gpu.atomicAdd(counts, data[k] & 255, 1);
    }
    Gpu.barrier();
    Gpu.atomicAdd(bins, local, counts[local]);
  }

  /** The running sums within each group. */
  public static void scan(int i, long[] values) {
    long[] sums = Gpu.sharedLongs(GROUP);
    int local = Gpu.localId();
    long sum = values[i];
    for (int distance = 1; distance < GROUP; distance <<= 1) {
      sums[local] = sum;
      Gpu.barrier();
      if (local >= distance) {
        sum += sums[local - distance];
      }
      Gpu.barrier();
    }
    values[i] = sum;
  }

  /** Sorts each group's keys. */
  public static void bitonicSort(int i, int[] keys) {
    int[] sorted = Gpu.sharedInts(GROUP);
    int local = Gpu.localId();
    int key = keys[i];
    for (int run = 2; run <= GROUP; run <<= 1) {
      for (int distance = run >> 1; distance > 0; distance >>= 1) {
        sorted[local] = key;
        Gpu.barrier();
        int other = sorted[local ^ distance];
        boolean keepsLess = ((local & distance) == 0) == ((local & run) == 0);
        key = keepsLess ? Math.min(key, other) : Math.max(key, other);
        Gpu.barrier();
      }
    }
    keys[i] = key;
  }

  public static void waveSum(int i, int[] values, int[] sums) {
    int sum = values[i];
    for (int distance = 32; distance > 0; distance >>= 1) {
      sum += Gpu.readLane(sum, Gpu.laneId() ^ distance);
    }
    if (Gpu.laneId() == 0) {
      sums[i >> 6] = sum;
    }
  }

  /** Moves each wave's positive values to the start of its part of the output. */
  public static void compact(int i, float[] values, float[] out) {
    float value = values[i];
    long votes = Gpu.ballot(value > 0);
    if (value > 0) {
      out[(i & -64) + Long.bitCount(votes & ((1L << Gpu.laneId()) - 1))] = value;
    }
  }

  public static void extremes(int i, long[] values, int[] buckets, long[] least, long[] greatest) {
    long value = values[i];
    int bucket = buckets[i];
    Gpu.atomicMin(least, bucket, value);
    Gpu.atomicMax(greatest, bucket, value);
  }
}
