package dev.tenon.runtime.live;

import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;

/**
 * The one thread that changes bundles and generations, so changes happen one after another. It is
 * no thread of the VM's compiler and shares no lock with one. It ends when idle, taking with it any
 * thread-local values that bundles have left.
 */
final class Worker implements Executor {
  /** Trial compilations run here, and inlining recurses. */
  private static final long STACK_BYTES = 8 << 20;

  private static final int PATIENCE_SECONDS = 120;

  private final ThreadPoolExecutor thread;
  private final Logger log;

  Worker(Logger log) {
    this.log = log;
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    ClassLoader platform = Worker.class.getClassLoader();
    thread =
        new ThreadPoolExecutor(
            0,
            1,
            1,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            task -> {
              Thread made = new Thread(group, task, "Tenon swaps", STACK_BYTES, false);
              made.setDaemon(true);
              made.setContextClassLoader(platform);
              return made;
            });
  }

  /** Runs the task later, and logs its failure. */
  @Override
  public void execute(Runnable task) {
    thread.execute(
        () -> {
          try {
            task.run();
          } catch (CancellationException exiting) {
            log.debug("Cleaning up is left to the exit");
          } catch (RuntimeException | Error failure) {
            log.error("Cleaning up after a swap failed", failure);
          }
        });
  }

  /**
   * Runs the task and waits for it.
   *
   * @throws ExecutionException with what it threw
   * @throws TimeoutException with a message that says whether it may yet take effect
   */
  <T> T call(Callable<T> task) throws ExecutionException, TimeoutException, InterruptedException {
    AtomicBoolean claimed = new AtomicBoolean();
    Future<T> result =
        thread.submit(
            () -> {
              if (claimed.getAndSet(true)) {
                throw new CancellationException();
              }
              return task.call();
            });
    try {
      return result.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (TimeoutException late) {
      throw new TimeoutException(
          claimed.getAndSet(true)
              ? "the swap has not ended after " + PATIENCE_SECONDS + " s, and goes on"
              : "an earlier swap has not ended after " + PATIENCE_SECONDS + " s; nothing was done");
    }
  }
}
