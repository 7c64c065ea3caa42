package dev.tenon.bench.guest;

import java.util.List;

/**
 * {@code Repeat WORKLOAD SECONDS} repeats a workload, at least once, and prints its steady time.
 */
public final class Repeat {
  private Repeat() {}

  public static void main(String[] arguments) throws Exception {
    if (arguments.length != 2) {
      System.err.println("Usage: Repeat WORKLOAD SECONDS");
      System.exit(2);
    }
    List<Double> times = new Job(arguments[0]).repeat(Double.parseDouble(arguments[1]));
    System.out.println("iterations " + times.size());
    System.out.println("steady-ms " + steady(times));
  }

  /** The median of the last third. */
  static double steady(List<Double> times) {
    List<Double> last = times.stream().skip(times.size() * 2L / 3).sorted().toList();
    return (last.get((last.size() - 1) / 2) + last.get(last.size() / 2)) / 2;
  }
}
