package dev.tenon.runtime.live;

import dev.tenon.runtime.osgi.Jar;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What {@code ps}, {@code status} and {@code history} show. */
final class Reports {
  private static final int VERSION = 1;
  private static final int BRIEF_HASH = 12;

  private Reports() {}

  /** A row of {@code ps}, with a line for each cell. */
  static String describe(List<Edition> history, boolean off) {
    String command = System.getProperty("sun.java.command", "");
    if (history.isEmpty()) {
      return "-\n(starting)\n" + command;
    }
    Edition edition = history.getLast();
    return edition.number()
        + "\n"
        + (off ? "(off)" : edition.contents().pipeline())
        + "\n"
        + command;
  }

  static Map<String, Object> status(
      Edition edition, Map<String, Object> compiler, @Nullable String lastRefusal) {
    Map<String, Object> status = new LinkedHashMap<>();
    status.put("version", VERSION);
    status.put("pid", ProcessHandle.current().pid());
    status.put("generation", edition.number());
    status.put("pipeline", edition.contents().pipeline());
    status.put("target", edition.target());
    status.put("digest", edition.digest().hex());
    if (lastRefusal != null) {
      status.put("lastRefusal", lastRefusal);
    }
    status.putAll(compiler);
    status.put("bundles", bundles(edition));
    return status;
  }

  static Map<String, Object> history(List<Edition> history) {
    List<Object> generations = new ArrayList<>();
    for (Edition edition : history) {
      Map<String, Object> row = new LinkedHashMap<>();
      row.put("generation", edition.number());
      row.put("time", edition.time().truncatedTo(ChronoUnit.SECONDS));
      row.put("cause", edition.cause());
      row.put("pipeline", edition.contents().pipeline());
      row.put("digest", edition.digest().hex());
      row.put("bundles", bundles(edition));
      generations.add(row);
    }
    return new TreeMap<>(Map.of("version", VERSION, "generations", generations));
  }

  static String historyAsText(List<Edition> history) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("GENERATION", "TIME", "DIGEST", "CAUSE"));
    for (Edition edition : history) {
      rows.add(
          List.of(
              Integer.toString(edition.number()),
              edition.time().truncatedTo(ChronoUnit.SECONDS).toString(),
              brief(edition.digest().hex()),
              edition.cause()));
    }
    return table("", rows);
  }

  /** The same facts as the JSON has: a line for each, and a table for each list. */
  static String asText(Map<String, Object> status) {
    StringBuilder text = new StringBuilder();
    status.forEach(
        (key, value) -> {
          List<List<String>> rows = rowsOf(value);
          if (!rows.isEmpty()) {
            text.append(key).append(":\n").append(table("  ", rows));
          } else if (!key.equals("version")) {
            boolean empty = value instanceof Map || value instanceof Collection;
            text.append(key).append(": ").append(empty ? "none" : value).append('\n');
          }
        });
    return text.toString();
  }

  static String brief(String hash) {
    return hash.substring(0, BRIEF_HASH);
  }

  private static List<List<String>> rowsOf(Object value) {
    List<List<String>> rows = new ArrayList<>();
    if (value instanceof Map<?, ?> counts) {
      counts.forEach((key, count) -> rows.add(List.of(String.valueOf(count), String.valueOf(key))));
    } else if (value instanceof Collection<?> elements) {
      for (Object element : elements) {
        List<String> row = new ArrayList<>();
        ((Map<?, ?>) element)
            .forEach(
                (key, cell) ->
                    row.add(
                        "sha256".equals(key) ? brief(String.valueOf(cell)) : String.valueOf(cell)));
        rows.add(row);
      }
    }
    return rows;
  }

  private static List<Object> bundles(Edition edition) {
    List<Object> bundles = new ArrayList<>();
    for (Contents.Entry entry : edition.contents().effective()) {
      Jar jar = entry.jar();
      Map<String, Object> row = new LinkedHashMap<>();
      row.put("name", jar.name());
      row.put("version", jar.version());
      row.put("sha256", jar.sha256());
      row.put("source", entry.reason().name().toLowerCase(Locale.ROOT));
      row.put("file", jar.origin().toString());
      bundles.add(row);
    }
    return bundles;
  }

  private static String table(String indent, List<List<String>> rows) {
    Map<Integer, Integer> widths = new HashMap<>();
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        widths.merge(i, row.get(i).length(), Math::max);
      }
    }
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      StringJoiner line = new StringJoiner("  ", indent, "");
      for (int i = 0; i < row.size(); i++) {
        line.add(row.get(i) + " ".repeat(widths.getOrDefault(i, 0) - row.get(i).length()));
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    return text.toString();
  }
}
