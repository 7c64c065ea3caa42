package dev.tenon.runtime.jit;

import dev.tenon.code.MachineCode;
import dev.tenon.code.Site;
import dev.tenon.ir.Function;
import dev.tenon.ir.Position;
import dev.tenon.ir.text.IrPrinter;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Declined;
import dev.tenon.runtime.pipeline.Ladder;
import dev.tenon.runtime.pipeline.Observer;
import dev.tenon.runtime.pipeline.StepFailure;
import java.util.HexFormat;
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
  private final long start = System.nanoTime();

  private String title;
  private String id = "?";
  private int failures;

  public Journal(Settings settings, Logger log, Statistics statistics, String method) {
    this.log = log;
    this.statistics = statistics;
    this.method = method;
    boolean logged = settings.logFilter().isEmpty() || settings.logFilter().match(method);
    filteredLog = logged ? log : NOPLogger.NOP_LOGGER;
    dumping = settings.dump().match(method);
    title = method;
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
  }

  @Override
  public boolean wantsRemarks() {
    return filteredLog.isDebugEnabled();
  }

  @Override
  public void remark(String step, @Nullable Position position, String message) {
    filteredLog.debug("#{} {} at {}: {}", id, step, position == null ? title : position, message);
  }

  @Override
  public void timed(String step, long nanoseconds) {
    statistics.spentInPhase(step, nanoseconds);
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
    if (dumping) {
      StringBuilder text = new StringBuilder(HexFormat.of().formatHex(code.bytes()));
      for (Site site : code.sites()) {
        text.append("\n  ").append(site);
      }
      log.debug("#{} {} machine code, frame of {} bytes\n{}", id, title, code.frameSize(), text);
    }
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
  }

  /** A step has failed. The request goes on as the second argument says. */
  public void failed(StepFailure failure, String recovery) {
    failures++;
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
