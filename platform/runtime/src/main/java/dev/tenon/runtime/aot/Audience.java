package dev.tenon.runtime.aot;

import dev.tenon.explain.CompilationRecord;
import dev.tenon.runtime.explain.ExplainOptions;
import dev.tenon.runtime.explain.Explainer;
import dev.tenon.runtime.jit.Journal;
import dev.tenon.runtime.jit.Settings;
import dev.tenon.runtime.jit.Statistics;
import dev.tenon.runtime.pipeline.Observer;
import dev.tenon.runtime.report.ReportDesk;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.helpers.NOPLogger;

/**
 * All that follows a {@link Build}. It hears of each compilation through one {@link Journal}.
 *
 * @param settings say what goes into the log
 * @param remarks hears only the remarks
 * @param explainer gets the record of each compilation, however that ends
 */
public record Audience(
    Settings settings,
    Logger log,
    Statistics statistics,
    Observer remarks,
    Explainer explainer,
    ReportDesk report) {

  /** One that writes nothing. */
  public static Audience nobody() {
    return new Audience(
        Settings.from(Map.of()),
        NOPLogger.NOP_LOGGER,
        new Statistics(false),
        Observer.NOBODY,
        new Explainer(new ExplainOptions(List.of(), null, 0), null, _ -> {}),
        ReportDesk.NONE);
  }

  /** Starts on a compilation of the method with this full name. */
  Journal journal(String method) {
    Journal journal =
        new Journal(settings, log, statistics, method, explainer.isOn(), report.trace(method));
    journal.echoRemarksTo(remarks);
    return journal;
  }

  /** Takes the journal of a compilation that is over. */
  void file(Journal journal) {
    CompilationRecord record = journal.record();
    if (record == null) {
      explainer.lost();
    } else {
      explainer.file(record, null);
    }
  }
}
