package dev.tenon.bench;

import dev.tenon.bench.workloads.Catalog;
import dev.tenon.cli.statistics.Ratio;
import dev.tenon.cli.statistics.Sample;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The seconds of each workload on each VM, round by round. The first VM is the baseline. */
final class SteadyTimes {
  private static final String MISSING = "failed";

  private record Key(Catalog.Entry workload, Vm vm) {}

  private final List<Vm> vms;
  private final Map<Key, Sample> samples = new HashMap<>();

  SteadyTimes(List<Vm> vms) {
    this.vms = vms;
  }

  void add(Catalog.Entry workload, Vm vm, Sample sample) {
    samples.put(new Key(workload, vm), sample);
  }

  /** Each group's geometric mean, and below it its workloads. */
  Table table(List<Catalog.Entry> workloads) {
    List<String> heading = new ArrayList<>(List.of("Workload", vms.getFirst().name() + ", ms"));
    vms.stream().skip(1).forEach(vm -> heading.add(vm.name()));
    Table table = new Table(heading);
    for (String group : workloads.stream().map(Catalog.Entry::group).distinct().toList()) {
      List<Catalog.Entry> members =
          workloads.stream().filter(each -> each.answersTo(group)).toList();
      List<String> means = new ArrayList<>(List.of("Mean of " + group, ""));
      vms.stream().skip(1).forEach(vm -> means.add(groupCell(members, vm)));
      table.add(means);
      for (Catalog.Entry workload : members) {
        List<String> row = new ArrayList<>(List.of(workload.name()));
        vms.forEach(vm -> row.add(cell(workload, vm)));
        table.add(row);
      }
    }
    return table;
  }

  private String cell(Catalog.Entry workload, Vm vm) {
    Sample sample = samples.get(new Key(workload, vm));
    Sample baseline = samples.get(new Key(workload, vms.getFirst()));
    if (sample == null || baseline == null) {
      return MISSING;
    }
    double unit = vm.equals(vms.getFirst()) ? 1e-3 : baseline.geometricMean();
    return Table.format("%.2f ±%.0f%%", sample.geometricMean() / unit, 100 * sample.spread());
  }

  /** A mean without the workloads that failed would flatter the VM, so there is none. */
  private String groupCell(List<Catalog.Entry> members, Vm vm) {
    List<Sample> own = samples(members, vm);
    List<Sample> baseline = samples(members, vms.getFirst());
    if (own.size() < members.size() || baseline.size() < members.size()) {
      return MISSING;
    }
    Ratio ratio = Ratio.paired(meansByRound(own), meansByRound(baseline), 1);
    return Table.format("%.2f (%.2f to %.2f)", ratio.estimate(), ratio.low(), ratio.high());
  }

  private List<Sample> samples(List<Catalog.Entry> members, Vm vm) {
    return members.stream()
        .map(workload -> new Key(workload, vm))
        .filter(samples::containsKey)
        .map(samples::get)
        .toList();
  }

  private static Sample meansByRound(List<Sample> workloads) {
    return new Sample(
        IntStream.range(0, workloads.getFirst().size())
            .mapToObj(
                round ->
                    workloads.stream()
                        .mapToDouble(sample -> Math.log(sample.values().get(round)))
                        .sum())
            .map(logarithms -> Math.exp(logarithms / workloads.size()))
            .toList());
  }
}
