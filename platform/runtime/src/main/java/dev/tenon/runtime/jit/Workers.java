package dev.tenon.runtime.jit;

import dev.tenon.boot.OwnThreads;
import dev.tenon.runtime.pipeline.Budget;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * Threads on which one generation's guests run. Java cannot stop a thread, and the VM may have only
 * one for its compiler, so that one waits for a worker, which it can give up. The workers end with
 * their generation, and so do a guest's thread-local values.
 */
final class Workers implements AutoCloseable {
  /** As much as the launcher gives the VM's compiler threads. */
  private static final long STACK_BYTES = 8 << 20;

  private final ExecutorService threads =
      Executors.newCachedThreadPool(work -> newThread("Tenon worker", work));

  /** A daemon that can compile, and inherits nothing from the thread that makes it. */
  static Thread newThread(String name, Runnable work) {
    Thread thread = new Thread(OwnThreads.GROUP, work, name, STACK_BYTES, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(Workers.class.getClassLoader());
    return thread;
  }

  /** Has a worker do the work, and returns or throws what that does, unless it gets stuck. */
  <T> T run(Supplier<T> work, Budget budget) {
    Future<T> future = threads.submit(work::get);
    try {
      while (true) {
        try {
          return future.get(Budget.WATCH_PERIOD.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException | InterruptedException unfinished) {
          budget.watch();
        }
      }
    } catch (ExecutionException thrown) {
      if (thrown.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) thrown.getCause();
    } finally {
      // This ends a stuck worker if it is only waiting.
      future.cancel(true);
    }
  }

  @Override
  public void close() {
    threads.shutdown();
  }
}
