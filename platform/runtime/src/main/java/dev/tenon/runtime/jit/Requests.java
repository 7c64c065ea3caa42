package dev.tenon.runtime.jit;

import dev.tenon.boot.Engine.Outcome;
import dev.tenon.code.MachineCode;
import dev.tenon.ir.Function;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Declined;
import dev.tenon.plugin.JitHost;
import dev.tenon.runtime.pipeline.Generation;
import dev.tenon.runtime.pipeline.Runner;
import dev.tenon.runtime.pipeline.StepFailure;
import java.util.function.BiConsumer;
import org.slf4j.Logger;

/**
 * Answers the VM's requests with one generation. Each ends as installed, declined or failed. There
 * is no mutable state here, so threads need no lock.
 *
 * @param onFailure gets the method and the failure, once that is recorded
 */
record Requests(
    JitHost host,
    Generation generation,
    Settings settings,
    Logger log,
    Statistics statistics,
    BiConsumer<String, StepFailure> onFailure) {

  Outcome answer(Object request) {
    Journal journal = new Journal(settings, log, statistics, request);
    try {
      return compile(request, journal);
    } catch (Declined declined) {
      return decline(declined, journal);
    } catch (OutOfMemoryError exhausted) {
      return decline(new Declined("out of memory", true), journal);
    } catch (StepFailure failure) {
      return fail(failure, journal);
    } catch (Throwable outsideAnyStep) {
      return fail(new StepFailure(host.name(), outsideAnyStep), journal);
    }
  }

  private Outcome compile(Object request, Journal journal) {
    Compilation compilation = host.begin(request);
    journal.begun(compilation);
    if (settings.skip().match(journal.method())) {
      throw new Declined("skipped", false);
    }
    Function function = new Function(compilation);
    Runner runner =
        new Runner(generation.pipelineFor(journal.method()), settings.verify(), journal);
    runner.runPhases(function);
    MachineCode code = runner.runTarget(function);
    journal.emitted(code);

    long start = System.nanoTime();
    compilation.install(code);
    journal.timed(host.name(), System.nanoTime() - start);
    journal.installed(compilation, code);
    int inlined = compilation.bytecodes() - compilation.method().codeSize();
    return new Outcome(null, false, Math.max(0, inlined));
  }

  private static Outcome decline(Declined declined, Journal journal) {
    journal.declined(declined);
    return new Outcome(declined.reason(), declined.isRetryable(), 0);
  }

  private Outcome fail(StepFailure failure, Journal journal) {
    journal.failed(failure);
    onFailure.accept(journal.method(), failure);
    return new Outcome(failure.getMessage(), false, 0);
  }
}
