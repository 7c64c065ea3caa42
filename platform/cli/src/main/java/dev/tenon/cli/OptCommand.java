package dev.tenon.cli;

import dev.tenon.ir.Function;
import dev.tenon.ir.text.IrParser;
import dev.tenon.ir.text.IrPrinter;
import dev.tenon.ir.text.SyntaxException;
import dev.tenon.ir.verify.InvalidIrException;
import dev.tenon.ir.verify.Verifier;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Stress;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.manifest.Manifest;
import dev.tenon.runtime.osgi.Bundles;
import dev.tenon.runtime.pipeline.Catalog;
import dev.tenon.runtime.pipeline.Generation;
import dev.tenon.runtime.pipeline.Pipeline;
import dev.tenon.runtime.pipeline.Runner;
import dev.tenon.runtime.pipeline.StepFailure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs phases on text IR. There is no host, so a host's phases are absent. */
@Command(
    name = "opt",
    sortOptions = false,
    description = "Run phases on text IR, verifying after each, and print the result.")
final class OptCommand implements Runnable {
  @Option(
      names = "--phases",
      split = ",",
      paramLabel = "PHASE",
      description = "The phases, in order. With none, the file is only checked and printed.")
  List<String> phases = new ArrayList<>();

  @Mixin OverridesMixin overrides = new OverridesMixin();

  @Option(
      names = "--features",
      split = ",",
      paramLabel = "FEATURE",
      description = "What the processor has beyond its baseline, such as avx2,popcnt.")
  List<String> features = new ArrayList<>();

  @Option(names = "--remarks", description = "Print the phases' remarks to standard error.")
  boolean remarks;

  @Parameters(paramLabel = "FILE.tir", description = "The functions.")
  Path file = Path.of("");

  @Mixin StressMixin stressOptions = new StressMixin();
  @Mixin ManifestOptions options = new ManifestOptions();
  @Spec CommandSpec command = CommandSpec.create();

  @Override
  public void run() {
    Manifest manifest = manifest();
    Stress stress = options.stress(stressOptions);
    if (phases.isEmpty()
        && (stress.isOn()
            || remarks
            || !overrides.assignments.isEmpty()
            || !manifest.bundles().isEmpty())) {
      throw new InputException("opt", "with no --phases nothing runs, so options have no effect");
    }
    List<Function> functions = read();
    if (!phases.isEmpty()) {
      Catalog catalog =
          Bundles.load(ManifestOptions.home(), ManifestOptions.jars(manifest)).catalog();
      for (Function function : functions) {
        Pipeline pipeline =
            Generation.fragment(manifest, catalog, function.compilation().machine())
                .under(stress, function.name());
        try {
          new Runner(pipeline, true, new Remarks(remarks, command.commandLine().getErr()))
              .runPhases(function);
        } catch (StepFailure failure) {
          throw failure.in(pipeline);
        }
      }
    }
    command.commandLine().getOut().print(IrPrinter.print(functions));
  }

  private Manifest manifest() {
    Manifest manifest =
        options.amend(Manifest.ofPhases("--phases", phases.stream().map(String::strip).toList()));
    return overrides.applyTo(manifest);
  }

  private List<Function> read() {
    try (InputStream input = Files.newInputStream(file)) {
      byte[] bytes = input.readNBytes(IrParser.maxLength() + 1);
      if (bytes.length > IrParser.maxLength()) {
        throw new InputException(
            file.toString(), "the file is larger than " + IrParser.maxLength() + " bytes");
      }
      List<Function> functions =
          IrParser.parse(new String(bytes, StandardCharsets.UTF_8), machine());
      for (Function function : functions) {
        Verifier.verify(function, Set.of(Description.PARSED));
      }
      return functions;
    } catch (IOException cause) {
      throw InputException.of(file, cause);
    } catch (SyntaxException cause) {
      throw new InputException(
          file + ":" + cause.line() + ":" + cause.column(), cause.reason(), cause);
    } catch (InvalidIrException cause) {
      throw new InputException(file.toString(), String.valueOf(cause.getMessage()), cause);
    }
  }

  private Machine machine() {
    return new Machine(architecture(), Set.copyOf(features));
  }

  /** This machine's, as a {@link Machine} spells it. */
  static String architecture() {
    String architecture = System.getProperty("os.arch");
    return architecture.equals("amd64") ? "x86-64" : architecture;
  }
}
