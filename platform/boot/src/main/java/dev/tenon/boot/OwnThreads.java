package dev.tenon.boot;

/**
 * The group of Tenon's threads, and so of those that its libraries start. What ends one of them
 * never reaches the application's handler of uncaught exceptions.
 */
public final class OwnThreads extends ThreadGroup {
  /** Tools that wait for an application's threads look in its own group only. */
  public static final ThreadGroup GROUP = new OwnThreads(systemGroup());

  private OwnThreads(ThreadGroup parent) {
    super(parent, "Tenon");
  }

  /**
   * A full heap is the application's affair, and even an idle pool thread can meet it. Its pool
   * starts another when there is work.
   */
  @Override
  public void uncaughtException(Thread thread, Throwable cause) {
    if (!(cause instanceof OutOfMemoryError)) {
      Exit.warn("the thread '" + thread.getName() + "' has ended", cause);
    }
  }

  private static ThreadGroup systemGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }
}
