package cases;

import harness.Outcome;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** Runs a scenario's actions on other threads. */
final class Threads {
  private Threads() {}

  /** A thread and what it will return or throw. */
  record Job(Thread thread, FutureTask<Object> task) {
    Object result() throws Exception {
      return task.get();
    }

    void await(Thread.State state) {
      while (thread.getState() != state && !task.isDone()) {
        Thread.yield();
      }
    }
  }

  static Job start(Thread.Builder builder, Callable<?> action) {
    FutureTask<Object> task = new FutureTask<>(() -> Outcome.of(action));
    return new Job(builder.start(task), task);
  }

  static Job start(Callable<?> action) {
    return start(Thread.ofPlatform().daemon(), action);
  }

  static Object onSmallStack(Callable<?> action) throws Exception {
    return start(Thread.ofPlatform().stackSize(256 * 1024), action).result();
  }
}
