package dev.tenon.cli;

import dev.tenon.platform.JitHost;
import dev.tenon.platform.Survey;
import dev.tenon.plugin.Reporter;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.jit.DryRun;
import dev.tenon.runtime.jit.Settings;
import dev.tenon.runtime.manifest.Manifest;
import dev.tenon.runtime.osgi.Deployment;
import dev.tenon.runtime.pipeline.Generation;
import dev.tenon.runtime.report.ReportDesk;
import dev.tenon.runtime.sweep.Library;
import dev.tenon.runtime.sweep.Progress;
import dev.tenon.runtime.sweep.Sweep;
import dev.tenon.runtime.sweep.Tally;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/**
 * Tests the compiler on a library. The options that it shares with a launch may stand before the
 * command or after it.
 */
@Command(
    name = "sweep",
    sortOptions = false,
    description = "Compile every method of a jar or module with verification; install nothing.")
final class SweepCommand implements Callable<Integer> {
  @Parameters(paramLabel = "JAR|jrt:/MODULE", description = "A directory of classes will do too.")
  String source = "";

  @Option(
      names = {"-cp", "--class-path"},
      paramLabel = "PATH",
      description = "The jars and directories that it depends on.")
  String classPath = "";

  @Option(names = "--target", paramLabel = "T", description = "The target, if not the manifest's.")
  @Nullable String target;

  @Option(names = "--cpu", paramLabel = "CPU", description = "The target's processor.")
  @Nullable String cpu;

  @Option(names = "--only", paramLabel = "PATTERN", description = "Just these methods. Repeatable.")
  List<String> only = new ArrayList<>();

  @Option(names = "--osr", description = "Also compile each loop for on-stack replacement.")
  boolean loops;

  @Option(names = "--no-speculation", description = "Compile as if every bet had failed.")
  boolean cautious;

  @Option(names = "--pipeline", paramLabel = "NAME|FILE", description = "The manifest.")
  @Nullable String pipeline;

  @Mixin OverridesMixin overrides = new OverridesMixin();

  @Mixin Reporting reporting = new Reporting();
  @Mixin StressMixin stress = new StressMixin();
  @Mixin ReportMixin report = new ReportMixin();
  @Mixin ManifestOptions options = new ManifestOptions();
  @Spec CommandSpec command = CommandSpec.create();

  @Override
  public Integer call() {
    Main main = (Main) command.root().userObject();
    Settings settings = reporting.settings(main.launchOptions, stress, only);
    Manifest manifest = manifest();
    Library library = Library.read(source, classPath, settings.only(), loops);
    Deployment deployment = ManifestOptions.deploy(manifest);
    JitHost host = deployment.host(manifest.layers().getLast().where());
    Generation generation = Generation.forSurvey(manifest, deployment.catalog(), host);
    Survey survey = host.survey(library.files(), !cautious, generation.pipeline().machine());
    if (survey == null) {
      throw new InputException(host.name(), "this host cannot sweep");
    }

    PrintWriter error = command.commandLine().getErr();
    ReportDesk desk =
        new ReportDesk(
            report.after(main.launchOptions.report),
            "sweep of " + source,
            source.startsWith("jrt:") ? "" : source,
            warning -> error.println("tenon: " + warning));
    desk.open(deployment.services(Reporter.class));
    Reporting.Files files = Reporting.Files.of(settings);
    Tally tally;
    try (DryRun compiler =
        new DryRun(settings, files.log(), files.statistics(), desk, host, generation)) {
      // Java cannot tell whether standard error is a terminal, so the launcher does.
      boolean terminal = Boolean.getBoolean("tenon.terminal");
      Progress progress = new Progress(error, terminal, library.entries().size());
      tally = Sweep.run(library, survey, compiler, progress);
    }
    tally.print(command.commandLine().getOut(), main.debug);
    files.write();
    return tally.hasFailures() ? ExitCode.SOFTWARE : ExitCode.OK;
  }

  private Manifest manifest() {
    Manifest manifest = overrides.applyTo(options.read(pipeline));
    manifest = target == null ? manifest : manifest.withTarget("--target", target);
    return cpu == null ? manifest : manifest.withCpu("--cpu", cpu);
  }
}
