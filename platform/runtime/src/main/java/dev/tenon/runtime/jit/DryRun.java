package dev.tenon.runtime.jit;

import dev.tenon.platform.JitHost;
import dev.tenon.platform.Survey;
import dev.tenon.plugin.Declined;
import dev.tenon.runtime.jit.Attempts.Product;
import dev.tenon.runtime.pipeline.Generation;
import dev.tenon.runtime.pipeline.Ladder;
import dev.tenon.runtime.pipeline.Pipeline;
import dev.tenon.runtime.pipeline.StepFailure;
import dev.tenon.runtime.report.ReportDesk;
import java.util.function.Supplier;
import org.slf4j.Logger;

/**
 * Answers a survey's requests with every check on, and records them in the log, the statistics and
 * the report as if they were the VM's. Nothing is installed, and no failure is worked around.
 */
public final class DryRun implements AutoCloseable {
  /** How deep a compilation went, and how much effort its budgets allowed. */
  public record Compiled(Survey.Depth depth, Ladder.Rung rung) {}

  private final Settings settings;
  private final Logger log;
  private final Statistics statistics;
  private final ReportDesk report;
  private final Workers workers = new Workers();
  private final Attempts attempts;

  public DryRun(
      Settings settings,
      Logger log,
      Statistics statistics,
      ReportDesk report,
      JitHost host,
      Generation generation) {
    this.settings = settings;
    this.log = log;
    this.statistics = statistics;
    this.report = report;
    Candidate candidate = new Candidate(1, host, generation, _ -> true, () -> {});
    attempts = new Attempts(candidate, workers, _ -> false);
  }

  /**
   * Compiles a method. Several threads may call this at once.
   *
   * @param request makes the request, or throws {@link Declined}
   * @throws Declined if the method cannot be compiled, with nothing wrong in the compiler
   * @throws StepFailure if something is
   */
  public Compiled compile(String method, Survey survey, Supplier<Object> request) {
    Journal journal = new Journal(settings, log, statistics, method, false, report.trace(method));
    try {
      Pipeline pipeline = attempts.candidate().generation().pipelineFor(method);
      return compile(survey, request, pipeline.under(settings.stress(), method), journal);
    } catch (Declined declined) {
      journal.declined(declined);
      throw declined;
    }
  }

  private Compiled compile(
      Survey survey, Supplier<Object> request, Pipeline pipeline, Journal journal) {
    try {
      Object asked = request.get();
      // Every step counts as a guest, so one that runs away fails and is not just left out.
      Ladder ladder = new Ladder(settings.budgets(), true);
      return ladder.descend(
          pipeline,
          journal.observer(),
          (used, budget) -> {
            Product product =
                attempts.run(asked, used, Attempts.EVERY_STEP, budget, journal.observer());
            journal.emitted(product.code());
            Survey.Depth depth = survey.inspect(product.compilation(), product.code());
            journal.installed(product.compilation(), product.code());
            return new Compiled(depth, ladder.rung());
          });
    } catch (Declined declined) {
      throw declined;
    } catch (RuntimeException | Error thrown) {
      // The heap is Tenon's own here, so to fill it is a failure like any other.
      StepFailure failure =
          thrown instanceof StepFailure blamed
              ? blamed
              : new StepFailure(attempts.candidate().host().name(), thrown);
      failure = failure.in(pipeline);
      journal.failed(failure, "going on with the next method");
      journal.abandoned(String.valueOf(failure.getMessage()));
      throw failure;
    }
  }

  @Override
  public void close() {
    workers.close();
  }
}
