package dev.tenon.runtime.sweep;

import dev.tenon.platform.Survey.Depth;
import dev.tenon.runtime.jit.DryRun;
import dev.tenon.runtime.pipeline.Ladder;
import dev.tenon.runtime.pipeline.Overrun;
import dev.tenon.runtime.pipeline.StepFailure;
import dev.tenon.runtime.sweep.Library.Entry;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What became of a sweep's entries. The report does not depend on the order in which they came.
 *
 * <p>Failures have one cause if the same step threw the same class of exception from the same
 * place. Messages do not count, since they name methods and values.
 */
public final class Tally {
  private static final int EXAMPLES = 3;

  /** Enough to get past the helpers that only throw. */
  private static final int FRAMES_OF_A_PLACE = 3;

  private record Cause(String step, Class<?> thrown, List<StackTraceElement> place) {}

  /** A count, and the examples that come first in the alphabet. */
  private static final class Group {
    final SortedSet<String> examples = new TreeSet<>();
    int count;

    void add(String example) {
      count++;
      examples.add(example);
      if (examples.size() > EXAMPLES) {
        examples.removeLast();
      }
    }
  }

  private final Map<String, Group> declines = new TreeMap<>();
  private final Map<Cause, Group> failures = new HashMap<>();
  private final Map<Cause, StepFailure> firstFailures = new HashMap<>();
  private final Map<Ladder.Rung, Group> overBudget = new TreeMap<>();
  private final Group unresolved = new Group();
  private int compiled;
  private long bytes;
  private long parsedBytes;

  Tally() {}

  synchronized void compiled(Entry entry, DryRun.Compiled result) {
    Depth depth = result.depth();
    compiled++;
    if (result.rung() != Ladder.Rung.FULL) {
      overBudget.computeIfAbsent(result.rung(), _ -> new Group()).add(entry.title());
    }
    if (!entry.isLoop()) {
      bytes += entry.codeSize();
      parsedBytes += depth.parsedBytes();
    }
    if (!depth.resolved()) {
      unresolved.add(entry.title());
    }
  }

  synchronized void declined(String reason, String example) {
    declines.computeIfAbsent(reason, _ -> new Group()).add(example);
  }

  synchronized void failed(Entry entry, StepFailure failure) {
    Cause cause = new Cause(failure.step(), failure.fault().getClass(), place(failure.fault()));
    Group group = failures.computeIfAbsent(cause, _ -> new Group());
    group.add(entry.title());
    if (group.examples.first().equals(entry.title())) {
      firstFailures.put(cause, failure);
    }
  }

  /** Where time, stack or heap runs out is chance. */
  private static List<StackTraceElement> place(Throwable fault) {
    return fault instanceof Overrun || fault instanceof VirtualMachineError
        ? List.of()
        : Arrays.stream(fault.getStackTrace()).limit(FRAMES_OF_A_PLACE).toList();
  }

  public synchronized boolean hasFailures() {
    return !failures.isEmpty();
  }

  /** Prints the groups, and then the totals. With {@code traces}, each cause has its stack. */
  public synchronized void print(PrintWriter output, boolean traces) {
    declines.forEach((reason, group) -> print(output, "declined", group, reason));
    overBudget.forEach(
        (rung, group) -> print(output, "compiled", group, "over budget, so " + rung.manner()));
    if (unresolved.count > 0) {
      print(output, "compiled", unresolved, "with a reference that stays unresolved");
    }
    firstFailures.entrySet().stream()
        .map(
            first ->
                Map.entry(failures.getOrDefault(first.getKey(), new Group()), first.getValue()))
        .sorted(
            Map.Entry.comparingByKey(
                Comparator.<Group>comparingInt(group -> -group.count)
                    .thenComparing(group -> group.examples.first())))
        .forEach(
            cause -> {
              StepFailure failure = cause.getValue();
              print(output, "failed", cause.getKey(), failure.step() + ": " + failure.account());
              if (traces) {
                failure.fault().printStackTrace(output);
              }
            });
    int declined = declines.values().stream().mapToInt(group -> group.count).sum();
    int failed = failures.values().stream().mapToInt(group -> group.count).sum();
    int total = compiled + declined + failed;
    output.println(
        "%s of %s compiled (%s), %s declined, %s failed; %s of their bytecode parsed"
            .formatted(
                compiled,
                total,
                share(compiled, total),
                declined,
                failed,
                share(parsedBytes, bytes)));
  }

  private static void print(PrintWriter output, String outcome, Group group, String cause) {
    output.println(group.count + " " + outcome + ": " + cause);
    group.examples.forEach(example -> output.println("    " + example));
  }

  /** Rounds down, so that 100% means all. */
  private static String share(long part, long whole) {
    return BigDecimal.valueOf(whole == 0 ? 0 : part * 10_000 / whole, 2) + "%";
  }
}
