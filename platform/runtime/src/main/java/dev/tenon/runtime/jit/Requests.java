package dev.tenon.runtime.jit;

import dev.tenon.boot.Engine.Outcome;
import dev.tenon.plugin.Declined;
import dev.tenon.runtime.bisect.Probe;
import dev.tenon.runtime.jit.Attempts.Product;
import dev.tenon.runtime.pipeline.Ladder;
import dev.tenon.runtime.pipeline.Pipeline;
import dev.tenon.runtime.pipeline.StepFailure;
import dev.tenon.runtime.report.ReportDesk;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * Answers requests, and contains what goes wrong with them. When a step fails, the method is
 * compiled again without it; if the pipeline needs it, by the last good generation.
 *
 * @param onFailure gets the method and the failure, once that is recorded
 */
record Requests(
    Settings settings,
    Logger log,
    Statistics statistics,
    Probe probe,
    ReportDesk report,
    Chronicle chronicle,
    BiConsumer<String, StepFailure> onFailure) {

  /**
   * What became of a request.
   *
   * @param installed the host's handle on the code, or null if there is none
   */
  record Answer(Outcome outcome, @Nullable Object installed, @Nullable Ending ending) {}

  Answer answer(Object request, String method, Epoch epoch) {
    Journal journal =
        new Journal(
            settings, log, statistics, method, chronicle.explainer().isOn(), report.trace(method));
    try {
      if (settings.skip().match(method)) {
        throw new Declined("skipped", false);
      }
      Tenure current = epoch.current();
      if (current == null) {
        throw new Declined("off", false);
      }
      Candidate candidate = current.candidate();
      if (!probe.admits(method, candidate.generation(), candidate::guests)) {
        throw new Declined("withheld by bisect", false);
      }
      Tenure fallback = epoch.fallback();
      Answer answer = compile(request, current, fallback, journal);
      if (answer == null && fallback != null) {
        answer = compile(request, fallback, null, journal);
      }
      if (answer == null) {
        throw new Declined(journal.hasFailures() ? "a needed step failed" : "quarantined", false);
      }
      return answer;
    } catch (Declined declined) {
      return decline(declined, journal);
    } catch (OutOfMemoryError exhausted) {
      return decline(new Declined("out of memory", true), journal);
    }
  }

  /** Returns null if the generation cannot compile the method for a fault of its own. */
  private @Nullable Answer compile(
      Object request, Tenure tenure, @Nullable Tenure fallback, Journal journal) {
    if (!tenure.hold()) {
      throw new Declined("swapped meanwhile", true);
    }
    try {
      journal.takenBy(tenure.candidate().number());
      Attempts attempts = tenure.attempts();
      Pipeline whole = tenure.candidate().generation().pipelineFor(journal.method());
      Predicate<Object> verified =
          settings.verify() ? Attempts.EVERY_STEP : tenure.distrusted(whole);
      Pipeline pipeline = tenure.health().usable(whole);
      if (pipeline != null) {
        pipeline = pipeline.under(settings.stress(), journal.method());
      }
      Ladder ladder = new Ladder(settings.budgets(), tenure.hasGuests());
      while (pipeline != null) {
        StepFailure failure;
        try {
          Answer answer = descend(request, attempts, ladder, pipeline, verified, journal);
          tenure.health().succeeded(whole, ladder.rung() != Ladder.Rung.MINIMAL);
          return answer;
        } catch (StepFailure blamed) {
          failure = blamed.in(pipeline);
        }
        boolean guest = tenure.candidate().guests(pipeline).contains(failure.step());
        pipeline = Health.without(pipeline, failure.step());
        journal.failed(failure, recovery(pipeline, fallback));
        onFailure.accept(journal.method(), failure);
        if (tenure
            .health()
            .failed(whole, failure, guest && (pipeline != null || fallback != null))) {
          log.error(
              "quarantined {} in generation {}: {}",
              failure.step(),
              tenure.candidate().number(),
              failure.account());
          chronicle.quarantined(tenure.candidate().number(), failure.step(), failure.account());
        }
        verified = Attempts.EVERY_STEP;
      }
      return null;
    } finally {
      tenure.letGo();
    }
  }

  /** Installs the code of the first rung that fits, or throws a failure that has been blamed. */
  private static Answer descend(
      Object request,
      Attempts attempts,
      Ladder ladder,
      Pipeline pipeline,
      Predicate<Object> verified,
      Journal journal) {
    return ladder.descend(
        pipeline,
        journal.observer(),
        (used, budget) -> {
          Product product;
          try {
            product = attempts.run(request, used, verified, budget, journal.observer());
          } catch (StepFailure met) {
            throw attempts.blame(request, used, met, ladder::forRepetition);
          }
          return install(product, attempts, used, journal);
        });
  }

  private static String recovery(@Nullable Pipeline rest, @Nullable Tenure fallback) {
    if (rest != null) {
      return "compiling it again without that step";
    }
    return fallback == null
        ? "leaving it to the JVM's own compiler"
        : "compiling it with generation " + fallback.candidate().number();
  }

  private static Answer install(
      Product product, Attempts attempts, Pipeline pipeline, Journal journal) {
    journal.emitted(product.code());
    long start = System.nanoTime();
    Object installed;
    try {
      installed = product.compilation().install(product.code());
    } catch (Throwable thrown) {
      throw StepFailure.of(attempts.candidate().author(pipeline), thrown);
    }
    journal.observer().timed(attempts.candidate().host().name(), System.nanoTime() - start);
    journal.installed(product.compilation(), product.code());
    int inlined = product.compilation().bytecodes() - product.compilation().method().codeSize();
    return new Answer(new Outcome(null, false, Math.max(0, inlined)), installed, journal.ending());
  }

  private static Answer decline(Declined declined, Journal journal) {
    journal.declined(declined);
    return new Answer(
        new Outcome(declined.reason(), declined.isRetryable(), 0), null, journal.ending());
  }
}
