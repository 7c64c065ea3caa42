package dev.tenon.runtime.explain;

import dev.tenon.explain.CompilationRecord;
import dev.tenon.explain.CompilationRecord.Call;
import dev.tenon.explain.InlineTree;
import dev.tenon.explain.Place;
import dev.tenon.runtime.counts.Reading;
import dev.tenon.runtime.explain.Explanation.Use;
import dev.tenon.runtime.explain.Findings.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Writes an {@link Answer} for people. What matters most comes first. */
final class AnswerText {
  private static final int MOST_CHAPTERS = 20;
  private static final int MOST_USES = 10;

  /** Code that leaves for the interpreter more often than this, and stays, is in trouble. */
  private static final int STORM = 10;

  /** So many compilations that were discarded are worth a warning. */
  private static final int CHURN = 5;

  private record Row(String place, String frequency, String message) {}

  private final StringBuilder text = new StringBuilder();

  private AnswerText() {}

  static String write(Answer answer) {
    AnswerText out = new AnswerText();
    answer.methods().forEach(out::method);
    if (answer.omitted() > 0) {
      out.line(0, answer.omitted() + " more methods match. Give a narrower pattern.");
    }
    answer.notes().forEach(note -> out.line(0, note));
    return out.text.toString();
  }

  private void method(Explanation method) {
    line(0, method.method());
    line(1, method.summary());
    warnings(method);
    method.current().forEach(this::inFull);
    counts(method.counts());
    history(method.chapters());
    uses(method.uses());
    text.append('\n');
  }

  private void warnings(Explanation method) {
    List<Deoptimization> all = new ArrayList<>();
    int discarded = 0;
    for (Chapter chapter : method.chapters()) {
      chapter.deoptimizations().forEach(each -> each.addTo(all));
      discarded += chapter.status() == Chapter.Status.DEOPTIMIZED ? 1 : 0;
    }
    for (Deoptimization each : all) {
      if (!each.discards() && each.count() > STORM) {
        line(
            1,
            "It has fallen back to the interpreter "
                + Words.times(each.count())
                + " at "
                + Words.path(each.place())
                + ", which takes microseconds each time: "
                + each.cause()
                + ".");
      }
    }
    if (discarded >= CHURN) {
      line(
          1,
          "Its code has been discarded "
              + Words.times(discarded)
              + ", since it keeps doing new things. It ran slower code after each.");
    }
  }

  private void inFull(Chapter chapter) {
    Findings findings = new Findings(chapter.record());
    text.append('\n');
    line(1, title(chapter));
    chapter.record().setbacks().forEach(setback -> line(2, setback));
    table(
        "Likely costs, the dearest first", findings.costs().stream().map(AnswerText::row).toList());
    if (findings.costs().isEmpty()
        && chapter.record().outcome() == CompilationRecord.Outcome.COMPILED) {
      text.append('\n');
      line(1, "Likely costs: none");
    }
    table("Remarks", findings.byLine().stream().map(AnswerText::row).toList());
    List<Row> calls = new ArrayList<>();
    addCalls(InlineTree.of(chapter.record().calls()), "", findings, calls);
    table("Calls", calls);
  }

  private static Row row(Finding finding) {
    return new Row(
        Words.path(finding.place()), Words.frequency(finding.frequency()), finding.message());
  }

  /** Recurses as deep as the inliner has. */
  private static void addCalls(
      List<InlineTree> trees, String indent, Findings findings, List<Row> rows) {
    for (InlineTree tree : trees) {
      Call call = tree.call();
      String size = call.size() > 1 ? " (" + call.size() + " bytes)" : "";
      String message =
          indent + Words.terse(call.callee()) + size + ": " + Words.terse(findings.reasonFor(call));
      rows.add(new Row(Words.line(call.place()), Words.frequency(call.frequency()), message));
      addCalls(tree.children(), indent + "  ", findings, rows);
    }
  }

  private static String title(Chapter chapter) {
    CompilationRecord record = chapter.record();
    Place loop = record.loop();
    StringBuilder title = new StringBuilder(chapter.isCompiled() ? "Compilation" : "Request");
    if (record.generation() > 0) {
      title.append(record.id() < 0 ? "" : " " + record.id());
      title.append(" of generation ").append(record.generation());
    }
    title.append(loop == null ? "" : ", for the loop at " + Words.line(loop)).append(": ");
    if (!chapter.isCompiled()) {
      return title + record.outcome().text() + ": " + record.reason();
    }
    title.append(record.bytecodes()).append(" bytes of bytecode");
    title.append(record.codeBytes() > 0 ? " to " + record.codeBytes() + " of code" : "");
    title.append(" in ").append(record.nanoseconds() / 1_000_000).append(" ms");
    return chapter.status() == Chapter.Status.NONE
        ? title.toString()
        : title + "; " + chapter.status().words;
  }

  private void counts(List<Reading> readings) {
    List<Row> rows = new ArrayList<>();
    for (Reading reading : readings) {
      Place place = reading.place();
      rows.add(new Row(Words.line(place), "" + place.bci(), Words.terse(reading.text())));
    }
    table("Counts", "bci", rows);
  }

  private void history(List<Chapter> chapters) {
    if (chapters.stream().allMatch(Chapter::isUneventful)) {
      return;
    }
    text.append('\n');
    line(1, "History");
    int skipped = Math.max(0, chapters.size() - MOST_CHAPTERS);
    if (skipped > 0) {
      line(2, "(" + skipped + " earlier ones)");
    }
    for (Chapter chapter : chapters.subList(skipped, chapters.size())) {
      line(2, title(chapter));
      chapter.record().setbacks().forEach(setback -> line(3, setback));
      for (Deoptimization each : chapter.deoptimizations()) {
        line(
            3,
            Words.path(each.place())
                + ": deoptimized "
                + Words.times(each.count())
                + ": "
                + each.cause());
      }
    }
  }

  private void uses(List<Use> uses) {
    List<Row> rows = new ArrayList<>();
    uses.stream()
        .sorted(Comparator.comparingDouble((Use use) -> use.call().frequency()).reversed())
        .limit(MOST_USES)
        .forEach(
            use ->
                rows.add(
                    new Row(
                        Words.path(use.call().place()),
                        Words.frequency(use.call().frequency()),
                        "in " + Words.brief(use.caller()) + ": " + use.call().reason())));
    List<Row> distinct = new ArrayList<>(rows.stream().distinct().toList());
    if (uses.size() > MOST_USES) {
      distinct.add(new Row("", "", "and " + (uses.size() - MOST_USES) + " more"));
    }
    table("Callers that Tenon has compiled", distinct);
  }

  private void table(String heading, List<Row> rows) {
    table(heading, "per call", rows);
  }

  private void table(String heading, String secondColumn, List<Row> rows) {
    if (rows.isEmpty()) {
      return;
    }
    List<Row> all = new ArrayList<>(rows);
    all.addFirst(new Row("line", secondColumn, ""));
    int places = all.stream().mapToInt(row -> row.place().length()).max().orElseThrow();
    int frequencies = all.stream().mapToInt(row -> row.frequency().length()).max().orElseThrow();
    text.append('\n');
    line(1, heading);
    for (Row row : all) {
      int gap = places - row.place().length() + 2 + frequencies - row.frequency().length();
      line(2, row.place() + " ".repeat(gap) + row.frequency() + "  " + row.message());
    }
  }

  private void line(int depth, String line) {
    text.append("  ".repeat(depth)).append(Words.printable(line).stripTrailing()).append('\n');
  }
}
