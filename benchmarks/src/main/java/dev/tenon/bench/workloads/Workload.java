package dev.tenon.bench.workloads;

/** A job of some milliseconds. Its constructor makes the input. */
@FunctionalInterface
public interface Workload {
  /** Does the job once, and adds all its results to the checksum. */
  void run(Checksum sum) throws Exception;
}
