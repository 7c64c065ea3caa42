import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.apache.lucene.util.VectorUtil;

/**
 * Calls Lucene's similarity kernels. It prints the implementation that Lucene picked, and then for
 * each kernel a line of {@code answers} or of {@code times}, as its argument says.
 */
public final class LuceneKernels {
  private static final Logger LOG = Logger.getLogger("org.apache.lucene");
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  /** Around the lengths at which the kernels turn to vectors, and to their unrolled loops. */
  private static final int[] DIMENSIONS = {1, 7, 15, 16, 17, 31, 33, 47, 64, 65, 100, 129, 384};

  private static final int[] TIMED_DIMENSIONS = {128, 768, 1027};
  private static final int MAX_ROUNDS = 5_000;

  /** Two segments, their sessions and an array of sums. Boxed vectors take several times this. */
  private static final int MAX_BYTES_PER_CALL = 192;

  private static double sink;

  private enum Kernel {
    FLOAT_DOT_PRODUCT,
    FLOAT_COSINE,
    FLOAT_SQUARE_DISTANCE,
    BYTE_DOT_PRODUCT,
    BYTE_COSINE,
    BYTE_SQUARE_DISTANCE;

    double apply(Pair pair) {
      return switch (this) {
        case FLOAT_DOT_PRODUCT -> VectorUtil.dotProduct(pair.floats, pair.otherFloats);
        case FLOAT_COSINE -> VectorUtil.cosine(pair.floats, pair.otherFloats);
        case FLOAT_SQUARE_DISTANCE -> VectorUtil.squareDistance(pair.floats, pair.otherFloats);
        case BYTE_DOT_PRODUCT -> VectorUtil.dotProduct(pair.bytes, pair.otherBytes);
        case BYTE_COSINE -> VectorUtil.cosine(pair.bytes, pair.otherBytes);
        case BYTE_SQUARE_DISTANCE -> VectorUtil.squareDistance(pair.bytes, pair.otherBytes);
      };
    }
  }

  /** The floats are positive, so that no cancellation magnifies an error of rounding. */
  private record Pair(float[] floats, float[] otherFloats, byte[] bytes, byte[] otherBytes) {
    static Pair of(int length) {
      SplittableRandom random = new SplittableRandom(length);
      Pair pair =
          new Pair(new float[length], new float[length], new byte[length], new byte[length]);
      for (int index = 0; index < length; index++) {
        pair.floats[index] = random.nextFloat(0.5f, 1);
        pair.otherFloats[index] = random.nextFloat(0.1f, 2);
      }
      random.nextBytes(pair.bytes);
      random.nextBytes(pair.otherBytes);
      pair.bytes[0] = Byte.MIN_VALUE;
      pair.otherBytes[0] = length % 2 == 0 ? Byte.MIN_VALUE : Byte.MAX_VALUE;
      return pair;
    }
  }

  private LuceneKernels() {}

  public static void main(String[] arguments) throws ReflectiveOperationException {
    LOG.setLevel(Level.WARNING);
    Field picked = VectorUtil.class.getDeclaredField("IMPL");
    picked.setAccessible(true);
    System.out.println(picked.get(null).getClass().getSimpleName());
    for (Kernel kernel : Kernel.values()) {
      double[] line = arguments[0].equals("times") ? times(kernel) : answers(kernel);
      System.out.println(kernel + " " + Arrays.toString(line).replaceAll("[],\\[]", ""));
    }
  }

  /** The answers of the first round that boxes no vectors, which only top-tier code can do. */
  private static double[] answers(Kernel kernel) {
    List<Pair> pairs = IntStream.of(DIMENSIONS).mapToObj(Pair::of).toList();
    double[] answers = new double[pairs.size()];
    long allocated = 0;
    for (int round = 0; round < MAX_ROUNDS; round++) {
      long before = THREADS.getCurrentThreadAllocatedBytes();
      for (int index = 0; index < answers.length; index++) {
        answers[index] = kernel.apply(pairs.get(index));
      }
      allocated = (THREADS.getCurrentThreadAllocatedBytes() - before) / answers.length;
      if (allocated <= MAX_BYTES_PER_CALL) {
        return answers;
      }
    }
    throw new AssertionError(kernel + " still allocates " + allocated + " bytes a call");
  }

  /** The nanoseconds of a call, for each timed dimension, in the best batch of a few seconds. */
  private static double[] times(Kernel kernel) {
    List<Pair> pairs = IntStream.of(TIMED_DIMENSIONS).mapToObj(Pair::of).toList();
    double[] best = new double[pairs.size()];
    Arrays.fill(best, Double.MAX_VALUE);
    long end = System.nanoTime() + Long.getLong("lucene.seconds") * 1_000_000_000L;
    while (System.nanoTime() < end) {
      for (int index = 0; index < best.length; index++) {
        best[index] = Math.min(best[index], batch(kernel, pairs.get(index)));
      }
    }
    return best;
  }

  private static double batch(Kernel kernel, Pair pair) {
    int calls = 2_000;
    long start = System.nanoTime();
    for (int call = 0; call < calls; call++) {
      sink += kernel.apply(pair);
    }
    return (double) (System.nanoTime() - start) / calls;
  }
}
