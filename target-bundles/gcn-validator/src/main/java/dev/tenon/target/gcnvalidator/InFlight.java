package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.timing.Counter;
import dev.tenon.target.gcnisa.timing.Queue;
import dev.tenon.target.gcnisa.timing.Wait;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The accesses that may not be over at some point of the code, on any path that leads there. */
final class InFlight {
  /** Counts saturate here, past the range of every counter. */
  private static final int MANY = 64;

  /** A register that a load of one queue will write. */
  record Target(int register, Queue queue) {}

  /** That load, and the fewest accesses that its queue has had since. */
  record Load(Instruction instruction, int age) {}

  private final Map<Target, Load> loads = new LinkedHashMap<>();

  /** By counter, the most that it can be. */
  private final int[] counts = new int[Counter.values().length];

  @Nullable Load loadOf(int register, Queue queue) {
    return loads.get(new Target(register, queue));
  }

  int count(Counter counter) {
    return counts[counter.ordinal()];
  }

  void issue(Instruction instruction, Queue queue) {
    counts[queue.counter().ordinal()] = Math.min(MANY, count(queue.counter()) + 1);
    if (queue.isOrdered()) {
      loads.replaceAll(
          (target, load) ->
              target.queue() == queue
                  ? new Load(load.instruction(), Math.min(MANY, load.age() + 1))
                  : load);
    }
    for (Operand result : instruction.results()) {
      for (int i = 0; result.hasRegister() && i < result.span(); i++) {
        loads.put(new Target(result.register().number() + i, queue), new Load(instruction, 0));
      }
    }
  }

  void await(Wait wait) {
    loads
        .entrySet()
        .removeIf(entry -> entry.getValue().age() >= wait.of(entry.getKey().queue().counter()));
    for (Counter counter : Counter.values()) {
      counts[counter.ordinal()] = Math.min(count(counter), wait.of(counter));
    }
  }

  /** Adds what another path has in flight, and says whether that was news. */
  boolean merge(InFlight other) {
    boolean changed = false;
    for (Map.Entry<Target, Load> entry : other.loads.entrySet()) {
      Load known = loads.get(entry.getKey());
      if (known == null || entry.getValue().age() < known.age()) {
        loads.put(entry.getKey(), entry.getValue());
        changed = true;
      }
    }
    for (int i = 0; i < counts.length; i++) {
      changed |= other.counts[i] > counts[i];
      counts[i] = Math.max(counts[i], other.counts[i]);
    }
    return changed;
  }
}
