package dev.tenon.runtime.jit;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.slf4j.Logger;

/** Background work on a thread of its own, which starts when first needed. It takes no lock. */
final class Chore {
  /** The pause after a round that left nothing to do. */
  static final long UNTIL_WOKEN = Long.MAX_VALUE;

  private static final long PAUSE_AFTER_ERROR = 1000;

  private final String name;
  private final LongSupplier round;
  private final Logger log;
  private final Thread thread;
  private final AtomicBoolean started = new AtomicBoolean();
  private final AtomicBoolean woken = new AtomicBoolean();

  /** The round does some work, and says how many milliseconds to pause. */
  Chore(String name, LongSupplier round, Logger log) {
    this.name = name;
    this.round = round;
    this.log = log;
    this.thread = Workers.newThread(name, this::work);
  }

  /** Has another round begin soon. */
  void wake() {
    woken.set(true);
    if (started.compareAndSet(false, true)) {
      thread.start();
    } else {
      LockSupport.unpark(thread);
    }
  }

  private void work() {
    while (true) {
      woken.set(false);
      long pause = PAUSE_AFTER_ERROR;
      try {
        pause = round.getAsLong();
      } catch (OutOfMemoryError exhausted) {
        // The heap is the application's, and may have room again after the pause.
        pause = PAUSE_AFTER_ERROR;
      } catch (RuntimeException | Error unexpected) {
        log.error("{} failed", name, unexpected);
      }
      // An application may interrupt every thread it finds, and then parking would not pause.
      Thread.interrupted();
      if (!woken.get()) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pause));
      }
    }
  }
}
