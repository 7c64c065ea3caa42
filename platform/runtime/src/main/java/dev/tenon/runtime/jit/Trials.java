package dev.tenon.runtime.jit;

import dev.tenon.boot.VmControl;
import dev.tenon.boot.VmControl.Entry;
import dev.tenon.plugin.Declined;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.pipeline.Budget;
import dev.tenon.runtime.pipeline.Observer;
import dev.tenon.runtime.pipeline.Pipeline;
import dev.tenon.runtime.pipeline.StepFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Vector;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * Tries a generation before it is published. Each of its pipelines compiles some methods of the
 * JDK, and some that were compiled lately, with every check on. Nothing is installed.
 */
final class Trials {
  private static final int RECENT_METHODS = 4;

  /** Recent methods are samples only up to this many inlined bytecodes, so that a swap is quick. */
  private static final int MOST_INLINED = 300;

  private final VmControl vm;
  private final Duration budget;
  private final AtomicReferenceArray<Entry> recent = new AtomicReferenceArray<>(RECENT_METHODS);
  private final AtomicInteger next = new AtomicInteger();

  Trials(VmControl vm, Duration budget) {
    this.vm = vm;
    this.budget = budget;
  }

  /** Offers a method that has just been compiled as a sample. */
  void offer(Entry entry, int inlinedBytecodes) {
    if (inlinedBytecodes <= MOST_INLINED) {
      recent.set(Math.floorMod(next.getAndIncrement(), RECENT_METHODS), entry);
    }
  }

  /** Throws an {@link InputException} that holds nothing of the candidate, if it fails. */
  void run(Candidate candidate) {
    List<Entry> samples = samples();
    try (Workers workers = new Workers()) {
      Attempts attempts = new Attempts(candidate, workers, _ -> false);
      for (Pipeline pipeline : candidate.generation().pipelines()) {
        run(attempts, pipeline, samples);
      }
    }
  }

  private void run(Attempts attempts, Pipeline pipeline, List<Entry> samples) {
    List<String> reasons = new ArrayList<>();
    boolean compiled = false;
    for (Entry sample : samples) {
      Object request = sample.request();
      if (request == null) {
        continue;
      }
      try {
        attempts.run(request, pipeline, Attempts.EVERY_STEP, new Budget(budget), Observer.NOBODY);
        compiled = true;
      } catch (Declined declined) {
        reasons.add(declined.reason());
      } catch (StepFailure met) {
        StepFailure failure = attempts.blame(request, pipeline, met, () -> new Budget(budget));
        throw new InputException(
            "trial compilation of " + sample.method(), String.valueOf(failure.getMessage()));
      }
    }
    if (!compiled) {
      throw new InputException(
          "trial compilations", "every method was declined: " + String.join(", ", reasons));
    }
  }

  /** Between them, the JDK's have a loop, calls, a lock, an allocation and stores of references. */
  private List<Entry> samples() {
    List<Entry> samples = new ArrayList<>();
    samples.add(vm.entry(Arrays.class, "fill", "([Ljava/lang/Object;Ljava/lang/Object;)V"));
    samples.add(vm.entry(Vector.class, "iterator", "()Ljava/util/Iterator;"));
    for (int i = 0; i < RECENT_METHODS; i++) {
      Entry entry = recent.get(i);
      if (entry != null && !samples.contains(entry)) {
        samples.add(entry);
      }
    }
    return samples;
  }
}
