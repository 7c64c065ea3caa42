package dev.tenon.cli;

import dev.tenon.cli.bisect.Bisection;
import dev.tenon.cli.bisect.Shell;
import dev.tenon.runtime.InputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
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
  private static final char UNDECODABLE = 0xfffd;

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
    Duration limit = timeout == null ? null : Duration.ofNanos((long) (timeout * 1e9));
    PrintWriter progress = command.commandLine().getErr();
    Map<String, String> manifests;
    try (Shell shell = new Shell(ManifestOptions.home(), test, launchOptions(), limit, progress)) {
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
    if (test.isBlank()) {
      throw new InputException("--test", "expected a command line");
    }
    if (test.indexOf(UNDECODABLE) >= 0) {
      throw new InputException(
          "--test", "it has characters that this locale lacks; try LC_ALL=C.UTF-8, or a script");
    }
    if (runs < 1) {
      throw new InputException("--runs " + runs, "expected a whole number above 0");
    }
    if (timeout != null && !(timeout > 0)) {
      throw new InputException("--timeout " + timeout, "expected seconds above 0, such as 2.5");
    }
  }

  /** The words before {@code bisect}, but for {@code --debug}, which is meant for this process. */
  private List<String> launchOptions() {
    ParseResult root = command.root().commandLine().getParseResult();
    List<String> words = root.originalArgs();
    int end = 0;
    while (!words.get(end).equals(command.name())) {
      var option = command.root().findOption(words.get(end));
      end += option != null && option.arity().min() > 0 ? 2 : 1;
    }
    List<String> options = new ArrayList<>(words.subList(0, end));
    options.removeIf("--debug"::equals);
    return options;
  }
}
