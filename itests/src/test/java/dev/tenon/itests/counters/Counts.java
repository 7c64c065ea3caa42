package dev.tenon.itests.counters;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/**
 * The counts of the program {@code Counted} that are not zero, with its own name left out.
 *
 * @param values by such keys as {@code Apart::loop ifne: taken}
 */
record Counts(Map<String, Long> values) {
  /** From the JSON of {@code explain}. */
  static Counts inExplanation(String json) {
    Counts counts = new Counts(new TreeMap<>());
    for (Object method : (List<?>) parse(json).get("methods")) {
      ((List<?>) ((Map<?, ?>) method).get("counts")).forEach(counts::add);
    }
    return counts;
  }

  /** From the file of {@code --stats}. */
  static Counts inStatistics(String json) {
    Counts counts = new Counts(new TreeMap<>());
    ((List<?>) parse(json).get("counts")).forEach(counts::add);
    return counts;
  }

  private static Map<?, ?> parse(String json) {
    return (Map<?, ?>) new Load(LoadSettings.builder().build()).loadFromString(json);
  }

  private void add(Object counter) {
    Map<?, ?> fields = (Map<?, ?>) counter;
    String subject = (String) fields.get("subject");
    String prefix = subject.isEmpty() ? "" : subject + ": ";
    Map<?, ?> outcomes = (Map<?, ?>) fields.get("counts");
    outcomes.forEach(
        (outcome, count) ->
            add((String) fields.get("method"), prefix + outcome, ((Number) count).longValue()));
  }

  private void add(String method, String outcome, long count) {
    String key = method.substring(0, method.indexOf('(')) + " " + outcome;
    if (count != 0 && method.startsWith("applications.Counted$")) {
      values.merge(key.replaceAll("applications.Counted(\\$|::)", ""), count, Long::sum);
    }
  }

  boolean has(String key) {
    return values.containsKey(key);
  }

  long get(String key) {
    assertTrue(has(key), key + " in " + values);
    return values.get(key);
  }

  Counts minus(Counts earlier) {
    Map<String, Long> added = new TreeMap<>(values);
    earlier.values.forEach((key, count) -> added.merge(key, -count, Long::sum));
    added.values().removeIf(count -> count == 0);
    return new Counts(added);
  }

  /** Sorted, each as {@code Apart::loop ifne: 5 taken}. */
  List<String> lines() {
    return values.entrySet().stream()
        .map(each -> each.getKey().replaceFirst("^(.*: |\\S+ )", "$1\\" + each.getValue() + " "))
        .sorted()
        .toList();
  }
}
