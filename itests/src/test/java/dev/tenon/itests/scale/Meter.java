package dev.tenon.itests.scale;

import com.sun.management.ThreadMXBean;
import dev.tenon.ir.Function;
import dev.tenon.runtime.pipeline.Observer;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.Map;

/** What each step of a compilation costs its thread. Of several compilations the least counts. */
final class Meter implements Observer {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  /** CPU time and allocated memory. */
  record Cost(double milliseconds, double megabytes) {
    static Cost soFar() {
      return new Cost(
          THREADS.getCurrentThreadCpuTime() / 1e6, THREADS.getCurrentThreadAllocatedBytes() / 1e6);
    }

    Cost plus(Cost other) {
      return new Cost(milliseconds + other.milliseconds, megabytes + other.megabytes);
    }

    Cost minus(Cost other) {
      return new Cost(milliseconds - other.milliseconds, megabytes - other.megabytes);
    }

    Cost least(Cost other) {
      return new Cost(
          Math.min(milliseconds, other.milliseconds), Math.min(megabytes, other.megabytes));
    }
  }

  final Map<String, Cost> steps = new LinkedHashMap<>();

  private Cost last = Cost.soFar();

  Cost total() {
    return steps.values().stream().reduce(Cost::plus).orElseThrow();
  }

  @Override
  public void begun(Function function) {
    last = Cost.soFar();
  }

  @Override
  public void timed(String step, long nanoseconds) {
    steps.merge(step, Cost.soFar().minus(last), Cost::least);
    last = Cost.soFar();
  }

  @Override
  public boolean wantsRemarks() {
    return false;
  }

  @Override
  public void afterPhase(String step, Function function) {}
}
