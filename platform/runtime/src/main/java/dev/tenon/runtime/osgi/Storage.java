package dev.tenon.runtime.osgi;

import dev.tenon.runtime.Directories;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The directory for Felix's files and the copies of jars. Bundles that have started keep working
 * after it is deleted, since their files are open.
 *
 * <p>A program may exit at any time, and Felix would recreate what the exit has deleted. So each
 * step that writes goes through {@link #write}, and closing waits for that step.
 */
public final class Storage {
  /** A step may run a bundle's code, which must not be able to hold the exit up for good. */
  private static final int PATIENCE_SECONDS = 5;

  interface Step<T> {
    T run() throws IOException;
  }

  private final Lock lock = new ReentrantLock(true);
  private volatile @Nullable Path directory;
  private volatile boolean closed;

  /** Takes over a private directory. Without one, it makes a temporary one when first needed. */
  public Storage(@Nullable Path directory) {
    this.directory = directory;
  }

  /** Deletes the directory. Any thread may call this, at any time. */
  public void close() {
    closed = true;
    try {
      if (lock.tryLock(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
        lock.unlock();
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    Path made = directory;
    if (made != null) {
      Directories.delete(made);
    }
  }

  /** Runs the step, or throws {@link CancellationException} if the storage is closed. */
  <T> T write(Step<T> step) {
    lock.lock();
    try {
      if (closed) {
        throw new CancellationException("the JVM is exiting");
      }
      return step.run();
    } catch (IOException cause) {
      throw new UncheckedIOException("cannot store the bundles: " + cause, cause);
    } finally {
      lock.unlock();
    }
  }

  /** For a step to call. */
  Path directory() throws IOException {
    Path made = directory;
    if (made == null) {
      made = Files.createTempDirectory("tenon-");
      directory = made;
    }
    return made;
  }
}
