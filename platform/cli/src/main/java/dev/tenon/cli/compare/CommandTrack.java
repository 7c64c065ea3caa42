package dev.tenon.cli.compare;

import dev.tenon.cli.child.Launcher;
import dev.tenon.cli.child.Processes;
import dev.tenon.runtime.Directories;
import dev.tenon.runtime.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the user's command, and gives the contender's flags to every JVM that it starts.
 *
 * <p>Each Tenon leaves its statistics in a scratch directory, which shows who really compiled. C2's
 * JVMs are told of that directory too, so that a Tenon which the command brings along is found out.
 * Closing ends the command and deletes all files; any thread may do it.
 */
public final class CommandTrack implements Track, AutoCloseable {
  private final Launcher tools;
  private final List<String> command;
  private final Metric metric;
  private final @Nullable Duration timeout;
  private final Path scratch = Files.createTempDirectory("tenon-compare-").toAbsolutePath();
  private final Path statistics = scratch.resolve("statistics");
  private final Path output = scratch.resolve("output");
  private int runs;
  private @Nullable Process running;
  private boolean closed;

  /**
   * Runs nothing yet.
   *
   * @param command a program and its arguments, or a single line for the shell
   */
  public CommandTrack(
      Launcher tools, List<String> command, Metric metric, @Nullable Duration timeout)
      throws IOException {
    this.tools = tools;
    this.command = command;
    this.metric = metric;
    this.timeout = timeout;
  }

  @Override
  public Outcome run(Contender contender) throws IOException, InterruptedException {
    ProcessBuilder builder = shell();
    tools.offer(builder.environment());
    Launcher.impose(builder.environment(), flags(contender));
    Process process;
    long began;
    synchronized (this) {
      requireOpen();
      Directories.delete(statistics);
      Files.createDirectory(statistics);
      began = System.nanoTime();
      process = builder.start();
      running = process;
    }
    boolean ended = Processes.await(process, timeout);
    double seconds = (System.nanoTime() - began) / 1e9;
    synchronized (this) {
      requireOpen();
      Processes.end(process);
      if (++runs == 1 && ended && Processes.couldNotRun(process)) {
        throw new InputException("cannot run the command", Processes.tail(output).strip());
      }
      if (!ended) {
        return spoiled("it timed out");
      }
      return process.exitValue() == 0
          ? judge(contender, seconds)
          : spoiled("it failed with status " + process.exitValue());
    }
  }

  private ProcessBuilder shell() {
    String first = command.getFirst();
    return command.size() == 1 && !Files.isRegularFile(Path.of(first))
        ? Processes.shell(first, List.of(), output)
        : Processes.shell("exec \"$@\"", command, output);
  }

  private String flags(Contender contender) throws IOException, InterruptedException {
    String file = statistics.resolve("%p.json").toString();
    Launcher launcher = contender.launcher();
    return launcher == null
        ? "'-Dtenon.stats=" + file.replace("'", "'\"'\"'") + "'"
        : launcher.with("--stats", file).flags();
  }

  private Outcome judge(Contender contender, double seconds) throws IOException {
    List<Path> files;
    try (Stream<Path> listing = Files.list(statistics)) {
      files = listing.toList();
    }
    long compiled = 0;
    long failed = 0;
    boolean silent = true;
    for (Path file : files) {
      String json = Files.readString(file);
      compiled += count("compiled", json);
      failed += count("failed", json);
      silent &= json.isEmpty();
    }
    if (contender.launcher() == null) {
      if (!files.isEmpty()) {
        return spoiled("Tenon ran in C2's place; take it out of the command and JAVA_TOOL_OPTIONS");
      }
    } else if (files.isEmpty()) {
      return spoiled(
          "Tenon never ran; the command must start a JDK 25 that inherits JAVA_TOOL_OPTIONS, and"
              + " must not start Tenon itself");
    } else if (silent) {
      return spoiled("Tenon left no statistics; its JVM was halted or killed, or is still running");
    } else if (compiled == 0) {
      return spoiled("Tenon compiled nothing; the run is too short, or its options turn Tenon off");
    }
    try {
      return new Outcome.Measured(metric.read(seconds, output), compiled, failed);
    } catch (Metric.Unreadable unreadable) {
      return spoiled(String.valueOf(unreadable.getMessage()));
    }
  }

  /** A total from the top level of a file of {@code --stats}. */
  private static long count(String key, String json) {
    Matcher member = Pattern.compile("(?m)^  \"" + key + "\": ([0-9]+)").matcher(json);
    return member.find() ? Long.parseLong(member.group(1)) : 0;
  }

  private Outcome spoiled(String reason) throws IOException {
    return new Outcome.Spoiled(reason, Processes.tail(output));
  }

  private void requireOpen() throws InterruptedException {
    if (closed) {
      throw new InterruptedException("interrupted");
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (running != null) {
      Processes.end(running);
    }
    Directories.delete(scratch);
  }
}
