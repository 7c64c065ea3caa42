package dev.tenon.itests.vectors;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The manual's table of calls that are left to the JDK. An entry is a code span in its first
 * column, and stands for the cases whose names have all of its words.
 */
final class Unrecognised {
  private static final Pattern SECTION =
      Pattern.compile("(?ms)^#+ What is not recognised$(.*?)(?=^#|\\z)");
  private static final Pattern SPAN = Pattern.compile("`([^`]+)`");

  private final List<List<String>> entries;

  Unrecognised() throws IOException {
    String page = Files.readString(Path.of("../docs/vectors.md"));
    entries =
        SECTION
            .matcher(page)
            .results()
            .flatMap(section -> section.group(1).lines())
            .filter(line -> line.startsWith("|"))
            .flatMap(row -> SPAN.matcher(row.substring(0, row.indexOf('|', 1))).results())
            .map(span -> words(span.group(1)))
            .toList();
  }

  boolean lists(String name) {
    return entries.stream().anyMatch(words(name)::containsAll);
  }

  /** The entries that stand for none of these cases. */
  List<List<String>> entriesWithout(List<String> names) {
    List<List<String>> cases = names.stream().map(Unrecognised::words).toList();
    return entries.stream()
        .filter(entry -> cases.stream().noneMatch(words -> words.containsAll(entry)))
        .toList();
  }

  private static List<String> words(String text) {
    return List.of(text.split("\\W+"));
  }
}
