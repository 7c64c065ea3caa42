package dev.tenon.cli;

import dev.tenon.runtime.InputException;
import dev.tenon.runtime.control.ControlClient;
import dev.tenon.runtime.control.StateDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** Finds the sockets of running JVMs. */
final class Sockets {
  /** How long a process that has just been launched may take to open its socket. */
  private static final Duration START_UP = Duration.ofSeconds(5);

  /** The same for one whose options show that it will, on a machine however busy. */
  private static final Duration SLOW_START_UP = Duration.ofSeconds(60);

  private static final Duration PAUSE = Duration.ofMillis(50);

  @Option(
      names = "--state-dir",
      paramLabel = "DIR",
      description = "Look for sockets here, and not in the standard state directory.")
  @Nullable Path directory;

  /** By pid. Some may be stale. */
  Map<Long, Path> all(CommandSpec command) {
    Path given =
        directory != null ? directory : command.root().findOption("--state-dir").getValue();
    try {
      return StateDirectory.at(given).sockets();
    } catch (IOException cause) {
      throw new InputException("the state directory", String.valueOf(cause.getMessage()), cause);
    }
  }

  /** Throws an {@code IOException} if the process has none. */
  Path of(long pid, CommandSpec command) throws IOException {
    long start = System.nanoTime();
    while (true) {
      Path socket = all(command).get(pid);
      if (socket != null && ControlClient.isListening(socket)) {
        return socket;
      }
      if (ProcessHandle.of(pid).isEmpty()) {
        throw new IOException("there is no process " + pid + "; 'tenon ps' lists your JVMs");
      }
      if (System.nanoTime() - start > patience(pid).toNanos()) {
        throw new IOException(
            "process "
                + pid
                + " has no control socket: it does not run Tenon, is another user's, or was"
                + " launched with --no-control");
      }
      LockSupport.parkNanos(PAUSE.toNanos());
    }
  }

  private static Duration patience(long pid) {
    Optional<ProcessHandle.Info> process = ProcessHandle.of(pid).map(ProcessHandle::info);
    String words = process.flatMap(ProcessHandle.Info::commandLine).orElse("");
    Instant launch = process.flatMap(ProcessHandle.Info::startInstant).orElse(Instant.EPOCH);
    boolean starting =
        words.contains("-Dtenon.home=")
            && !words.contains("-Dtenon.no-control=")
            && launch.plus(SLOW_START_UP).isAfter(Instant.now());
    return starting ? SLOW_START_UP : START_UP;
  }
}
