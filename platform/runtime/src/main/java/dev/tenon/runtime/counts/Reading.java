package dev.tenon.runtime.counts;

import dev.tenon.count.Counter;
import dev.tenon.explain.Place;
import dev.tenon.platform.CountStore;
import dev.tenon.platform.Counts;
import dev.tenon.platform.MethodCounts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * What one counter has counted up to some moment. It holds no class.
 *
 * @param counts by outcome, such as {@code taken}, {@code case 3} or the name of a class
 */
public record Reading(Place place, Counter counter, Map<String, Long> counts) {

  /** Reads the counters that are not zero, by the full names of the methods that are wanted. */
  public static SortedMap<String, List<Reading>> take(Predicate<String> wanted) {
    SortedMap<String, List<Reading>> readings = new TreeMap<>();
    for (MethodCounts method : CountStore.all()) {
      String name = method.name();
      for (Counts counts : wanted.test(name) ? method.all() : List.<Counts>of()) {
        if (counts.total() > 0) {
          Counter counter = counts.counter();
          Place place = new Place(name, method.sourceFile(), counts.line(), counter.bci(), null);
          readings
              .computeIfAbsent(name, _ -> new ArrayList<>())
              .add(new Reading(place, counter, outcomes(counts)));
        }
      }
    }
    return readings;
  }

  private static Map<String, Long> outcomes(Counts counts) {
    return switch (counts.counter().kind()) {
      case ENTRIES -> Map.of("entries", counts.total());
      case WORK -> Map.of("entries and loop iterations", counts.total());
      case BRANCHES -> pair(counts, "taken", Counter.YES, "not taken", Counter.NO);
      case NULLS -> pair(counts, "null", Counter.YES, "not null", Counter.NO);
      case CALLS -> pair(counts, "inlined", Counter.INLINED, "called", Counter.CALLED);
      case SWITCHES -> cases(counts);
      case TYPES -> classes(counts);
    };
  }

  private static Map<String, Long> pair(
      Counts counts, String first, int firstCell, String second, int secondCell) {
    Map<String, Long> outcomes = new LinkedHashMap<>();
    outcomes.put(first, counts.get(firstCell));
    outcomes.put(second, counts.get(secondCell));
    return outcomes;
  }

  private static Map<String, Long> cases(Counts counts) {
    Map<String, Long> outcomes = new LinkedHashMap<>();
    List<Integer> keys = counts.counter().keys();
    for (int i = 0; i <= keys.size(); i++) {
      outcomes.put(i < keys.size() ? "case " + keys.get(i) : "default", counts.get(i));
    }
    outcomes.values().removeIf(count -> count == 0);
    return outcomes;
  }

  /** Classes of different loaders that have one name are added up. */
  private static Map<String, Long> classes(Counts counts) {
    Map<String, Long> outcomes = new LinkedHashMap<>();
    for (Counts.Seen seen : counts.classes()) {
      String name = seen.type() == null ? seen.name() + " (unloaded)" : seen.name();
      outcomes.merge(name, seen.count(), Long::sum);
    }
    outcomes.put("other classes", counts.get(Counter.CLASS_ROWS));
    outcomes.values().removeIf(count -> count == 0);
    return outcomes;
  }

  /** All but the place: {@code ifeq: 3 taken, 0 not taken}. */
  public String text() {
    String subject = counter.subject();
    StringJoiner text = new StringJoiner(", ", subject.isEmpty() ? "" : subject + ": ", "");
    counts.forEach((outcome, count) -> text.add(count + " " + outcome));
    return text.toString();
  }

  /** As {@link dev.tenon.platform.Json} takes it. */
  public Map<String, Object> json() {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("method", place.method());
    if (place.line() >= 0) {
      json.put("line", place.line());
    }
    json.put("bci", place.bci());
    json.put("kind", counter.kind().name().toLowerCase(Locale.ROOT));
    json.put("subject", counter.subject());
    json.put("counts", counts);
    return json;
  }
}
