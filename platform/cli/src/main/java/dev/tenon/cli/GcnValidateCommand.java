package dev.tenon.cli;

import dev.tenon.platform.CodeValidator;
import dev.tenon.runtime.InputException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs the validator on a file. */
@Command(
    name = "validate",
    sortOptions = false,
    description = "Check machine IR, or anybody's code object, and print all findings.",
    footer = {"", "The status is 1 if there is an error among them."})
final class GcnValidateCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "Machine IR as text, or a code object.")
  Path file = Path.of("");

  @Option(
      names = "--cpu",
      paramLabel = "CPU",
      description = "Check for this chip, and not for the one that the file names.")
  @Nullable String cpu;

  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  @Option(names = "--fatal-warnings", description = "Fail on warnings too.")
  boolean fatalWarnings;

  @Spec CommandSpec command = CommandSpec.create();

  @Override
  public Integer call() {
    byte[] bytes = KernelArguments.read(file);
    CodeValidator validator = GcnCommand.service(CodeValidator.class, CodeValidator::target);
    try {
      CodeValidator.Verdict verdict = validator.validate(file.toString(), bytes, cpu, json);
      command.commandLine().getOut().print(verdict.report());
      return verdict.errors() > 0 || (fatalWarnings && verdict.warnings() > 0)
          ? ExitCode.SOFTWARE
          : ExitCode.OK;
    } catch (CodeValidator.Unusable unusable) {
      throw new InputException(unusable.where(), String.valueOf(unusable.getMessage()), unusable);
    }
  }
}
