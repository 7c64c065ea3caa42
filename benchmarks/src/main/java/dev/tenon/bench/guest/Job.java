package dev.tenon.bench.guest;

import dev.tenon.bench.workloads.Catalog;
import dev.tenon.bench.workloads.Checksum;
import dev.tenon.bench.workloads.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** A workload with its input made. As a {@link Callable}, it can be run from another loader. */
public final class Job implements Callable<Long> {
  private final Catalog.Entry entry;
  private final Workload workload;

  public Job(String name) throws Exception {
    this(
        Catalog.find(name)
            .orElseThrow(() -> new IllegalArgumentException("there is no workload " + name)));
  }

  Job(Catalog.Entry entry) throws Exception {
    this.entry = entry;
    workload = entry.maker().call();
  }

  /** Runs it once, and returns the checksum. A wrong one is an exception. */
  @Override
  public Long call() throws Exception {
    Checksum sum = new Checksum();
    workload.run(sum);
    if (sum.value() != entry.checksum()) {
      throw new IllegalStateException(
          "%s gave the checksum %016x, but %016x is right"
              .formatted(entry.name(), sum.value(), entry.checksum()));
    }
    return sum.value();
  }

  /** Runs it at least once, and returns the milliseconds of each run. */
  List<Double> repeat(double seconds) throws Exception {
    List<Double> times = new ArrayList<>();
    long start = System.nanoTime();
    long now = start;
    do {
      long before = now;
      call();
      now = System.nanoTime();
      times.add((now - before) / 1e6);
    } while (now - start < seconds * 1e9);
    return times;
  }
}
