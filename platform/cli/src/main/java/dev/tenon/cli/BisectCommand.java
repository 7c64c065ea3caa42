package dev.tenon.cli;

import dev.tenon.cli.bisect.Bisection;
import dev.tenon.cli.bisect.Shell;
import dev.tenon.cli.child.Launcher;
import dev.tenon.runtime.InputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Progress and findings go to standard error, so that standard output is just the manifest. */
@Command(
    name = "bisect",
    description = "Find the method and the phase that make a command fail, and print a workaround.",
    sortOptions = false,
    footer = {
      "",
      "If the command starts no Tenon, or if launch options stand before 'bisect', every JVM that"
          + " it starts gets Tenon, with those options.",
      "",
      "  tenon bisect --test 'tenon java -Xbatch Main | grep -q 42' > workaround.yaml"
    })
final class BisectCommand implements Callable<Integer> {
  @Option(
      names = "--test",
      required = true,
      paramLabel = "COMMAND",
      description = "A shell command line, which fails by a status other than 0.")
  String test = "";

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "End a run after this long, and count it as failed.")
  @Nullable Double timeout;

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "For a flaky failure: believe a pass only after so many. Default: 1.")
  int runs = 1;

  @Spec CommandSpec command = CommandSpec.create();

  @Override
  public Integer call() throws IOException {
    check();
    Duration limit = ChildOptions.timeout(timeout);
    Launcher launcher = ChildOptions.launcher(command);
    PrintWriter progress = command.commandLine().getErr();
    Map<String, String> manifests;
    try (Shell shell = new Shell(launcher, test, limit, progress)) {
      Runtime.getRuntime().addShutdownHook(new Thread(shell::close));
      manifests = new Bisection(shell, runs, progress).search().manifests();
    }
    progress.println(
        manifests.size() == 1
            ? "Save this manifest as a new file, and give that to --pipeline. Keep other options."
            : "Save each manifest as a new file, and give it to --pipeline in place of the one"
                + " that it extends. Keep other options.");
    command.commandLine().getOut().print(String.join("---\n", manifests.values()));
    return ExitCode.OK;
  }

  private void check() {
    ChildOptions.checkCommand("--test", test);
    if (runs < 1) {
      throw new InputException("--runs " + runs, "expected a whole number above 0");
    }
  }
}
