package dev.tenon.report;

import dev.tenon.code.Findings;
import dev.tenon.code.Listing;
import dev.tenon.code.MachineCode;
import dev.tenon.code.MachineIr;
import dev.tenon.explain.CompilationRecord;
import dev.tenon.explain.CompilationRecord.Call;
import dev.tenon.explain.CompilationRecord.Note;
import dev.tenon.explain.InlineTree;
import dev.tenon.ir.Function;
import dev.tenon.platform.Json;
import dev.tenon.plugin.CodeUnit;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that the page shows of one attempt at a compilation. */
final class Dossier {
  private final @Nullable Function function;
  private final Places places = new Places();
  private final @Nullable IrHistory history;
  private final PassHistory passes;
  private final List<Object> checks = new ArrayList<>();
  private @Nullable Findings lastFindings;
  private @Nullable Listing listing;

  /** The function is null for a request that has not begun. */
  Dossier(@Nullable Function function, Limits limits) {
    this.function = function;
    history = function == null ? null : new IrHistory(function, places, limits.irCharacters());
    passes = new PassHistory(limits.irCharacters());
  }

  boolean isOf(Function other) {
    return function == other;
  }

  void afterPhase(String step) {
    if (history != null) {
      history.record(step);
    }
  }

  void afterPass(String step, CodeUnit unit) {
    MachineIr ir = unit.find(MachineIr.class);
    if (ir != null) {
      passes.record(step, ir);
    }
    Findings findings = unit.find(Findings.class);
    if (findings != null && findings != lastFindings) {
      lastFindings = findings;
      checks.add(
          Json.object("step", step, "errors", findings.errors(), "warnings", findings.warnings()));
    }
    MachineCode code = unit.find(MachineCode.class);
    listing = unit.find(Listing.class);
    if (listing == null && code != null) {
      listing = new Listing(code, figures(code));
    }
  }

  private static List<Listing.Figure> figures(MachineCode code) {
    return List.of(new Listing.Figure("Frame", code.frameSize(), 0, "bytes of stack"));
  }

  int codeBytes() {
    return listing == null ? 0 : listing.code().bytes().length;
  }

  /** The compilation's file. It also writes the sources that this refers to. */
  String json(CompilationRecord record, Sources sources) throws IOException {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("method", record.method());
    data.put("reason", record.reason());
    data.put("setbacks", record.setbacks());
    data.put("times", Catalogue.pairs(record.stepNanoseconds()));
    data.put("remarks", record.notes().stream().map(this::remark).toList());
    data.put("calls", calls(record.calls()));
    data.put("checks", checks);
    data.putAll(history == null ? IrHistory.NONE : history.data());
    data.put("passes", passes.data());
    data.put("code", listing == null ? List.of() : CodeRows.of(listing.code(), places));
    data.put(
        "figures",
        listing == null ? List.of() : listing.figures().stream().map(Dossier::figure).toList());
    data.putAll(places.data(sources));
    return Json.of(data);
  }

  private Object remark(Note note) {
    return Json.object(
        "kind", note.kind().text(),
        "cost", note.kind().isCost(),
        "step", note.step(),
        "at", places.of(note.place()),
        "message", note.message(),
        "frequency", (float) note.frequency());
  }

  private static Object figure(Listing.Figure figure) {
    return Json.object(
        "name", figure.name(),
        "value", figure.value(),
        "most", figure.most(),
        "comment", figure.comment());
  }

  /** The inline tree, with each call before those in its body. */
  private List<Object> calls(List<Call> calls) {
    record Pending(InlineTree tree, int depth) {}
    List<Object> rows = new ArrayList<>();
    ArrayDeque<Pending> pending = new ArrayDeque<>();
    InlineTree.of(calls).forEach(tree -> pending.add(new Pending(tree, 0)));
    while (!pending.isEmpty()) {
      Pending next = pending.pop();
      Call call = next.tree.call();
      rows.add(
          Json.object(
              "depth", next.depth,
              "at", places.of(call.place()),
              "callee", call.callee(),
              "size", call.size(),
              "fate", call.fate().text(),
              "reason", call.reason(),
              "frequency", (float) call.frequency()));
      next.tree.children().reversed().forEach(it -> pending.push(new Pending(it, next.depth + 1)));
    }
    return rows;
  }
}
