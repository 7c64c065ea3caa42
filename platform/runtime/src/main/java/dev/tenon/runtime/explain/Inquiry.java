package dev.tenon.runtime.explain;

import dev.tenon.boot.VmControl;
import dev.tenon.explain.CallRemark;
import dev.tenon.explain.CompilationRecord;
import dev.tenon.explain.CompilationRecord.Call;
import dev.tenon.runtime.MethodPatterns;
import dev.tenon.runtime.counts.Reading;
import dev.tenon.runtime.explain.Explanation.Use;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gathers what the history and the JVM know of the methods that match some patterns. */
final class Inquiry {
  static final int MOST_METHODS = 200;

  private final History history;
  private final @Nullable Jvm jvm;
  private final Summaries summaries;
  private final int generation;
  private final List<String> texts;
  private final MethodPatterns patterns;

  private final SortedMap<String, List<Entry>> entries = new TreeMap<>();
  private final SortedMap<String, List<Use>> uses = new TreeMap<>();
  private final SortedMap<String, VmControl.Standing> standings = new TreeMap<>();
  private final SortedMap<String, List<Reading>> counts = new TreeMap<>();

  /**
   * Prepares one.
   *
   * @param jvm null if the code goes into a file
   * @param generation the one that compiles now
   */
  Inquiry(History history, @Nullable Jvm jvm, int generation, List<String> texts) {
    this.history = history;
    this.jvm = jvm;
    summaries =
        new Summaries(
            jvm != null, jvm == null ? new MethodPatterns("--only", List.of()) : jvm.only());
    this.generation = generation;
    this.texts = texts;
    patterns = new MethodPatterns("explain", texts);
  }

  /** The methods that Tenon was asked for come first, and then those that it has met. */
  Answer answer() {
    for (Entry entry : history.find(each -> patterns.match(each.method))) {
      entries.computeIfAbsent(entry.method, _ -> new ArrayList<>()).add(entry);
    }
    findUses();
    if (jvm != null) {
      standings.putAll(jvm.standings(patterns));
      counts.putAll(Reading.take(patterns::match));
    }
    Set<String> methods = new LinkedHashSet<>(entries.keySet());
    methods.addAll(uses.keySet());
    methods.addAll(counts.keySet());
    methods.addAll(standings.keySet());
    List<Explanation> found = methods.stream().limit(MOST_METHODS).map(this::explain).toList();
    return new Answer(found, methods.size() - found.size(), notes(methods));
  }

  private void findUses() {
    Map<String, Boolean> matches = new HashMap<>();
    for (Entry entry : history.find(each -> jvm == null || each.isInUse())) {
      CompilationRecord record = entry.record();
      for (Call call : record.calls()) {
        if (call.fate() != CallRemark.Fate.REMOVED
            && matches.computeIfAbsent(call.callee(), patterns::match)) {
          uses.computeIfAbsent(call.callee(), _ -> new ArrayList<>())
              .add(new Use(record.method(), record.id(), call));
        }
      }
    }
  }

  private Explanation explain(String method) {
    List<Chapter> chapters = new ArrayList<>();
    for (Entry entry : entries.getOrDefault(method, List.of())) {
      chapters.add(Chapter.of(entry, generation));
    }
    List<Use> used = uses.getOrDefault(method, List.of());
    String summary = summaries.of(method, chapters, used, standings.get(method));
    return new Explanation(method, summary, chapters, used, counts.getOrDefault(method, List.of()));
  }

  private List<String> notes(Set<String> found) {
    List<String> notes = new ArrayList<>();
    for (String text : texts) {
      MethodPatterns one = new MethodPatterns("explain", List.of(text));
      if (found.stream().noneMatch(one::match)) {
        notes.add(summaries.ofNothing(text, jvm != null && jvm.listsClasses()) + suggestion(text));
      }
    }
    if (history.hasOverflowed()) {
      notes.add("Some records have been dropped for lack of room. --explain-memory MB gives more.");
    }
    return notes;
  }

  /** People leave out the package, or the class around a nested one. */
  private String suggestion(String text) {
    MethodPatterns longer = new MethodPatterns("explain", List.of("*." + text, "*$" + text));
    List<Entry> near = history.find(entry -> longer.match(entry.method));
    return near.isEmpty() ? "" : " Did you mean " + Words.brief(near.getLast().method) + "?";
  }
}
