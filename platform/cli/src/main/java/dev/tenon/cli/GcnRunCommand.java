package dev.tenon.cli;

import dev.tenon.platform.AheadOfTimeHost;
import dev.tenon.platform.Emulator;
import dev.tenon.runtime.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs a kernel on the emulator. */
@Command(
    name = "run",
    sortOptions = false,
    modelTransformer = GcnRunCommand.NegativeLiterals.class,
    description = "Run a kernel on the emulator.",
    footer = {
      "",
      "The status is 1 if a work-item throws, and the arrays are then still written back. It is"
          + " also 1 if the code is at fault, and then they are not."
    })
final class GcnRunCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "FILE", description = "The code object.")
  Path file = Path.of("");

  @Parameters(index = "1", paramLabel = "KERNEL", description = "Such as Kernels_saxpy.")
  String name = "";

  @Parameters(
      index = "2..*",
      paramLabel = "ARG",
      description =
          "One for each parameter after the index: a Java literal, or @FILE for an array of raw"
              + " little-endian values, which is written back.")
  List<String> words = new ArrayList<>();

  @Option(
      names = "--items",
      required = true,
      paramLabel = "N",
      description = "How many work-items.")
  int items;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "Stop a wave that executes more instructions. The default is ${DEFAULT-VALUE}.")
  long limit = 10_000_000;

  @Option(names = "--count", description = "Print how many instructions the waves executed.")
  boolean count;

  @Spec CommandSpec command = CommandSpec.create();

  /** Keeps {@code -3L} from being taken for an option. */
  static final class NegativeLiterals implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec spec) {
      spec.parser().unmatchedOptionsArePositionalParams(true);
      return spec;
    }
  }

  @Override
  public Integer call() {
    if (items < 0) {
      throw new InputException("--items " + items, "it must not be negative");
    }
    if (limit <= 0) {
      throw new InputException("--limit " + limit, "it must be positive");
    }
    Emulator.Kernel kernel = load();
    KernelArguments arguments = new KernelArguments(name, kernel.parameters(), words);
    Emulator.Outcome outcome = kernel.run(items, arguments.values(), limit);
    arguments.writeBack();
    if (count) {
      command.commandLine().getOut().println(outcome.instructions());
    }
    if (outcome.error() == 0) {
      return ExitCode.OK;
    }
    command
        .commandLine()
        .getErr()
        .println("tenon: " + name + ": a work-item threw " + exception(outcome.error()));
    return ExitCode.SOFTWARE;
  }

  private Emulator.Kernel load() {
    byte[] object = KernelArguments.read(file);
    Emulator emulator = GcnCommand.service(Emulator.class, Emulator::target);
    try {
      return emulator.load(object, name);
    } catch (IllegalArgumentException unusable) {
      throw new InputException(file.toString(), String.valueOf(unusable.getMessage()), unusable);
    }
  }

  private static String exception(int code) {
    List<Class<? extends Throwable>> standard = AheadOfTimeHost.STANDARD_EXCEPTIONS;
    return code >= 1 && code <= standard.size()
        ? standard.get(code - 1).getSimpleName() + " (code " + code + ")"
        : "the exception that has the code " + code + " in the header";
  }
}
