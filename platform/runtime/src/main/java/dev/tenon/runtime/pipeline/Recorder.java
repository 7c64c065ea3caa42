package dev.tenon.runtime.pipeline;

import dev.tenon.code.MachineCode;
import dev.tenon.code.TrapSite;
import dev.tenon.explain.BytecodeHistogram;
import dev.tenon.explain.CallRemark;
import dev.tenon.explain.CompilationRecord;
import dev.tenon.explain.CompilationRecord.Outcome;
import dev.tenon.explain.Place;
import dev.tenon.explain.Remark;
import dev.tenon.ir.Function;
import dev.tenon.ir.Trap;
import dev.tenon.model.JavaMethod;
import dev.tenon.plugin.CodeUnit;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Declined;
import dev.tenon.plugin.Reporter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the {@link CompilationRecord} of one request, and tells another observer all it hears. */
public final class Recorder implements Observer {
  private final String method;
  private final Observer next;
  private final Reporter.@Nullable Trace trace;
  private final boolean kept;
  private final long start = System.nanoTime();
  private final List<String> setbacks = new ArrayList<>(0);

  private Attempt attempt = new Attempt(null);
  private int generation;

  /** What is forgotten when the compilation starts again. */
  private static final class Attempt {
    final @Nullable Compilation compilation;
    final Transcript.Writer transcript = new Transcript.Writer();
    @Nullable Place loop;

    Attempt(@Nullable Compilation compilation) {
      this.compilation = compilation;
    }
  }

  /**
   * A trap of the code.
   *
   * @param number as in {@link TrapSite}
   * @param discards whether it is a bet, whose loss makes the host drop the code
   */
  public record Exit(long number, Trap.Reason reason, boolean discards, Place place) {}

  /**
   * Starts the clock for the method with this full name.
   *
   * @param kept whether anybody keeps the record. If nobody does, it may lack notes and calls.
   * @param trace is shown the request too
   */
  public Recorder(String method, Observer next, boolean kept, Reporter.@Nullable Trace trace) {
    this.kept = kept;
    this.trace = trace;
    this.method = method;
    this.next = next;
  }

  /** The generation with this number takes the request. */
  public void takenBy(int number) {
    generation = number;
  }

  /** An attempt has ended without code. The text says why, and what is done next. */
  public void setBack(String account) {
    setbacks.add(account);
  }

  @Override
  public void begun(Function function) {
    Compilation compilation = function.compilation();
    attempt = new Attempt(compilation);
    if (compilation.entryBci() != Compilation.METHOD_ENTRY) {
      JavaMethod in = compilation.method();
      int bci = compilation.entryBci();
      attempt.loop = new Place(in.fullName(), in.sourceFile(), in.lineNumber(bci), bci, null);
    }
    next.begun(function);
    if (trace != null) {
      trace.begun(function);
    }
  }

  @Override
  public void overBudget(String cause, Ladder.Rung rung) {
    setBack("over budget: " + cause + "; compiling it again " + rung.manner());
    next.overBudget(cause, rung);
  }

  @Override
  public boolean wantsRemarks() {
    return kept || trace != null || next.wantsRemarks();
  }

  @Override
  public boolean wantsDetails() {
    return trace != null || next.wantsDetails();
  }

  @Override
  public @Nullable BytecodeHistogram histogram() {
    return next.histogram();
  }

  @Override
  public void remark(String step, Remark remark) {
    if (remark.kind() != Remark.Kind.DETAIL || wantsDetails()) {
      attempt.transcript.note(step, remark);
    }
    if (next.wantsRemarks()) {
      next.remark(step, remark);
    }
  }

  @Override
  public void call(String step, CallRemark call) {
    attempt.transcript.call(call);
    if (next.wantsRemarks()) {
      next.call(step, call);
    }
  }

  @Override
  public void timed(String step, long nanoseconds) {
    attempt.transcript.time(step, nanoseconds);
    next.timed(step, nanoseconds);
  }

  @Override
  public void afterPhase(String step, Function function) {
    next.afterPhase(step, function);
    if (trace != null) {
      trace.afterPhase(step, function);
    }
  }

  @Override
  public void afterPass(String step, CodeUnit unit) {
    next.afterPass(step, unit);
    if (trace != null) {
      trace.afterPass(step, unit);
    }
  }

  @Override
  public boolean wantsListing() {
    return trace != null;
  }

  /**
   * The record of a request that has given this code; or, for null, only IR. If it is kept, the
   * {@link Transcript} behind it has the code's traps.
   */
  public CompilationRecord compiled(@Nullable MachineCode code) {
    Compilation compilation = attempt.compilation;
    if (kept && code != null && compilation != null) {
      for (TrapSite site : compilation.traps()) {
        attempt.transcript.exit(site);
      }
    }
    return finish(Outcome.COMPILED, "", code == null ? 0 : code.bytes().length);
  }

  /** The record of a request that was turned down. */
  public CompilationRecord declined(Declined declined) {
    Outcome outcome = declined.isRetryable() ? Outcome.POSTPONED : Outcome.DECLINED;
    return finish(outcome, String.valueOf(declined.getMessage()), 0);
  }

  /** The record of a request that a step's failure has left without code. */
  public CompilationRecord failed(String reason) {
    return finish(Outcome.FAILED, reason, 0);
  }

  private CompilationRecord finish(Outcome outcome, String reason, int codeBytes) {
    Compilation compilation = attempt.compilation;
    Transcript transcript = attempt.transcript.finish();
    CompilationRecord record =
        new CompilationRecord(
            method,
            compilation == null ? -1 : compilation.id(),
            attempt.loop,
            generation,
            outcome,
            reason,
            List.copyOf(setbacks),
            System.nanoTime() - start,
            transcript.times(),
            compilation == null ? 0 : compilation.bytecodes(),
            codeBytes,
            transcript.notes(),
            transcript.calls());
    if (trace != null) {
      trace.ended(record);
    }
    return record;
  }
}
