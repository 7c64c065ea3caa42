package dev.tenon.runtime.explain;

import static dev.tenon.platform.Json.object;

import dev.tenon.explain.CompilationRecord;
import dev.tenon.explain.CompilationRecord.Call;
import dev.tenon.explain.CompilationRecord.Note;
import dev.tenon.explain.InlineTree;
import dev.tenon.explain.Place;
import dev.tenon.platform.Json;
import dev.tenon.runtime.counts.Reading;
import dev.tenon.runtime.explain.Explanation.Use;
import dev.tenon.runtime.explain.Findings.Finding;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes records and answers as JSON. */
public final class RecordJson {
  private static final int VERSION = 1;

  private RecordJson() {}

  /** A compilation that has just ended, as one line of JSON Lines. */
  public static String line(CompilationRecord record) {
    Map<String, Object> json = event("compilation", record.method());
    json.putAll(head(record));
    json.putAll(body(record));
    return Json.line(json);
  }

  /** The same for traps that a compilation's code has taken since the last such line. */
  static String line(CompilationRecord record, Deoptimization taken) {
    Map<String, Object> json = event("deoptimization", record.method());
    json.put("id", record.id());
    json.putAll(deoptimization(taken));
    return Json.line(json);
  }

  private static Map<String, Object> event(String name, String method) {
    return object("version", VERSION, "event", name, "time", Instant.now(), "method", method);
  }

  static String write(Answer answer) {
    List<?> methods = answer.methods().stream().map(RecordJson::method).toList();
    return Json.write(
        object(
            "version",
            VERSION,
            "methods",
            methods,
            "omitted",
            answer.omitted(),
            "notes",
            answer.notes()));
  }

  private static Map<String, Object> method(Explanation method) {
    List<Chapter> current = method.current();
    List<Object> chapters = new ArrayList<>();
    for (Chapter chapter : method.chapters()) {
      Map<String, Object> json = object("time", chapter.time(), "status", chapter.status().text());
      json.putAll(head(chapter.record()));
      json.put(
          "deoptimizations",
          chapter.deoptimizations().stream().map(RecordJson::deoptimization).toList());
      if (current.contains(chapter)) {
        json.put(
            "costs",
            new Findings(chapter.record()).costs().stream().map(RecordJson::cost).toList());
        json.putAll(body(chapter.record()));
      }
      chapters.add(json);
    }
    return object(
        "method", method.method(),
        "summary", method.summary(),
        "compilations", chapters,
        "counts", method.counts().stream().map(Reading::json).toList(),
        "callers", method.uses().stream().map(RecordJson::use).toList());
  }

  private static Map<String, Object> head(CompilationRecord record) {
    Place loop = record.loop();
    return object(
        "id", record.id(),
        "generation", record.generation(),
        "loop", loop == null ? null : frame(loop),
        "outcome", record.outcome().text(),
        "reason", record.reason().isEmpty() ? null : record.reason(),
        "setbacks", record.setbacks(),
        "bytecodes", record.bytecodes(),
        "codeBytes", record.codeBytes(),
        "nanoseconds", record.nanoseconds());
  }

  private static Map<String, Object> body(CompilationRecord record) {
    return object(
        "stepNanoseconds", record.stepNanoseconds(),
        "remarks", record.notes().stream().map(RecordJson::note).toList(),
        "calls", trees(InlineTree.of(record.calls())));
  }

  private static Map<String, Object> note(Note note) {
    return object(
        "kind", note.kind().text(),
        "step", note.step(),
        "message", note.message(),
        "frequency", frequency(note.frequency()),
        "at", path(note.place()));
  }

  private static Map<String, Object> cost(Finding cost) {
    return object(
        "message",
        cost.message(),
        "frequency",
        frequency(cost.frequency()),
        "at",
        path(cost.place()));
  }

  /** Recurses as deep as the inliner has. */
  private static List<Object> trees(List<InlineTree> trees) {
    List<Object> all = new ArrayList<>();
    for (InlineTree tree : trees) {
      Call call = tree.call();
      Map<String, Object> json = object("callee", call.callee(), "size", call.size());
      json.putAll(decision(call));
      json.putAll(line(call.place()));
      json.put("calls", trees(tree.children()));
      all.add(json);
    }
    return all;
  }

  private static Map<String, Object> use(Use use) {
    Map<String, Object> json = object("method", use.caller(), "id", use.id());
    json.putAll(decision(use.call()));
    json.put("at", path(use.call().place()));
    return json;
  }

  private static Map<String, Object> decision(Call call) {
    return object(
        "fate",
        call.fate().text(),
        "reason",
        call.reason(),
        "frequency",
        frequency(call.frequency()));
  }

  private static Map<String, Object> deoptimization(Deoptimization taken) {
    return object(
        "reason", taken.name(),
        "message", taken.cause(),
        "count", taken.count(),
        "discards", taken.discards(),
        "at", path(taken.place()));
  }

  /** Innermost first, as in a stack trace. */
  private static List<Object> path(@Nullable Place place) {
    List<Object> frames = new ArrayList<>();
    for (Place frame = place; frame != null; frame = frame.caller()) {
      frames.add(frame(frame));
    }
    return frames;
  }

  private static Map<String, Object> frame(Place place) {
    Map<String, Object> json = object("method", place.method());
    json.putAll(line(place));
    return json;
  }

  private static Map<String, Object> line(Place place) {
    return object(
        "file", place.file(), "line", place.line() < 0 ? null : place.line(), "bci", place.bci());
  }

  /** JSON has no number for what is not finite. */
  private static @Nullable Float frequency(double frequency) {
    return frequency >= 0 ? (float) Math.min(frequency, Float.MAX_VALUE) : null;
  }
}
