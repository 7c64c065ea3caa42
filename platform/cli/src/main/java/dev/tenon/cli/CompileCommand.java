package dev.tenon.cli;

import dev.tenon.platform.AheadOfTimeHost;
import dev.tenon.platform.AheadOfTimeHost.Root;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Reporter;
import dev.tenon.runtime.ClassPath;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.aot.Audience;
import dev.tenon.runtime.aot.Build;
import dev.tenon.runtime.aot.Destination;
import dev.tenon.runtime.aot.Roots;
import dev.tenon.runtime.explain.Explainer;
import dev.tenon.runtime.jit.Settings;
import dev.tenon.runtime.manifest.Manifest;
import dev.tenon.runtime.osgi.Bundles;
import dev.tenon.runtime.osgi.Deployment;
import dev.tenon.runtime.pipeline.Generation;
import dev.tenon.runtime.report.ReportDesk;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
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
 * Compiles ahead of time. The options that it shares with a launch may stand before the command or
 * after it.
 */
@Command(
    name = "compile",
    sortOptions = false,
    description = "Compile static methods to an object file and a C header. They need no JVM.",
    footer = {"", "The static initializers of the classes that the methods use are run."})
final class CompileCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "PATTERN",
      arity = "1..*",
      description = "The methods. Kernels::* means the class's public static ones.")
  List<String> patterns = new ArrayList<>();

  @Option(
      names = {"-cp", "--class-path"},
      required = true,
      paramLabel = "PATH",
      description = "The jars and directories with the classes.")
  String classPath = "";

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "OUT",
      description = "The file to write. The header goes beside it, with the suffix .h.")
  Path output = Path.of("");

  @Option(
      names = "--target",
      paramLabel = "T",
      description = "The target. The default is the manifest's, or else this machine's.")
  @Nullable String target;

  @Option(
      names = "--cpu",
      paramLabel = "CPU",
      description =
          "One that 'tenon bundles' lists, or native for this one. The default is the target's.")
  @Nullable String cpu;

  @Option(names = "--emit", paramLabel = "ir|asm|obj", description = "The default is obj.")
  Build.Product product = Build.Product.OBJ;

  @Option(
      names = "--pipeline",
      paramLabel = "NAME|FILE",
      description = "The default is the one named like the target, or else native.")
  @Nullable String pipeline;

  @Mixin OverridesMixin overrides = new OverridesMixin();

  @Option(names = "--verify", description = "Check the IR after each phase, and the allocation.")
  boolean verify;

  @Option(names = "--remarks", description = "Print the phases' remarks to standard error.")
  boolean remarks;

  @Mixin Reporting reporting = new Reporting();
  @Mixin StressMixin stress = new StressMixin();
  @Mixin ExplainMixin explain = new ExplainMixin();
  @Mixin ReportMixin report = new ReportMixin();
  @Mixin ManifestOptions options = new ManifestOptions();
  @Spec CommandSpec command = CommandSpec.create();

  @Override
  public Integer call() {
    LaunchOptions launch = ((Main) command.root().userObject()).launchOptions;
    PrintWriter error = command.commandLine().getErr();
    Settings settings = reporting.settings(launch, stress, List.of());
    Destination destination = new Destination(output);
    Manifest manifest = manifest(launch);
    Explainer explainer =
        new Explainer(
            explain.after(launch.explain), null, warning -> error.println("tenon: " + warning));

    ClassPath classes = new ClassPath();
    classes.addAll(classPath);
    List<Root> roots = Roots.find(classes, patterns);

    String where = manifest.layers().getLast().where();
    // Only the running JVM can tell what this processor has.
    boolean forThisCpu = "native".equals(cpu);
    Deployment deployment =
        forThisCpu
            ? ManifestOptions.deploy(manifest)
            : Bundles.load(ManifestOptions.home(), ManifestOptions.jars(manifest));
    Machine here =
        forThisCpu
            ? deployment.host(where).machine()
            : new Machine(OptCommand.architecture(), Set.of());
    AheadOfTimeHost host = deployment.aheadOfTimeHost(where);
    Generation generation = Generation.resolve(manifest, deployment.catalog(), host, here);
    String architecture = generation.pipeline().machine().architecture();
    if (forThisCpu && !architecture.equals(here.architecture())) {
      throw new InputException("--cpu native", "this is no " + architecture + " machine");
    }

    ReportDesk desk =
        new ReportDesk(
            report.after(launch.report),
            output.getFileName() + " for " + architecture,
            classPath,
            warning -> error.println("tenon: " + warning));
    desk.open(deployment.services(Reporter.class));
    Reporting.Files files = Reporting.Files.of(settings);
    Audience audience =
        new Audience(
            settings,
            files.log(),
            files.statistics(),
            new Remarks(remarks, error),
            explainer,
            desk);
    Build build = new Build(generation, verify || launch.verify, settings.stress(), audience);
    Build.Outcome outcome;
    try (InitializerWatch _ = new InitializerWatch(error)) {
      outcome = build.run(host, classes, roots, product);
    } finally {
      files.write();
    }
    command.commandLine().getOut().print(explainer.finish());
    if (!outcome.refusals().isEmpty()) {
      outcome.refusals().forEach(refusal -> error.println("tenon: " + refusal));
      return ExitCode.SOFTWARE;
    }
    destination.write(outcome.product(), outcome.header());
    return ExitCode.OK;
  }

  private Manifest manifest(LaunchOptions launch) {
    String usual =
        target != null && ManifestOptions.home().pipelines().containsKey(target)
            ? target
            : "native";
    Manifest manifest =
        options.read(pipeline == null && launch.pipeline.isEmpty() ? usual : pipeline);
    manifest = overrides.applyTo(manifest);
    if (target != null) {
      manifest = manifest.withTarget("--target", target);
    }
    return cpu == null ? manifest : manifest.withCpu("--cpu", cpu);
  }
}
