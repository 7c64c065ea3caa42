package dev.tenon.cli.bisect;

import dev.tenon.runtime.Directories;
import dev.tenon.runtime.Home;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.bisect.Experiment;
import dev.tenon.runtime.bisect.Report;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs the user's command line, with no input, and with each experiment in a directory of its own
 * that the environment names.
 *
 * <p>If the first run shows that the command starts no Tenon, every JVM that it starts is given one
 * from then on. Closing ends the command and deletes all files; any thread may do it.
 */
public final class Shell implements Oracle, AutoCloseable {
  private static final int SHOWN_BYTES = 2000;
  private static final int SHOWN_LINES = 15;

  /** The shell's statuses for a command that it cannot run, or cannot find. */
  private static final List<Integer> CANNOT_RUN = List.of(126, 127);

  /** How long a process has to clean up once it is told to end. */
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private final Home home;
  private final String command;
  private final List<String> launchOptions;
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
   * @param launchOptions for the Tenon that is supplied. With any, it is supplied from the start.
   * @param timeout after which a run is ended, and has failed
   */
  public Shell(
      Home home,
      String command,
      List<String> launchOptions,
      @Nullable Duration timeout,
      PrintWriter progress)
      throws IOException {
    this.home = home;
    this.command = command;
    this.launchOptions = launchOptions;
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
    if (launchOptions.isEmpty()) {
      Run plain = execute(experiment);
      if (plain.hadTenon()) {
        return plain.outcome();
      }
      progress.print("it starts no Tenon, so each of its JVMs gets one ... ");
      progress.flush();
    }
    suppliedFlags = flags();
    Run supplied = execute(experiment);
    if (!supplied.hadTenon()) {
      progress.println("no JVM");
      throw new Inconclusive(
          "the command starts no JVM that Tenon can join: a JDK 25 that inherits the environment.",
          supplied.outcome().output());
    }
    return supplied.outcome();
  }

  private String flags() throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(launchOptions);
    words.addFirst(home.directory().resolve("bin/tenon").toString());
    words.addAll(List.of("--wait", "flags"));
    Process launcher = new ProcessBuilder(words).redirectErrorStream(true).start();
    String text = new String(launcher.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (launcher.waitFor() != 0) {
      throw new InputException("the options before 'bisect'", text.strip());
    }
    return text.strip();
  }

  private Run execute(Experiment experiment) throws IOException, InterruptedException {
    Path directory = scratch.resolve("run-" + ++runs);
    Path output = directory.resolve("output");
    long began = System.currentTimeMillis();
    Process process = start(experiment, directory, output);
    boolean ended =
        process.waitFor(timeout == null ? Long.MAX_VALUE : timeout.toNanos(), TimeUnit.NANOSECONDS);
    synchronized (this) {
      requireOpen();
      end(process);
      Report report = Report.read(directory);
      String tail = tail(output);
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
      if (runs == 1
          && ended
          && report.jvms().isEmpty()
          && CANNOT_RUN.contains(process.exitValue())) {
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
    String shell = Files.isExecutable(Path.of("/bin/bash")) ? "/bin/bash" : "/bin/sh";
    ProcessBuilder builder =
        new ProcessBuilder(shell, "-c", command)
            .redirectInput(new File("/dev/null"))
            .redirectOutput(output.toFile())
            .redirectErrorStream(true);
    Map<String, String> environment = builder.environment();
    environment.put(Experiment.VARIABLE, directory.toString());
    Path jdk = Path.of(System.getProperty("java.home"));
    // These come last, so they only stand in for a tenon or a java that is not found otherwise.
    String last = home.directory().resolve("bin") + ":" + jdk.resolve("bin");
    environment.merge("PATH", last, (path, more) -> path + ":" + more);
    if (suppliedFlags != null) {
      environment.merge("JAVA_TOOL_OPTIONS", suppliedFlags, (own, ours) -> own + " " + ours);
      environment.merge("PATH", jdk.resolve("bin").toString(), (path, bin) -> bin + ":" + path);
      environment.put("JAVA_HOME", jdk.toString());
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

  /** Ends the process and its descendants, if it is still running. */
  private static void end(Process process) {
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

  private static String tail(Path output) throws IOException {
    try (InputStream bytes = Files.newInputStream(output)) {
      bytes.skipNBytes(Math.max(0, Files.size(output) - SHOWN_BYTES));
      List<String> lines =
          new String(bytes.readNBytes(SHOWN_BYTES), StandardCharsets.UTF_8).lines().toList();
      return String.join(
          "\n", lines.subList(Math.max(0, lines.size() - SHOWN_LINES), lines.size()));
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (running != null) {
      end(running);
    }
    Directories.delete(scratch);
  }
}
