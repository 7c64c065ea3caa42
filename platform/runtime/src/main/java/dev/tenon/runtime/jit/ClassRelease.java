package dev.tenon.runtime.jit;

import dev.tenon.platform.CountStore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;

/**
 * Keeps counters from holding the classes that they have seen. Its thread starts with the first
 * code that counts.
 */
final class ClassRelease {
  private static final long LEAST_PAUSE = 500;

  /** A round that was merely kept waiting must not put off the next for long. */
  private static final long LONGEST_PAUSE = 5000;

  /** Between those bounds, it takes about one part in so many of a processor. */
  private static final int DUTY_CYCLE = 200;

  private final Chore chore;
  private final AtomicBoolean started = new AtomicBoolean();

  ClassRelease(Logger log) {
    chore = new Chore("Tenon counters", ClassRelease::round, log);
  }

  /** Some code has been installed. */
  void installed() {
    if (!CountStore.isEmpty() && started.compareAndSet(false, true)) {
      chore.wake();
    }
  }

  private static long round() {
    long start = System.nanoTime();
    CountStore.releaseClasses();
    long pause = TimeUnit.NANOSECONDS.toMillis((System.nanoTime() - start) * DUTY_CYCLE);
    return Math.clamp(pause, LEAST_PAUSE, LONGEST_PAUSE);
  }
}
