package dev.tenon.cli;

import dev.tenon.cli.child.Launcher;
import dev.tenon.cli.compare.CommandTrack;
import dev.tenon.cli.compare.Contender;
import dev.tenon.cli.compare.Contest;
import dev.tenon.cli.compare.Metric;
import dev.tenon.cli.compare.Results;
import dev.tenon.runtime.InputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Progress and problems go to standard error, so that standard output is just the results. */
@Command(
    name = "compare",
    description = "Time a command under C2 and under Tenon's pipelines, in turn.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "",
      "Every JVM that the command starts gets the compiler whose turn it is. Launch options before"
          + " 'compare' apply to every pipeline.",
      "",
      "  tenon compare java -jar app.jar",
      "  tenon compare --pipeline default --pipeline mine.yaml ./bench.sh"
    })
final class CompareCommand implements Callable<Integer> {
  @Option(
      names = "--pipeline",
      paramLabel = "NAME|FILE",
      description = "A manifest to measure. Repeatable. Implies --wait.")
  List<String> pipelines = new ArrayList<>();

  @Option(names = "--runs", paramLabel = "N", description = "Measured runs of each. Default: 10.")
  int runs = 10;

  @Option(
      names = "--warmup",
      paramLabel = "N",
      description = "Runs of each that come first and do not count. Default: 1.")
  int warmups = 1;

  @Option(
      names = "--metric",
      paramLabel = "REGEX",
      description = "Compare a number that the command prints: the last match's first group.")
  @Nullable String regex;

  @Option(names = "--higher-is-better", description = "That number is a score, not a cost.")
  boolean higherIsBetter;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "End a run after this long, and count it as failed.")
  @Nullable Double timeout;

  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  @Parameters(
      arity = "1..*",
      paramLabel = "COMMAND",
      description = "A program and its arguments, or one quoted line for the shell.")
  List<String> words = new ArrayList<>();

  @Spec CommandSpec command = CommandSpec.create();

  @Override
  public Integer call() throws IOException, InterruptedException {
    check();
    Metric metric = Metric.of(regex, higherIsBetter);
    Duration limit = ChildOptions.timeout(timeout);
    Launcher launcher = ChildOptions.launcher(command);
    List<Contender> contenders = contenders(launcher);
    PrintWriter error = command.commandLine().getErr();
    Results results;
    try (CommandTrack track = new CommandTrack(launcher, words, metric, limit)) {
      Runtime.getRuntime().addShutdownHook(new Thread(track::close));
      results = new Contest(track, metric, warmups, runs, error).hold(contenders);
    }
    error.println();
    results.problems().forEach(problem -> error.println("tenon: " + problem));
    command.commandLine().getOut().print(json ? results.json() : results.text());
    return results.isComplete() ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private void check() {
    ChildOptions.checkCommand("COMMAND", String.join(" ", words));
    if (runs < 2) {
      throw new InputException("--runs " + runs, "it takes 2 or more to tell the noise");
    }
    if (warmups < 0) {
      throw new InputException("--warmup " + warmups, "expected a whole number from 0");
    }
    if (launch().reporting.stats != null) {
      throw new InputException("--stats", "'compare' needs it for itself; --json has the counts");
    }
    if (launch().onError.equals("default")) {
      throw new InputException("--on-error default", "'compare' would measure the wrong pipeline");
    }
  }

  private LaunchOptions launch() {
    return ((Main) command.root().userObject()).launchOptions;
  }

  /** C2 comes first. The others are tried now, since C2's first run may take long. */
  private List<Contender> contenders(Launcher launcher) throws IOException, InterruptedException {
    Set<String> names = new LinkedHashSet<>();
    if (!launch().pipeline.isEmpty()) {
      names.add(launch().pipeline);
    }
    names.addAll(pipelines);
    List<Contender> contenders = new ArrayList<>(List.of(Contender.C2));
    if (names.isEmpty()) {
      if (!launcher.options().isEmpty()) {
        launcher.check();
      }
      contenders.add(new Contender("default", launcher));
    }
    for (String name : names) {
      Launcher chosen = launcher.with("--pipeline", name);
      chosen.check();
      contenders.add(new Contender(name, chosen));
    }
    return contenders;
  }
}
