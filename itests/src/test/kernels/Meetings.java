import dev.tenon.gpu.Gpu;

/** Barriers and cross-lane reads in places from which an optimizer would like to move them. */
public final class Meetings {
  private static final int SIZE = Gpu.USUAL_GROUP_SIZE;

  private Meetings() {}

  public static void betweenEqualTests(int i, int[] in, int[] out) {
    int[] shared = Gpu.sharedInts(SIZE);
    int local = Gpu.localId();
    int side;
    if (in[i] > 0) {
      side = 1;
      shared[local] = in[i] / 3;
    } else {
      side = 2;
      shared[local] = in[i] % 7;
    }
    Gpu.barrier();
    out[i] = side == 1 ? shared[local ^ 65] : -shared[local ^ 3];
  }

  public static void repeatedWithFewerLanes(int i, int[] in, long[] out) {
    boolean even = (i & 1) == 0;
    long all = Gpu.ballot(even);
    if (in[i] <= 0) {
      out[i] = all - Gpu.ballot(even);
    }
  }

  public static void usedOnOneSide(int i, int[] in, long[] out) {
    long votes = Gpu.ballot(in[i] < 5);
    int neighbours = Gpu.readLane(in[i], i + 1);
    if (in[i] > 0) {
      out[i] = votes + neighbours;
    }
  }

  public static void invariantInALoop(int i, int[] in, long[] out) {
    for (int k = 0; k <= (in[i] & 7); k++) {
      out[i] += Gpu.ballot(true);
    }
  }

  public static void afterALoop(int i, int[] in, int[] out) {
    int ones = 0;
    while ((in[i] >>> ones & 1) != 0 && ones < 9) {
      ones++;
    }
    out[i] = Gpu.readLane(ones, 5) + Long.bitCount(Gpu.ballot(ones > 1));
  }

  public static void someItemsThrowFirst(int i, int[] in, int[] out) {
    int[] shared = Gpu.sharedInts(SIZE);
    int local = Gpu.localId();
    shared[local] = i;
    shared[local] = 100 / (local < Gpu.WAVE_SIZE ? 0 : in[i] & 3);
    Gpu.barrier();
    out[i] = shared[local ^ Gpu.WAVE_SIZE];
  }

  public static void aroundArguments(int i, int[] in, int[] out) {
    int last = i | (SIZE - 1);
    int before = in[last];
    Gpu.barrier();
    in[i] += i;
    Gpu.barrier();
    out[i] = in[last] - before + in[Gpu.groupId() * SIZE];
  }

  public static void swappedTiles(int i, int[] in, int[] out) {
    int[] front = tile();
    int[] back = tile();
    int local = Gpu.localId();
    front[local] = in[i];
    for (int k = 0; k < 3 + Gpu.groupId(); k++) {
      Gpu.barrier();
      back[local] = front[local ^ 77] + k;
      int[] written = back;
      back = front;
      front = written;
    }
    out[i] = front[local] + 3 * back[local];
  }

  private static int[] tile() {
    return Gpu.sharedInts(SIZE);
  }

  public static void retries(int i, int[] in, int[] out) {
    int old;
    do {
      old = Gpu.atomicAdd(out, i & 3, 0);
    } while (Gpu.atomicCompareAndExchange(out, i & 3, old, old + in[i]) != old);
  }
}
