package applications;

import java.time.Duration;

/** For each line of its input, keeps the heap full for that many seconds, and then answers. */
public final class Hoarder {
  private static Object[] hoard;

  private Hoarder() {}

  public static void main(String[] arguments) {
    Thread.setDefaultUncaughtExceptionHandler((_, _) -> Runtime.getRuntime().halt(9));
    for (String line = IO.readln(); line != null; line = IO.readln()) {
      long end = System.nanoTime() + Duration.ofSeconds(Long.parseLong(line)).toNanos();
      while (System.nanoTime() - end < 0) {
        fill();
      }
      hoard = null;
      IO.println("free");
    }
  }

  private static void fill() {
    for (int size = 1 << 16; size > 0; size /= 16) {
      try {
        while (true) {
          Object[] more = new Object[size];
          more[0] = hoard;
          hoard = more;
        }
      } catch (OutOfMemoryError full) {
        // Smaller pieces may still fit.
      }
    }
  }
}
