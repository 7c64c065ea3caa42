package dev.tenon.cli.child;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Starts and ends the shell that runs a user's command. */
public final class Processes {
  private static final int READ_BYTES = 8000;
  private static final int SHOWN_CHARACTERS = 2000;
  private static final int SHOWN_LINES = 15;

  /** The shell's statuses for a command that it cannot run, or cannot find. */
  private static final List<Integer> CANNOT_RUN = List.of(126, 127);

  /** How long a process has to clean up once it is told to end. */
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private Processes() {}

  /**
   * A shell that has no input, and sends both of its streams to a file.
   *
   * @param arguments what the command line finds in {@code "$@"}
   */
  public static ProcessBuilder shell(String line, List<String> arguments, Path output) {
    String shell = Files.isExecutable(Path.of("/bin/bash")) ? "/bin/bash" : "/bin/sh";
    List<String> words = new ArrayList<>(List.of(shell, "-c", line, shell));
    words.addAll(arguments);
    return new ProcessBuilder(words)
        .redirectInput(new File("/dev/null"))
        .redirectOutput(output.toFile())
        .redirectErrorStream(true);
  }

  /** Whether the process ended in time. */
  public static boolean await(Process process, @Nullable Duration timeout)
      throws InterruptedException {
    return process.waitFor(
        timeout == null ? Long.MAX_VALUE : timeout.toNanos(), TimeUnit.NANOSECONDS);
  }

  /** Whether a shell that has ended says that it could not find or run the command. */
  public static boolean couldNotRun(Process shell) {
    return CANNOT_RUN.contains(shell.exitValue());
  }

  /** Ends the process and its descendants, if it is still running. */
  public static void end(Process process) {
    if (!process.isAlive()) {
      return;
    }
    List<ProcessHandle> all = new ArrayList<>(process.descendants().toList());
    all.addFirst(process.toHandle());
    all.forEach(ProcessHandle::destroy);
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    for (ProcessHandle each : all) {
      if (each.isAlive()) {
        long left = deadline - System.nanoTime();
        each.onExit().completeOnTimeout(each, left, TimeUnit.NANOSECONDS).join();
        each.destroyForcibly();
      }
    }
  }

  /** The last lines that the command itself wrote to a file. */
  public static String tail(Path output) throws IOException {
    try (InputStream bytes = Files.newInputStream(output)) {
      bytes.skipNBytes(Math.max(0, Files.size(output) - READ_BYTES));
      List<String> lines =
          new String(bytes.readNBytes(READ_BYTES), StandardCharsets.UTF_8)
              .lines()
              .filter(line -> !Launcher.isEcho(line))
              .toList();
      String text =
          String.join("\n", lines.subList(Math.max(0, lines.size() - SHOWN_LINES), lines.size()));
      return text.substring(Math.max(0, text.length() - SHOWN_CHARACTERS));
    }
  }
}
