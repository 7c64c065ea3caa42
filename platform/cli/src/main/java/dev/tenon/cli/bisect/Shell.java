package dev.tenon.cli.bisect;

import dev.tenon.cli.child.Launcher;
import dev.tenon.cli.child.Processes;
import dev.tenon.runtime.Directories;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.bisect.Experiment;
import dev.tenon.runtime.bisect.Report;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs the user's command line, with no input, and with each experiment in a directory of its own
 * that the environment names.
 *
 * <p>If the first run shows that the command starts no Tenon, every JVM that it starts is given one
 * from then on. Closing ends the command and deletes all files; any thread may do it.
 */
public final class Shell implements Oracle, AutoCloseable {
  private final Launcher launcher;
  private final String command;
  private final @Nullable Duration timeout;
  private final PrintWriter progress;
  private final Path scratch = Files.createTempDirectory("tenon-bisect-").toAbsolutePath();
  private @Nullable String suppliedFlags;
  private int runs;
  private @Nullable Process running;
  private boolean closed;

  /**
   * Runs nothing yet.
   *
   * @param launcher of the Tenon that is supplied. If it has options, that is so from the start.
   * @param timeout after which a run is ended, and has failed
   */
  public Shell(Launcher launcher, String command, @Nullable Duration timeout, PrintWriter progress)
      throws IOException {
    this.launcher = launcher;
    this.command = command;
    this.timeout = timeout;
    this.progress = progress;
  }

  private record Run(Outcome outcome, boolean hadTenon) {}

  @Override
  public Outcome run(Experiment experiment) {
    try {
      return runs == 0 ? runFirst(experiment) : execute(experiment).outcome();
    } catch (IOException cause) {
      throw new UncheckedIOException("cannot run the command: " + cause.getMessage(), cause);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new Inconclusive("interrupted");
    }
  }

  private Outcome runFirst(Experiment experiment) throws IOException, InterruptedException {
    if (launcher.options().isEmpty()) {
      Run plain = execute(experiment);
      if (plain.hadTenon()) {
        return plain.outcome();
      }
      progress.print("it starts no Tenon, so each of its JVMs gets one ... ");
      progress.flush();
    }
    suppliedFlags = launcher.with("--wait").flags();
    Run supplied = execute(experiment);
    if (!supplied.hadTenon()) {
      progress.println("no JVM");
      throw new Inconclusive(
          "the command starts no JVM that Tenon can join: a JDK 25 that inherits the environment.",
          supplied.outcome().output());
    }
    return supplied.outcome();
  }

  private Run execute(Experiment experiment) throws IOException, InterruptedException {
    Path directory = scratch.resolve("run-" + ++runs);
    Path output = directory.resolve("output");
    long began = System.currentTimeMillis();
    Process process = start(experiment, directory, output);
    boolean ended = Processes.await(process, timeout);
    synchronized (this) {
      requireOpen();
      Processes.end(process);
      Report report = Report.read(directory);
      String tail = Processes.tail(output);
      sweepUp(report, began);
      Directories.delete(directory);
      if (report.jvms().stream().anyMatch(Report.Jvm::varied)) {
        progress.println("random pipelines");
        throw new InputException(
            "--test",
            "under --stress pipelines or all, leaving out any phase draws another pipeline. Put the"
                + " phases that --log shows in a manifest, and keep only the other kinds of stress");
      }
      String failure = null;
      if (!ended) {
        failure = "timed out";
      } else if (report.refused()) {
        failure = "the pipeline is unusable so";
      } else if (process.exitValue() != 0) {
        failure = "status " + process.exitValue();
      }
      if (runs == 1 && ended && report.jvms().isEmpty() && Processes.couldNotRun(process)) {
        progress.println("cannot run");
        throw new InputException("--test", "the shell ended with " + failure + ": " + tail.strip());
      }
      return new Run(new Outcome(failure, report.sightings(), tail), !report.jvms().isEmpty());
    }
  }

  private synchronized Process start(Experiment experiment, Path directory, Path output)
      throws IOException {
    requireOpen();
    experiment.write(Files.createDirectory(directory));
    ProcessBuilder builder = Processes.shell(command, List.of(), output);
    builder.environment().put(Experiment.VARIABLE, directory.toString());
    launcher.offer(builder.environment());
    if (suppliedFlags != null) {
      Launcher.impose(builder.environment(), suppliedFlags);
    }
    Process process = builder.start();
    running = process;
    return process;
  }

  private void requireOpen() {
    if (closed) {
      throw new Inconclusive("interrupted");
    }
  }

  /**
   * Deletes what HotSpot writes by default when it crashes, which it may do in every run. An older
   * file is from an earlier process with the same pid.
   */
  private static void sweepUp(Report report, long began) {
    for (Report.Jvm jvm : report.jvms()) {
      for (String name : List.of("hs_err_pid%s.log", "replay_pid%s.log", "core.%s")) {
        File file = new File(jvm.directory(), name.formatted(jvm.pid()));
        if (file.lastModified() >= began) {
          file.delete();
        }
      }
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
