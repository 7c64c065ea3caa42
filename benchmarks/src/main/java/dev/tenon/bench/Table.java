package dev.tenon.bench;

import com.google.errorprone.annotations.FormatMethod;
import dev.tenon.cli.compare.Columns;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Rows of text under a heading. */
final class Table {
  private final List<List<String>> rows = new ArrayList<>();

  Table(List<String> heading) {
    rows.add(heading);
  }

  /** The same in every locale. */
  @FormatMethod
  static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }

  void add(List<String> row) {
    rows.add(row);
  }

  String text() {
    return Columns.align(rows);
  }

  String markdown() {
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      List<String> cells =
          row.stream().map(cell -> cell.replaceAll("[|<*$\\\\]", "\\\\$0")).toList();
      lines.add("| " + String.join(" | ", cells) + " |\n");
    }
    lines.add(1, "|---".repeat(rows.getFirst().size()) + "|\n");
    return String.join("", lines);
  }
}
