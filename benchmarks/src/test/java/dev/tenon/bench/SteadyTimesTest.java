package dev.tenon.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.bench.workloads.Catalog;
import dev.tenon.cli.statistics.Sample;
import java.util.List;
import org.junit.jupiter.api.Test;

class SteadyTimesTest {
  @Test
  void aGroupHasAGeometricMeanUnlessAMemberFailed() {
    Catalog.Entry gson = Catalog.find("gson").orElseThrow();
    Catalog.Entry xz = Catalog.find("xz").orElseThrow();
    Vm other = new Vm("a|b", "java");
    SteadyTimes times = new SteadyTimes(List.of(Vm.C2, Vm.TENON, other));
    times.add(gson, Vm.C2, new Sample(List.of(0.010, 0.010)));
    times.add(gson, Vm.TENON, new Sample(List.of(0.020, 0.020)));
    times.add(gson, other, new Sample(List.of(0.010, 0.010)));
    times.add(xz, Vm.C2, new Sample(List.of(0.010, 0.040)));
    times.add(xz, Vm.TENON, new Sample(List.of(0.0032, 0.0128)));
    assertEquals(
        """
        | Workload | C2, ms | Tenon | a\\|b |
        |---|---|---|---|
        | Mean of apps |  | 0.80 (0.80 to 0.80) | failed |
        | gson | 10.00 ±0% | 2.00 ±0% | 1.00 ±0% |
        | xz | 20.00 ±167% | 0.32 ±167% | failed |
        """,
        times.table(List.of(gson, xz)).markdown());
  }
}
