package dev.tenon.runtime.live;

import dev.tenon.boot.Exit;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.control.ControlServer;
import dev.tenon.runtime.control.StateDirectory;
import dev.tenon.runtime.jit.Settings;
import dev.tenon.runtime.osgi.Storage;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * What a JVM has on disk: its subdirectory of the state directory, the socket in it, and the link
 * by which {@code ps} finds it. Whatever cannot be had costs a warning, and never the application.
 */
final class Residence {
  private final Logger log;
  private final Lock lock = new ReentrantLock();
  private boolean closed;
  private @Nullable Storage storage;
  private @Nullable ControlServer server;
  private @Nullable Path link;

  Residence(Logger log) {
    this.log = log;
  }

  /** Opens the socket, if one is wanted, and returns the place for the bundles. */
  Storage open(Settings settings, Commands commands) {
    lock.lock();
    try {
      if (closed) {
        throw new CancellationException();
      }
      Path directory = null;
      try {
        if (settings.control() || settings.stateDirectory() != null) {
          long pid = ProcessHandle.current().pid();
          directory = StateDirectory.at(settings.stateDirectory()).claim(pid);
          if (settings.control()) {
            server = new ControlServer(StateDirectory.socketIn(directory), commands, log);
            advertise(pid, directory);
          }
        }
      } catch (IOException cause) {
        String loss = settings.control() ? "there is no control socket" : "using a temporary one";
        Exit.warn("cannot use the state directory (" + reason(cause) + "); " + loss, null);
      }
      storage = new Storage(directory);
      return storage;
    } finally {
      lock.unlock();
    }
  }

  /** Deletes it all. Any thread may call this, at any time. */
  void close() {
    try {
      // Under -Xbatch the holder may be waiting for this very thread to finish a compilation.
      if (!lock.tryLock(5, TimeUnit.SECONDS)) {
        return;
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      return;
    }
    try {
      closed = true;
      if (server != null) {
        server.close();
      }
      if (link != null) {
        link.toFile().delete();
      }
      if (storage != null) {
        storage.close();
      }
    } finally {
      lock.unlock();
    }
  }

  private void advertise(long pid, Path directory) {
    try {
      StateDirectory standard = StateDirectory.at(null);
      if (!standard.path().equals(directory.getParent())) {
        link = standard.link(pid, directory);
      }
    } catch (IOException cause) {
      log.warn("ps and ctl will need --state-dir to find this JVM: {}", reason(cause));
    }
  }

  private static String reason(IOException cause) {
    return cause instanceof FileSystemException failure && failure.getFile() != null
        ? String.valueOf(InputException.of(Path.of(failure.getFile()), failure).getMessage())
        : String.valueOf(cause.getMessage());
  }
}
