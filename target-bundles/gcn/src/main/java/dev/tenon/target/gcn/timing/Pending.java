package dev.tenon.target.gcn.timing;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.timing.Counter;
import dev.tenon.target.gcnisa.timing.Queue;
import dev.tenon.target.gcnisa.timing.Wait;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The accesses that may be in flight at some point, by any path that leads there. */
final class Pending {
  /** A register that a load will write. */
  private record Target(int register, Queue queue) {}

  private final Chip chip;

  /** For each, the fewest accesses that have entered its queue since. */
  private final Map<Target, Integer> ages = new HashMap<>();

  /** The queues that may not be empty. */
  private final Set<Queue> busy = EnumSet.noneOf(Queue.class);

  Pending(Chip chip) {
    this.chip = chip;
  }

  Pending copy() {
    Pending copy = new Pending(chip);
    copy.merge(this);
    return copy;
  }

  /** Adds what another path has in flight, and says whether that was news. */
  boolean merge(Pending other) {
    boolean changed = busy.addAll(other.busy);
    for (Map.Entry<Target, Integer> load : other.ages.entrySet()) {
      if (load.getValue() < ages.getOrDefault(load.getKey(), Integer.MAX_VALUE)) {
        ages.put(load.getKey(), load.getValue());
        changed = true;
      }
    }
    return changed;
  }

  /** Extends a wait to the loads whose registers an instruction reads or writes. */
  Wait before(Instruction at, Wait already) {
    Wait wait = already;
    for (List<Operand> mentions : List.of(at.operands(), at.results())) {
      for (Operand mention : mentions) {
        for (Queue queue : busy) {
          for (Target target : targets(mention, queue)) {
            Integer age = ages.get(target);
            if (age != null) {
              wait = wait.and(queue.counter(), isOrdered(queue.counter()) ? age : 0);
            }
          }
        }
      }
    }
    return wait;
  }

  /** Extends a wait to all accesses. */
  Wait drained(Wait already) {
    Wait wait = already;
    for (Queue queue : busy) {
      wait = wait.and(queue.counter(), 0);
    }
    return wait;
  }

  void await(Wait wait) {
    ages.entrySet().removeIf(load -> load.getValue() >= wait.of(load.getKey().queue().counter()));
    busy.removeIf(queue -> wait.of(queue.counter()) == 0);
  }

  /** Notes an instruction, if it is an access. An age stops at the most that a wait can name. */
  void issue(Instruction at) {
    Queue queue = Queue.of(at.opcode());
    if (queue == null) {
      return;
    }
    int oldest = queue.counter().max(chip) - 1;
    if (queue.isOrdered()) {
      ages.replaceAll((target, age) -> target.queue() == queue ? Math.min(oldest, age + 1) : age);
    }
    at.results().forEach(result -> targets(result, queue).forEach(target -> ages.put(target, 0)));
    busy.add(queue);
  }

  /** While a scalar load shares a counter, this counts on no order in it, as LLVM does. */
  private boolean isOrdered(Counter counter) {
    return busy.stream().allMatch(queue -> queue.isOrdered() || queue.counter() != counter);
  }

  private static List<Target> targets(Operand operand, Queue queue) {
    return IntStream.range(0, operand.hasRegister() ? operand.span() : 0)
        .mapToObj(i -> new Target(operand.register().number() + i, queue))
        .toList();
  }
}
