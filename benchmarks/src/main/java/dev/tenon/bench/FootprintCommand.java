package dev.tenon.bench;

import dev.tenon.bench.guest.Hello;
import dev.tenon.bench.guest.Passes;
import dev.tenon.bench.workloads.Catalog;
import dev.tenon.cli.compare.Results;
import dev.tenon.cli.statistics.Sample;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "footprint",
    description =
        "Measure what Tenon adds to hello world, and the heap that it holds once it has compiled"
            + " the workloads and is idle. Default: apps.")
final class FootprintCommand extends Measurement {
  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "Processor time for each workload. Default: 4.")
  double seconds = 4;

  @Option(names = "--rounds", paramLabel = "N", description = "Runs of hello world. Default: 20.")
  int rounds = 20;

  @Override
  List<Table> measure(Lab lab) throws IOException, InterruptedException {
    requireSeconds("--seconds", seconds);
    requireTwo("--rounds", rounds, "tell the spread");
    List<Catalog.Entry> workloads = workloads("apps");
    List<Vm> vms = vms(lab, Vm.C2, Vm.TENON);
    return List.of(hello(lab, vms), heap(lab, vms, workloads));
  }

  private Table hello(Lab lab, List<Vm> vms) throws IOException, InterruptedException {
    Results results =
        Lab.inTurn(
            vms,
            1,
            rounds,
            progress(),
            vm -> lab.run(vm, Lab.HELLO_OPTIONS, Hello.class).seconds());
    results.problems().forEach(problem -> problem("hello world: " + problem));
    Table table = new Table(List.of("Compiler", "Hello world, s", "More than with C2"));
    Optional<Sample> baseline = results.sample(Vm.C2.contender());
    for (Vm vm : vms) {
      Optional<Sample> sample = results.sample(vm.contender());
      if (sample.isPresent() && baseline.isPresent()) {
        double mean = sample.get().geometricMean();
        table.add(
            List.of(
                vm.name(),
                Table.format("%.3f ±%.0f%%", mean, 100 * sample.get().spread()),
                Table.format("%.3f", mean - baseline.get().geometricMean())));
      }
    }
    return table;
  }

  /** Without {@code --stats}, which keeps a list of all methods on the heap. */
  private Table heap(Lab lab, List<Vm> vms, List<Catalog.Entry> workloads)
      throws IOException, InterruptedException {
    Table table = new Table(List.of("Compiler", "Idle heap, MB", "More than with C2"));
    List<String> options = Passes.options(workloadOptions(List.of()));
    double baseline = Double.NaN;
    for (Vm vm : vms) {
      progress().printf("%s, for %.0f s or more%n", vm.name(), seconds * workloads.size());
      try {
        Run run = lab.run(vm, options, Passes.class, Passes.arguments(1, seconds, workloads));
        double megabytes = run.number("heap-bytes") / 1e6;
        baseline = vm.equals(Vm.C2) ? megabytes : baseline;
        table.add(
            List.of(
                vm.name(),
                Table.format("%.1f", megabytes),
                Double.isNaN(baseline) ? "" : Table.format("%.1f", megabytes - baseline)));
      } catch (Run.Spoiled spoiled) {
        problem("the heap: " + vm.name(), spoiled);
      }
    }
    return table;
  }
}
