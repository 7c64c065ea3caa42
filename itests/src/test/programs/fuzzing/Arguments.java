package fuzzing;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** The rows of arguments that a program is called with: first tame ones, then any. */
final class Arguments {
  static final int TAME = 6;
  static final int ALL = 30;

  private static final int[] INTS = {
    0,
    -1,
    1,
    2,
    -2,
    31,
    32,
    33,
    63,
    64,
    127,
    128,
    -128,
    -129,
    255,
    256,
    32767,
    32768,
    -32768,
    65535,
    65536,
    1 << 30,
    Integer.MAX_VALUE,
    Integer.MAX_VALUE - 1,
    Integer.MIN_VALUE,
    Integer.MIN_VALUE + 1
  };
  private static final long[] LONGS = {
    0,
    -1,
    1,
    63,
    64,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    1L << 31,
    (1L << 32) - 1,
    1L << 32,
    (1L << 53) + 1,
    Long.MAX_VALUE,
    Long.MAX_VALUE - 1,
    Long.MIN_VALUE,
    Long.MIN_VALUE + 1
  };
  private static final double[] DOUBLES = {
    0.0,
    -0.0,
    -1,
    0.5,
    -2.5,
    0x1p31,
    -0x1p31 - 1,
    0x1p63,
    -0x1p63,
    1e39,
    Double.MIN_VALUE,
    Double.MAX_VALUE,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY
  };

  private Arguments() {}

  /** The rows for a program. They grow wilder, so that the first surprises come one at a time. */
  static List<Object[]> rows(String program) {
    SplittableRandom random = new SplittableRandom(program.hashCode());
    List<Object[]> rows = new ArrayList<>();
    for (int row = 0; row < ALL; row++) {
      int wildness = row < TAME ? 0 : row;
      rows.add(
          new Object[] {
            random.nextInt(40) < wildness ? INTS[random.nextInt(INTS.length)] : tame(random),
            random.nextInt(40) < wildness ? INTS[random.nextInt(INTS.length)] : tame(random),
            random.nextInt(40) < wildness ? LONGS[random.nextInt(LONGS.length)] : tame(random),
            random.nextInt(40) < wildness ? DOUBLES[random.nextInt(DOUBLES.length)] : tame(random),
            row >= TAME && random.nextInt(4) > 0
          });
    }
    return rows;
  }

  private static int tame(SplittableRandom random) {
    return random.nextInt(1, 21);
  }
}
