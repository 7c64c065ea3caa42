package dev.tenon.bench;

import dev.tenon.bench.guest.Sampled;
import dev.tenon.bench.workloads.Catalog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "tiers",
    description =
        "Count deoptimizations, and find hot methods that are left in a lower tier, under C2 and"
            + " Tenon. Default: all workloads.")
final class TiersCommand extends Measurement {
  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "How long a workload runs before it is sampled. Default: 20.")
  double seconds = 20;

  @Override
  List<Table> measure(Lab lab) throws IOException, InterruptedException {
    requireSeconds("--seconds", seconds);
    List<Catalog.Entry> workloads = workloads("apps", "loops", "vectors", "values");
    List<Vm> vms = vms(lab, Vm.C2, Vm.TENON);
    Table table =
        new Table(
            List.of(
                "Workload",
                "Compiler",
                "Compilations",
                "Traps",
                "Discarded",
                "Most often",
                "Time in lower tiers",
                "Most of it"));
    for (Catalog.Entry workload : workloads) {
      for (Vm vm : vms) {
        progress().println(workload.name() + ", " + vm.name());
        Path log = lab.file("compilation.log");
        List<String> options = workloadOptions(CompilationLog.options(log));
        try {
          Path samples = lab.file("samples.jfr");
          Run run = lab.runCompiled(vm, options, Sampled.class, workload.name(), seconds, samples);
          table.add(row(workload, vm, run, CompilationLog.read(log)));
        } catch (Run.Spoiled spoiled) {
          problem(workload.name() + ": " + vm.name(), spoiled);
        }
      }
    }
    return List.of(table);
  }

  private static List<String> row(Catalog.Entry workload, Vm vm, Run run, CompilationLog log)
      throws Run.Spoiled {
    double end = run.number("uptime");
    Map<String, Double> discarded = new TreeMap<>();
    log.discarded().stream()
        .filter(code -> code.uptime() < end)
        .forEach(code -> discarded.merge(code.method(), 1.0, Double::sum));
    Map<String, Double> lower = run.numbers("lower ");
    double samples = run.number("samples");
    lower.replaceAll((_, count) -> 100 * count / samples);
    return List.of(
        workload.name(),
        vm.name(),
        Table.format("%,d", log.compiled().stream().filter(code -> code.uptime() < end).count()),
        Table.format("%,d", log.traps()),
        Table.format("%,.0f", sum(discarded)),
        greatest(discarded, ""),
        samples == 0 ? "no samples" : Table.format("%.1f%%", sum(lower)),
        greatest(lower, "%"));
  }

  private static double sum(Map<String, Double> byMethod) {
    return byMethod.values().stream().mapToDouble(Double::doubleValue).sum();
  }

  /** The method with the greatest number, without its package. */
  private static String greatest(Map<String, Double> byMethod, String unit) {
    return byMethod.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(
            method ->
                Table.format(
                    "%s (%.0f%s)",
                    method.getKey().replaceFirst("^([a-z0-9]+\\.)+", ""), method.getValue(), unit))
        .orElse("");
  }
}
