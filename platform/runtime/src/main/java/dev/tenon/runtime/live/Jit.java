package dev.tenon.runtime.live;

import dev.tenon.boot.Engine;
import dev.tenon.boot.Exit;
import dev.tenon.boot.VmControl;
import dev.tenon.plugin.Reporter;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.OutputFiles;
import dev.tenon.runtime.bisect.Experiment;
import dev.tenon.runtime.bisect.Probe;
import dev.tenon.runtime.counts.Histogram;
import dev.tenon.runtime.jit.Chronicle;
import dev.tenon.runtime.jit.LiveCompiler;
import dev.tenon.runtime.jit.Logs;
import dev.tenon.runtime.jit.Settings;
import dev.tenon.runtime.jit.Statistics;
import dev.tenon.runtime.osgi.Container;
import dev.tenon.runtime.osgi.Shelf;
import dev.tenon.runtime.osgi.Storage;
import dev.tenon.runtime.pipeline.StepFailure;
import dev.tenon.runtime.report.ReportDesk;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.helpers.NOPLogger;

/** Puts the platform together, and takes it down at the exit. The shim finds this class by name. */
public final class Jit implements Engine {
  /** How long {@code --explain} holds up the exit for the compilations under way. */
  private static final Duration LAST_COMPILATION = Duration.ofSeconds(2);

  private static final Duration GLANCE = Duration.ofMillis(5);

  private @Nullable Session session;
  private volatile @Nullable LiveCompiler compiler;

  @Override
  public void configure(Map<String, String> properties) throws LaunchException {
    try {
      Probe probe = Probe.join(System.getenv(Experiment.VARIABLE), properties);
      session = new Session(Settings.from(probe.amend(properties)), probe);
    } catch (InputException unusable) {
      throw new LaunchException(unusable);
    }
  }

  @Override
  public boolean start(Set<String> vmPackages, Consumer<List<ClassLoader>> admit)
      throws LaunchException {
    Session starting = Objects.requireNonNull(session);
    try {
      compiler = starting.start(vmPackages, admit);
      return true;
    } catch (CancellationException exiting) {
      return false;
    } catch (InputException unusable) {
      throw new LaunchException(unusable);
    } finally {
      if (compiler == null) {
        starting.residence.close();
      }
    }
  }

  @Override
  public Outcome compile(Object request) {
    return Objects.requireNonNull(compiler).answer(request);
  }

  /** What is open from configuration to exit. */
  private static final class Session {
    private final Settings settings;
    private final Probe probe;
    private final Statistics statistics;
    private final Logger log;
    private final Residence residence;
    private final VmControl vm = VmControl.running();
    private final Chronicle chronicle;
    private volatile @Nullable LiveCompiler started;
    private @Nullable OutputStream statisticsFile;
    private @Nullable Histogram histogram;

    Session(Settings settings, Probe probe) {
      this.probe = probe;
      this.settings = settings;
      Path stats = settings.stats();
      histogram = Histogram.to(settings.histogram());
      statistics = new Statistics(stats != null, histogram);
      statisticsFile = stats == null ? null : OutputFiles.open("--stats", stats);
      Path logFile = settings.log();
      log = logFile == null ? NOPLogger.NOP_LOGGER : Logs.to(OutputFiles.open("--log", logFile));
      chronicle = new Chronicle(vm, settings, log, warning -> Exit.warn(warning, null));
      residence = new Residence(log);
      try {
        Runtime.getRuntime().addShutdownHook(new Thread(this::exit, "Tenon exit"));
      } catch (IllegalStateException alreadyExiting) {
        close();
      }
    }

    /** The worker has nothing to do until this is done, so the boot thread stands in for it. */
    LiveCompiler start(Set<String> vmPackages, Consumer<List<ClassLoader>> admit) {
      if (settings.stats() != null) {
        statistics.countAllocation();
      }
      ReportDesk report =
          settings.report().directory() == null
              ? ReportDesk.NONE
              : ReportDesk.ofThisJvm(settings.report(), warning -> Exit.warn(warning, null));
      LiveCompiler compiler =
          new LiveCompiler(vm, settings, log, statistics, probe, report, chronicle, this::failed);
      started = compiler;
      Worker worker = new Worker(log);
      Commands commands = new Commands(compiler, worker, log);
      Storage storage = residence.open(settings, commands);
      Shelf shelf = new Shelf(storage);
      Container container = new Container(settings.home(), storage, vmPackages, admit);
      Changes changes =
          new Changes(
              settings.home(), shelf, new Swaps(container, shelf, compiler, report, worker, log));
      launch(changes, commands);
      report.open(changes.swaps().deployment().services(Reporter.class));
      log.info("Tenon is ready, with the pipeline {}", changes.swaps().contents().pipeline());
      commands.launched(changes);
      if (settings.watch()) {
        Watcher watcher = new Watcher(changes, commands, settings.pipeline(), settings.overrides());
        Thread.ofPlatform().daemon().name("Tenon watch").start(watcher);
      } else if (!settings.control()) {
        residence.close();
      }
      return compiler;
    }

    private void launch(Changes changes, Commands commands) {
      // A report needs its bundle, and a watch would take the missing ones for a change.
      boolean lean = settings.report().directory() == null && !settings.watch();
      try {
        changes.launch(settings.pipeline(), settings.overrides(), settings.bundles(), lean);
      } catch (InputException unusable) {
        probe.refused();
        if (!settings.defaultOnError()) {
          throw unusable;
        }
        String reason = String.valueOf(unusable.getMessage());
        Exit.warn(reason + "; using the default pipeline and the shipped bundles", null);
        commands.refused(reason);
        changes.launch("default", List.of(), List.of(), lean);
      }
    }

    /** Holds the lock to the end, so that an exit under way cannot report success instead. */
    private synchronized void failed(String method, StepFailure failure) {
      if (settings.strict()) {
        close();
        // Under stress, the account says how to replay the failure.
        String replay = settings.stress().isOn() ? ": " + failure.account() : "";
        Exit.now(
            Exit.FAILED, "'" + failure.step() + "' failed on " + method + replay, failure.fault());
      }
    }

    /** A short program may end just as the method that it wants explained is being compiled. */
    private void exit() {
      LiveCompiler compiler = settings.explain().patterns().isEmpty() ? null : started;
      long deadline = System.nanoTime() + LAST_COMPILATION.toNanos();
      while (compiler != null && compiler.isBusy() && System.nanoTime() - deadline < 0) {
        LockSupport.parkNanos(GLANCE.toNanos());
      }
      close();
      Exit.print(chronicle.explainer().finish());
    }

    private void close() {
      residence.close();
      writeStatistics();
      writeHistogram();
    }

    private synchronized void writeHistogram() {
      if (histogram != null) {
        try {
          histogram.write();
        } catch (InputException unwritable) {
          Exit.warn(String.valueOf(unwritable.getMessage()), null);
        }
        histogram = null;
      }
    }

    private synchronized void writeStatistics() {
      if (statisticsFile != null) {
        try {
          statisticsFile.write(statistics.toJson().getBytes(StandardCharsets.UTF_8));
        } catch (IOException cause) {
          Exit.warn("--stats: cannot write " + settings.stats() + ": " + cause.getMessage(), null);
        }
        statisticsFile = null;
      }
    }
  }
}
