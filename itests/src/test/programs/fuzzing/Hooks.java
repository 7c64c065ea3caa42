package fuzzing;

/** What generated programs may call. No compiler inlines these methods. */
public final class Hooks {
  private Hooks() {}

  /** Has no effect that a program can see, but may collect garbage under the caller's frame. */
  public static void pause() {}

  /** Gives its argument back, which the compiler cannot know. */
  public static int opaque(int value) {
    return value;
  }

  /** Gives its argument back, which so escapes and loses its known type. */
  public static Object opaque(Object value) {
    return value;
  }
}
