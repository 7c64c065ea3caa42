package dev.tenon.runtime.jit;

import dev.tenon.boot.Engine;
import dev.tenon.boot.Exit;
import dev.tenon.boot.VmControl;
import dev.tenon.plugin.JitHost;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.manifest.Manifest;
import dev.tenon.runtime.manifest.ManifestReader;
import dev.tenon.runtime.osgi.Container;
import dev.tenon.runtime.pipeline.Generation;
import dev.tenon.runtime.pipeline.StepFailure;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.helpers.NOPLogger;

/**
 * The platform's life inside an application's VM, from the boot shim's first call to the exit. The
 * shim finds this class by name.
 */
public final class Jit implements Engine {
  private @Nullable Session session;
  private volatile @Nullable LiveCompiler compiler;

  @Override
  public void configure(Map<String, String> properties) throws LaunchException {
    try {
      session = new Session(Settings.from(properties));
    } catch (InputException unusable) {
      throw new LaunchException(unusable);
    }
  }

  @Override
  public boolean start(Set<String> vmPackages, Consumer<ClassLoader> admit) throws LaunchException {
    try {
      compiler = Objects.requireNonNull(session).start(vmPackages, admit);
      return true;
    } catch (CancellationException exiting) {
      return false;
    } catch (InputException unusable) {
      throw new LaunchException(unusable);
    }
  }

  @Override
  public Outcome compile(Object request) {
    return Objects.requireNonNull(compiler).answer(request);
  }

  /** What is open from configuration to exit. */
  private static final class Session {
    private final Settings settings;
    private final Container container = new Container();
    private final Statistics statistics;
    private final Logger log;
    private @Nullable OutputStream statisticsFile;

    Session(Settings settings) {
      this.settings = settings;
      Path stats = settings.stats();
      statistics = new Statistics(stats != null);
      statisticsFile = stats == null ? null : OutputFiles.open("--stats", stats);
      Path logFile = settings.log();
      log = logFile == null ? NOPLogger.NOP_LOGGER : Logs.to(OutputFiles.open("--log", logFile));
      try {
        Runtime.getRuntime().addShutdownHook(new Thread(this::close, "Tenon exit"));
      } catch (IllegalStateException alreadyExiting) {
        close();
      }
    }

    LiveCompiler start(Set<String> vmPackages, Consumer<ClassLoader> admit) {
      Path file = settings.home().manifest(settings.pipeline());
      Manifest manifest = ManifestReader.read(file, settings.home());
      for (String assignment : settings.overrides()) {
        manifest = manifest.override(assignment);
      }
      try {
        container.install(settings.home().bundles(), vmPackages);
        container.start(admit);
      } finally {
        container.deleteFiles();
      }
      JitHost host = host();
      Generation generation = Generation.resolve(manifest, container.catalog(), host);
      log.info("Tenon is ready, with the pipeline {}", settings.pipeline());
      LiveCompiler compiler =
          new LiveCompiler(VmControl.running(), settings, log, statistics, this::failed);
      compiler.publish(new Candidate(1, host, generation, _ -> true, () -> {}));
      return compiler;
    }

    private JitHost host() {
      List<JitHost> hosts = container.services(JitHost.class);
      if (hosts.size() != 1) {
        throw new InputException(
            settings.home().directory().toString(),
            "the bundles must offer one host for this VM, but offer " + hosts.size());
      }
      return hosts.getFirst();
    }

    /** Holds the lock to the end, so that an exit under way cannot report success instead. */
    private synchronized void failed(String method, StepFailure failure) {
      if (settings.strict()) {
        close();
        Exit.now(Exit.FAILED, "'" + failure.step() + "' failed on " + method, failure.fault());
      }
    }

    private synchronized void close() {
      container.deleteFiles();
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
