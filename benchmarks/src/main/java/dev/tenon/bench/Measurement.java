package dev.tenon.bench;

import dev.tenon.bench.workloads.Catalog;
import dev.tenon.runtime.InputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What the commands share. Tables go to standard output, and all else to standard error. */
@Command(sortOptions = false, abbreviateSynopsis = true)
abstract class Measurement implements Callable<Integer> {
  private static final int MOST_SECONDS = 86_400;

  @Parameters(paramLabel = "WORKLOAD|GROUP", description = "What to run. See './bench list'.")
  List<String> names = new ArrayList<>();

  @Option(
      names = "--vm",
      paramLabel = "NAME=COMMAND",
      description = "Also measure this: a line for the shell that stands for 'java'. Repeatable.")
  List<String> moreVms = new ArrayList<>();

  @Option(
      names = "--tenon-option",
      paramLabel = "WORD",
      description = "A launch option, as in --tenon-option=--pipeline=minimal. Repeatable.")
  List<String> tenonOptions = new ArrayList<>();

  @Option(
      names = "--jvm-option",
      paramLabel = "WORD",
      description = "An option for every JVM, as in --jvm-option=-Xmx64m. Repeatable.")
  List<String> jvmOptions = new ArrayList<>();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "End a JVM after this long, and count it as failed. Default: 1800.")
  double timeout = 1800;

  @Option(names = "--markdown", description = "Print tables as Markdown.")
  boolean markdown;

  @Spec CommandSpec command = CommandSpec.create();

  private final List<String> problems = new ArrayList<>();

  /** Refuses bad options before it runs anything. */
  abstract List<Table> measure(Lab lab) throws IOException, InterruptedException;

  @Override
  public final Integer call() throws IOException, InterruptedException {
    requireSeconds("--timeout", timeout);
    List<Table> tables;
    try (Lab lab = new Lab(tenonOptions, jvmOptions, Duration.ofMillis((long) (timeout * 1000)))) {
      Runtime.getRuntime().addShutdownHook(new Thread(lab::close));
      tables = measure(lab);
    }
    for (Table table : tables) {
      command.commandLine().getOut().print("\n" + (markdown ? table.markdown() : table.text()));
    }
    command.commandLine().getOut().flush();
    problems.forEach(problem -> progress().println("bench: " + problem));
    return problems.isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  /** The workloads that the user named, or else those of the given groups. */
  final List<Catalog.Entry> workloads(String... groups) {
    List<String> wanted = names.isEmpty() ? List.of(groups) : names;
    for (String name : wanted) {
      if (Catalog.ENTRIES.stream().noneMatch(entry -> entry.answersTo(name))) {
        throw new InputException(name, "there is no such workload or group; see './bench list'");
      }
    }
    return Catalog.ENTRIES.stream()
        .filter(entry -> wanted.stream().anyMatch(entry::answersTo))
        .toList();
  }

  /** These VMs and the user's, each of which has been seen to start. */
  final List<Vm> vms(Lab lab, Vm... always) throws IOException, InterruptedException {
    List<Vm> vms = Vm.list(moreVms, always);
    lab.check(vms);
    return vms;
  }

  /** The JVM options that a workload needs, and some more. */
  static List<String> workloadOptions(List<String> more) {
    String home = System.getProperty("bench.home");
    List<String> options = new ArrayList<>(more);
    options.add("--add-modules=jdk.incubator.vector");
    options.add("--sun-misc-unsafe-memory-access=allow");
    options.add("--class-path");
    options.add(home + "/classes:" + home + "/lib/*");
    return options;
  }

  static void requireSeconds(String option, double seconds) {
    if (!(seconds > 0 && seconds <= MOST_SECONDS)) {
      throw new InputException(
          option + " " + seconds, "expected seconds above 0, and at most " + MOST_SECONDS);
    }
  }

  static void requireTwo(String option, int count, String why) {
    if (count < 2) {
      throw new InputException(option + " " + count, "it takes 2 or more to " + why);
    }
  }

  final PrintWriter progress() {
    return command.commandLine().getErr();
  }

  /** Something was not measured. The rest goes on, and the status will be 1. */
  final void problem(String account) {
    problems.add(account);
  }

  final void problem(String subject, Run.Spoiled spoiled) {
    problem(spoiled.outcome().account(subject));
  }
}
