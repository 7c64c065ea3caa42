package dev.tenon.runtime.osgi;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleException;

/**
 * The temporary directory that Felix insists on. Bundles are read in place, so Felix only writes to
 * it, and only while starting. It is deleted straight after, so a killed VM leaves nothing behind.
 *
 * <p>A short program may exit while Felix is starting. Felix would then recreate what the exit has
 * deleted, so each step that writes goes through {@link #write}, and closing waits for that step.
 */
final class Storage {
  /** A step of starting the framework. */
  interface Step {
    void run(Path directory) throws BundleException, IOException;
  }

  private final Lock lock = new ReentrantLock(true);
  private @Nullable Path directory;
  private boolean closed;

  /** Runs the step, or throws {@link CancellationException} if the storage is closed. */
  void write(Step step) throws BundleException, IOException {
    lock.lock();
    try {
      if (closed) {
        throw new CancellationException();
      }
      if (directory == null) {
        directory = Files.createTempDirectory("tenon-");
      }
      step.run(directory);
    } finally {
      lock.unlock();
    }
  }

  void close() {
    lock.lock();
    try {
      closed = true;
      if (directory != null) {
        delete(directory.toFile());
      }
    } finally {
      lock.unlock();
    }
  }

  private static void delete(File file) {
    File[] children = file.listFiles();
    if (children != null) {
      for (File child : children) {
        delete(child);
      }
    }
    file.delete();
  }
}
