package fuzzing;

/** What generated programs may call. No compiler inlines these methods. */
public final class Hooks {
  private static final int YOUNG_BYTES = Integer.getInteger("fuzzing.youngMegabytes", 0) << 20;
  private static final int GARBAGE_BYTES = 16 << 10;

  /** How many pauses the current call has made. */
  static int pauses;

  /** The number of the pause that collects, counted from 1. */
  static int collectingPause;

  static byte[] garbage;

  private Hooks() {}

  /** Has no effect that a program can see, but may collect garbage under the caller's frame. */
  public static void pause() {
    if (++pauses == collectingPause) {
      collect();
    }
  }

  /** Gives its argument back, which the compiler cannot know. */
  public static int opaque(int value) {
    return value;
  }

  /** Gives its argument back, which so escapes and loses its known type. */
  public static Object opaque(Object value) {
    return value;
  }

  /**
   * Fills the young generation once over. That forces a young collection, which unlike a full one
   * depends on the barriers, and wipes what a stale reference would point to.
   */
  static void collect() {
    for (int bytes = 0; bytes < YOUNG_BYTES; bytes += GARBAGE_BYTES) {
      garbage = new byte[GARBAGE_BYTES];
    }
  }
}
