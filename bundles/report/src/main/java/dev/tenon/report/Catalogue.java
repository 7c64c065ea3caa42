package dev.tenon.report;

import dev.tenon.explain.CompilationRecord;
import dev.tenon.explain.Place;
import dev.tenon.platform.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The list of a run's compilations, in files of {@value #PART} each. Only the last of them is in
 * memory, and it is rewritten for each entry, so the disk is never behind.
 */
final class Catalogue {
  static final int PART = 100;

  /** The whole of a longer name or reason is in the compilation's own file. */
  private static final int LONGEST_TEXT = 500;

  private final Folder folder;
  private final List<Json.Raw> entries = new ArrayList<>();
  private final Map<String, Long> times = new LinkedHashMap<>();
  private int part;

  Catalogue(Folder folder) throws IOException {
    this.folder = folder;
    write(false);
  }

  /** Lists a compilation. If it is {@code detailed}, it has a file under its number. */
  synchronized void add(int number, CompilationRecord record, int codeBytes, boolean detailed)
      throws IOException {
    long nanoseconds = 0;
    for (Map.Entry<String, Long> step : record.stepNanoseconds().entrySet()) {
      times.merge(step.getKey(), step.getValue(), Long::sum);
      nanoseconds += step.getValue();
    }
    Place loop = record.loop();
    Map<String, Object> entry = new LinkedHashMap<>();
    entry.put("number", number);
    entry.put("method", shortened(record.method()));
    entry.put("id", record.id());
    entry.put("loop", loop == null ? "" : shortened(loop.toString()));
    entry.put("generation", record.generation());
    entry.put("outcome", record.outcome().text());
    entry.put("reason", shortened(record.reason()));
    entry.put("retried", wasRetried(record));
    entry.put("bytecodes", record.bytecodes());
    entry.put("codeBytes", codeBytes);
    entry.put("nanoseconds", nanoseconds);
    entry.put("costs", record.notes().stream().filter(note -> note.kind().isCost()).count());
    entry.put("detailed", detailed);
    entries.add(new Json.Raw(Json.of(entry)));
    if (entries.size() < PART) {
      write(false);
      return;
    }
    folder.put(name(part + 1), Json.object("entries", List.of(), "times", List.of()));
    write(true);
    entries.clear();
    times.clear();
    part++;
  }

  /** A failed compilation's last setback is the failure that ended it. */
  private static boolean wasRetried(CompilationRecord record) {
    return record.setbacks().size()
        > (record.outcome() == CompilationRecord.Outcome.FAILED ? 1 : 0);
  }

  private void write(boolean more) throws IOException {
    folder.put(name(part), Json.object("entries", entries, "times", pairs(times), "more", more));
  }

  /** An object would not keep the order of ids that look like numbers. */
  static List<List<Object>> pairs(Map<String, Long> times) {
    List<List<Object>> pairs = new ArrayList<>();
    times.forEach((step, nanoseconds) -> pairs.add(List.of(step, nanoseconds)));
    return pairs;
  }

  private static String name(int part) {
    return "list/" + part + ".js";
  }

  private static String shortened(String text) {
    return text.length() <= LONGEST_TEXT ? text : text.substring(0, LONGEST_TEXT) + "…";
  }
}
