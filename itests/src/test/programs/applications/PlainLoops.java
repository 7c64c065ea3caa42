package applications;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/**
 * Times ten plain loops. It takes the arrays' length and the milliseconds for each loop, and prints
 * a line for each: its name, a checksum of one call, and the least nanoseconds of a call.
 *
 * <p>How the arrays lie to each other within cache lines can change a time by half, on any
 * compiler. So the time is the mean over several placements.
 */
public final class PlainLoops {
  private static final int ELEMENTS_BETWEEN_CLOCKS = 500_000;

  /** Enough for each loop to be compiled, and not just by on-stack replacement. */
  private static final int WARMING_BATCHES = 200;

  private static final int PLACEMENTS = 8;

  private static long sink;
  private static Object gap;

  private PlainLoops() {}

  private static final class Kernels {
    static void addInts(int[] a, int[] b, int[] c) {
      for (int i = 0; i < c.length; i++) {
        c[i] = a[i] + b[i];
      }
    }

    /** The inner loop of an LU factorization. */
    static void eliminate(double[] row, double[] pivot, double factor, int from) {
      for (int i = from; i < row.length; i++) {
        row[i] -= factor * pivot[i];
      }
    }

    static void smooth(float[] in, float[] out) {
      for (int i = 1; i < out.length - 1; i++) {
        out[i] = (in[i - 1] + in[i] + in[i + 1]) * 0.25f;
      }
    }

    static int dot(int[] a, int[] b) {
      int sum = 0;
      for (int i = 0; i < a.length; i++) {
        sum += a[i] * b[i];
      }
      return sum;
    }

    static int greatest(int[] a) {
      int greatest = Integer.MIN_VALUE;
      for (int each : a) {
        greatest = Math.max(greatest, each);
      }
      return greatest;
    }

    static void xorBytes(byte[] data, byte[] key) {
      for (int i = 0; i < data.length; i++) {
        data[i] ^= key[i];
      }
    }

    static void widen(short[] samples, float[] out) {
      for (int i = 0; i < out.length; i++) {
        out[i] = samples[i] * (1f / 32768);
      }
    }

    static void narrow(int[] in, short[] out) {
      for (int i = 0; i < out.length; i++) {
        out[i] = (short) (in[i] >> 8);
      }
    }

    static void threshold(float[] in, float[] out, float level) {
      for (int i = 0; i < out.length; i++) {
        out[i] = in[i] > level ? in[i] : 0;
      }
    }

    static void fill(short[] out, short value) {
      for (int i = 0; i < out.length; i++) {
        out[i] = value;
      }
    }
  }

  /** A call of a loop, and a checksum of what it writes. */
  private record Loop(LongSupplier call, LongSupplier written) {
    static Loop writing(Object array, Runnable call) {
      return new Loop(
          () -> {
            call.run();
            return 0;
          },
          () -> Arrays.deepHashCode(new Object[] {array}));
    }
  }

  /** Leaves so many words free after an array that has just been made. */
  private static <T> T spaced(T array, int words) {
    gap = new long[words];
    return array;
  }

  private static Map<String, Loop> loops(int length, int placement) {
    int[] a = spaced(new int[length], placement);
    int[] b = spaced(new int[length], placement);
    int[] ints = spaced(new int[length], placement);
    double[] row = spaced(new double[length], placement);
    double[] pivot = spaced(new double[length], placement);
    float[] in = spaced(new float[length], placement);
    float[] out = spaced(new float[length], placement);
    short[] shorts = spaced(new short[length], placement);
    byte[] data = spaced(new byte[length], placement);
    byte[] key = spaced(new byte[length], placement);
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < length; i++) {
      a[i] = random.nextInt();
      b[i] = random.nextInt();
      row[i] = random.nextDouble();
      pivot[i] = random.nextDouble();
      in[i] = random.nextFloat();
      shorts[i] = (short) random.nextInt();
    }
    random.nextBytes(key);
    Map<String, Loop> loops = new LinkedHashMap<>();
    loops.put("addInts", Loop.writing(ints, () -> Kernels.addInts(a, b, ints)));
    loops.put("eliminate", Loop.writing(row, () -> Kernels.eliminate(row, pivot, 0.5, 1)));
    loops.put("smooth", Loop.writing(out, () -> Kernels.smooth(in, out)));
    loops.put("dot", new Loop(() -> Kernels.dot(a, b), () -> 0));
    loops.put("greatest", new Loop(() -> Kernels.greatest(a), () -> 0));
    loops.put("xorBytes", Loop.writing(data, () -> Kernels.xorBytes(data, key)));
    loops.put("widen", Loop.writing(out, () -> Kernels.widen(shorts, out)));
    loops.put("narrow", Loop.writing(shorts, () -> Kernels.narrow(a, shorts)));
    loops.put("threshold", Loop.writing(out, () -> Kernels.threshold(in, out, 0.5f)));
    loops.put("fill", Loop.writing(shorts, () -> Kernels.fill(shorts, (short) 7)));
    return loops;
  }

  /** The checksums come last and from fresh arrays, so that they are those of compiled code. */
  public static void main(String[] arguments) {
    int length = Integer.parseInt(arguments[0]);
    long nanoseconds = Long.parseLong(arguments[1]) * 1_000_000;
    int calls = ELEMENTS_BETWEEN_CLOCKS / length + 1;
    List<Map<String, Loop>> placed =
        IntStream.range(0, PLACEMENTS).mapToObj(placement -> loops(length, placement)).toList();
    for (String name : placed.getFirst().keySet()) {
      for (int i = 0; i < WARMING_BATCHES; i++) {
        batch(placed.getFirst().get(name).call, calls);
      }
      double time = 0;
      for (Map<String, Loop> loops : placed) {
        time += time(loops.get(name).call, calls, nanoseconds / PLACEMENTS) / PLACEMENTS;
      }
      Loop fresh = loops(length, 0).get(name);
      long checksum = fresh.call.getAsLong() + fresh.written.getAsLong();
      System.out.printf(Locale.ROOT, "%s %d %.2f%n", name, checksum, time);
    }
  }

  private static double time(LongSupplier call, int calls, long nanoseconds) {
    long least = batch(call, calls);
    long end = System.nanoTime() + nanoseconds;
    while (System.nanoTime() < end) {
      least = Math.min(least, batch(call, calls));
    }
    return (double) least / calls;
  }

  private static long batch(LongSupplier call, int calls) {
    long start = System.nanoTime();
    for (int i = 0; i < calls; i++) {
      sink += call.getAsLong();
    }
    return System.nanoTime() - start;
  }
}
