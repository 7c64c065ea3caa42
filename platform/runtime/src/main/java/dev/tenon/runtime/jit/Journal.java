package dev.tenon.runtime.jit;

import dev.tenon.code.MachineCode;
import dev.tenon.code.Site;
import dev.tenon.explain.BytecodeHistogram;
import dev.tenon.explain.CompilationRecord;
import dev.tenon.explain.Remark;
import dev.tenon.ir.Function;
import dev.tenon.ir.Position;
import dev.tenon.ir.text.IrPrinter;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Declined;
import dev.tenon.plugin.Reporter;
import dev.tenon.runtime.pipeline.Ladder;
import dev.tenon.runtime.pipeline.Observer;
import dev.tenon.runtime.pipeline.Recorder;
import dev.tenon.runtime.pipeline.StepFailure;
import dev.tenon.runtime.profiling.SourceLine;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.helpers.NOPLogger;

/**
 * Records one request in the log and the statistics. Its lines carry the compilation's id, since
 * several threads share the log. Failures are logged whatever the filter says.
 */
public final class Journal implements Observer {

  private final Logger log;
  private final Statistics statistics;
  private final String method;
  private final Logger filteredLog;
  private final boolean dumping;
  private final Recorder recorder;
  private final boolean locating;
  private final long start = System.nanoTime();

  private Observer listener = Observer.NOBODY;
  private String title;
  private String id = "?";
  private int failures;
  private long emitted;

  /** What the compiling thread had allocated when the running step began. */
  private long allocated;

  private @Nullable Ending ending;

  /** With {@code kept}, the record of the request is whole. */
  public Journal(
      Settings settings,
      Logger log,
      Statistics statistics,
      String method,
      boolean kept,
      Reporter.@Nullable Trace trace) {
    locating = settings.perf() != null;
    this.log = log;
    this.statistics = statistics;
    this.method = method;
    boolean logged = settings.logFilter().isEmpty() || settings.logFilter().match(method);
    filteredLog = logged ? log : NOPLogger.NOP_LOGGER;
    dumping = settings.dump().match(method);
    title = method;
    recorder = new Recorder(method, this, kept, trace);
  }

  /** What is to follow the request's attempts. It passes all on to this journal. */
  public Observer observer() {
    return recorder;
  }

  /** Has an observer hear the remarks too, whatever the log's filter says. */
  public void echoRemarksTo(Observer listener) {
    this.listener = listener;
  }

  void takenBy(int generation) {
    recorder.takenBy(generation);
  }

  /** The method's full name. */
  String method() {
    return method;
  }

  boolean hasFailures() {
    return failures > 0;
  }

  @Override
  public void begun(Function function) {
    Compilation compilation = function.compilation();
    id = Integer.toString(compilation.id());
    title = isOsr(compilation) ? method + " osr@" + compilation.entryBci() : method;
    allocated = statistics.allocated();
  }

  @Override
  public boolean wantsRemarks() {
    return filteredLog.isDebugEnabled() || listener.wantsRemarks();
  }

  @Override
  public @Nullable BytecodeHistogram histogram() {
    return statistics.histogram();
  }

  @Override
  public void remark(String step, Remark remark) {
    Position position = remark.position();
    filteredLog.debug(
        "#{} {} at {}: {}", id, step, position == null ? title : position, remark.message());
    if (listener.wantsRemarks()) {
      listener.remark(step, remark);
    }
  }

  @Override
  public void timed(String step, long nanoseconds) {
    long before = allocated;
    allocated = statistics.allocated();
    statistics.spentInPhase(step, nanoseconds, allocated - before);
  }

  @Override
  public void afterPhase(String step, Function function) {
    if (dumping) {
      log.debug("#{} {} after {}\n{}", id, title, step, IrPrinter.print(function));
    }
  }

  @Override
  public void overBudget(String cause, Ladder.Rung next) {
    String recovery = "compiling it again " + next.manner();
    statistics.overBudget(method, cause, recovery);
    filteredLog.info("#{} over budget {}: {}; {}", id, title, cause, recovery);
  }

  /** The target has finished. The code is not installed yet. */
  public void emitted(MachineCode code) {
    emitted = System.nanoTime();
    if (dumping) {
      StringBuilder text = new StringBuilder(HexFormat.of().formatHex(code.bytes()));
      for (Site site : code.sites()) {
        text.append("\n  ").append(site);
      }
      log.debug("#{} {} machine code, frame of {} bytes\n{}", id, title, code.frameSize(), text);
    }
    // The thread that installs the code need not be the one that made it.
    allocated = statistics.allocated();
  }

  public void installed(Compilation compilation, MachineCode code) {
    int bytecodes = compilation.bytecodes();
    int size = code.bytes().length;
    statistics.installed(method(), isOsr(compilation), compilation.id(), bytecodes, size);
    statistics.contained(failures);
    long milliseconds = stopClock() / 1_000_000;
    filteredLog.info(
        "#{} compiled {}: {} bytecodes to {} bytes in {} ms",
        id,
        title,
        bytecodes,
        size,
        milliseconds);
    end(
        () -> {
          List<SourceLine> lines = locating ? SourceLine.of(code) : List.of();
          return new Ending(recorder.compiled(code), code.bytes(), lines, emitted);
        });
  }

  public void declined(Declined declined) {
    stopClock();
    statistics.declined(declined.reason());
    filteredLog.info(
        "#{} declined {}: {}{}",
        id,
        title,
        declined.reason(),
        declined.isRetryable() ? " (for now)" : "");
    endWithoutCode(
        () -> hasFailures() ? recorder.failed(declined.reason()) : recorder.declined(declined));
  }

  /** The phases have finished, and no code was asked for. */
  public void optimized() {
    stopClock();
    endWithoutCode(() -> recorder.compiled(null));
  }

  /** A step has {@link #failed}, and nothing is tried in its place. */
  public void abandoned(String reason) {
    stopClock();
    endWithoutCode(() -> recorder.failed(reason));
  }

  private void endWithoutCode(Supplier<CompilationRecord> record) {
    end(() -> new Ending(record.get(), new byte[0], List.of(), 0));
  }

  /** Code that is installed must be accounted for, even if there is no room for its record. */
  private void end(Supplier<Ending> made) {
    try {
      ending = made.get();
    } catch (OutOfMemoryError exhausted) {
      ending = null;
    }
  }

  /** Null until the request has ended, and if the heap was full then. */
  @Nullable Ending ending() {
    return ending;
  }

  /** Null when {@link #ending} is. */
  public @Nullable CompilationRecord record() {
    return ending == null ? null : ending.record();
  }

  /** A step has failed. The request goes on as the second argument says. */
  public void failed(StepFailure failure, String recovery) {
    failures++;
    recorder.setBack(failure.step() + " failed: " + failure.account() + "; " + recovery);
    statistics.failed(method, failure.step(), failure.account(), recovery);
    log.error(
        "#{} failed {} in {}: {}; {}",
        id,
        title,
        failure.step(),
        failure.account(),
        recovery,
        failure.fault());
  }

  private long stopClock() {
    long nanoseconds = System.nanoTime() - start;
    statistics.spentOnRequest(nanoseconds);
    return nanoseconds;
  }

  private static boolean isOsr(Compilation compilation) {
    return compilation.entryBci() != Compilation.METHOD_ENTRY;
  }
}
