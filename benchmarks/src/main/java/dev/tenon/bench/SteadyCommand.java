package dev.tenon.bench;

import dev.tenon.bench.guest.Repeat;
import dev.tenon.bench.workloads.Catalog;
import dev.tenon.cli.compare.Results;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "steady",
    description = "Time workloads under C2, C1 and Tenon, in turn. Default: all of them.")
final class SteadyCommand extends Measurement {
  @Option(names = "--seconds", paramLabel = "N", description = "The length of a run. Default: 20.")
  double seconds = 20;

  @Option(names = "--rounds", paramLabel = "N", description = "Runs on each VM. Default: 3.")
  int rounds = 3;

  @Option(names = "--no-c1", description = "Leave C1 out.")
  boolean noC1;

  @Override
  List<Table> measure(Lab lab) throws IOException, InterruptedException {
    requireSeconds("--seconds", seconds);
    requireTwo("--rounds", rounds, "tell the spread");
    List<Catalog.Entry> workloads = workloads("apps", "loops", "vectors", "values");
    List<Vm> vms = noC1 ? vms(lab, Vm.C2, Vm.TENON) : vms(lab, Vm.C2, Vm.C1, Vm.TENON);
    List<String> options = workloadOptions(List.of());
    SteadyTimes times = new SteadyTimes(vms);
    double left = seconds * rounds * vms.size() * workloads.size();
    for (Catalog.Entry workload : workloads) {
      progress()
          .printf("%s, with about %.0f minutes to go%n", workload.name(), Math.ceil(left / 60));
      left -= seconds * rounds * vms.size();
      Results results =
          Lab.inTurn(
              vms,
              0,
              rounds,
              progress(),
              vm ->
                  lab.runCompiled(vm, options, Repeat.class, workload.name(), seconds)
                          .number("steady-ms")
                      / 1000);
      results.problems().forEach(problem -> problem(workload.name() + ": " + problem));
      for (Vm vm : vms) {
        results.sample(vm.contender()).ifPresent(sample -> times.add(workload, vm, sample));
      }
    }
    return List.of(times.table(workloads));
  }
}
