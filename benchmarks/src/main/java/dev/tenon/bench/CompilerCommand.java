package dev.tenon.bench;

import dev.tenon.bench.guest.Passes;
import dev.tenon.bench.workloads.Catalog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "compiler",
    description = {
      "Measure compile time per bytecode beside C2's, and each phase's time and allocation.",
      "One JVM runs the workloads in several passes, with their classes loaded afresh. In the last"
          + " pass the compiler is warm. Default: apps."
    })
final class CompilerCommand extends Measurement {
  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "Processor time for each workload in each pass. Default: 4.")
  double seconds = 4;

  @Option(names = "--passes", paramLabel = "N", description = "How many. Default: 3.")
  int passes = 3;

  /** What a compiler did in one pass. */
  private record Work(long compilations, long bytecodes, double nanoseconds) {
    double microsecondsPerBytecode() {
      return nanoseconds / 1000 / bytecodes;
    }
  }

  @Override
  List<Table> measure(Lab lab) throws IOException, InterruptedException {
    requireSeconds("--seconds", seconds);
    requireTwo("--passes", passes, "warm the compiler up");
    List<Catalog.Entry> workloads = workloads("apps");
    Table times =
        new Table(
            List.of(
                "Compiler",
                "Pass",
                "Compilations",
                "Bytecodes",
                "Seconds",
                "µs per bytecode",
                "Relative to C2"));
    List<Table> tables = new ArrayList<>(List.of(times));
    List<Work> baseline = List.of();
    for (Vm vm : vms(lab, Vm.C2, Vm.TENON)) {
      progress().printf("%s, for %.0f s or more%n", vm.name(), passes * seconds * workloads.size());
      Path log = lab.file("compilation.log");
      try {
        Run run =
            lab.runCompiled(
                vm,
                Passes.options(workloadOptions(CompilationLog.options(log))),
                Passes.class,
                Passes.arguments(passes, seconds, workloads));
        List<Work> work = byPass(run, CompilationLog.read(log));
        baseline = vm.equals(Vm.C2) ? work : baseline;
        addRows(times, vm, work, baseline);
        if (run.statistics() != null) {
          tables.add(phases(run.statistics()));
        }
      } catch (Run.Spoiled spoiled) {
        problem(vm.name(), spoiled);
      }
    }
    return tables;
  }

  private List<Work> byPass(Run run, CompilationLog log) throws Run.Spoiled {
    List<Work> work = new ArrayList<>();
    for (int pass = 1; pass <= passes; pass++) {
      double start = pass == 1 ? 0 : run.number("uptime-" + (pass - 1));
      double end = run.number("uptime-" + pass);
      double before = pass == 1 ? 0 : run.number("compiler-ns-" + (pass - 1));
      LongSummaryStatistics code =
          log.compiled().stream()
              .filter(each -> start <= each.uptime() && each.uptime() < end)
              .mapToLong(CompilationLog.Code::bytecodes)
              .summaryStatistics();
      if (code.getSum() == 0) {
        throw new Run.Spoiled(
            "it compiled nothing in pass " + pass + "; give it more --seconds", "");
      }
      work.add(
          new Work(code.getCount(), code.getSum(), run.number("compiler-ns-" + pass) - before));
    }
    return work;
  }

  private static void addRows(Table table, Vm vm, List<Work> passes, List<Work> baseline) {
    for (int pass = 0; pass < passes.size(); pass++) {
      Work work = passes.get(pass);
      double cost = work.microsecondsPerBytecode();
      table.add(
          List.of(
              vm.name(),
              Integer.toString(pass + 1),
              Table.format("%,d", work.compilations()),
              Table.format("%,d", work.bytecodes()),
              Table.format("%.1f", work.nanoseconds() / 1e9),
              Table.format("%.2f", cost),
              baseline.isEmpty()
                  ? ""
                  : Table.format("%.2f", cost / baseline.get(pass).microsecondsPerBytecode())));
    }
  }

  /** Over all passes, the dearest first. */
  private static Table phases(Statistics statistics) {
    Table table = new Table(List.of("Phase", "ms", "Share", "MB allocated", "Bytes per bytecode"));
    long millis = sum(statistics.phaseMillis());
    Map<String, Long> allocated = statistics.phaseAllocatedBytes();
    List<Map.Entry<String, Long>> rows = new ArrayList<>(statistics.phaseMillis().entrySet());
    rows.sort(Map.Entry.<String, Long>comparingByValue().reversed());
    table.add(phase("All", millis, millis, sum(allocated), statistics));
    for (Map.Entry<String, Long> row : rows) {
      long bytes = allocated.getOrDefault(row.getKey(), 0L);
      table.add(phase(row.getKey(), row.getValue(), millis, bytes, statistics));
    }
    return table;
  }

  private static List<String> phase(
      String name, long millis, long allMillis, long bytes, Statistics statistics) {
    return List.of(
        name,
        Table.format("%,d", millis),
        Table.format("%.1f%%", 100.0 * millis / allMillis),
        Table.format("%,.1f", bytes / 1e6),
        Table.format("%,d", bytes / statistics.bytecodes()));
  }

  private static long sum(Map<String, Long> byPhase) {
    return byPhase.values().stream().mapToLong(Long::longValue).sum();
  }
}
