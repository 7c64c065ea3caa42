package dev.tenon.testkit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The expected lines of a {@link FileTest}, matched in order against its output. */
final class Checks {
  enum Place {
    LATER,
    NEXT,
    NOWHERE
  }

  private record Check(Place place, String pattern, int line) {}

  private static final String WORD_PART = "[\\w#]";
  private static final Pattern SPECIAL = Pattern.compile("\\s*\\.\\.\\.\\s*|\\?(\\w+)|\\s+");

  private final List<Check> checks = new ArrayList<>();
  private final Map<String, String> bound = new HashMap<>();

  void add(Place place, String pattern, int line) {
    checks.add(new Check(place, pattern, line));
  }

  boolean isEmpty() {
    return checks.isEmpty();
  }

  /** Throws an error that shows the output, unless all checks hold. */
  void match(String output) {
    List<String> lines = output.lines().toList();
    List<Check> forbidden = new ArrayList<>();
    int next = 0;
    for (Check check : checks) {
      if (check.place() == Place.NOWHERE) {
        forbidden.add(check);
        continue;
      }
      int end = check.place() == Place.NEXT ? Math.min(next + 1, lines.size()) : lines.size();
      int found = find(check, lines, next, end);
      if (found < 0) {
        String where = check.place() == Place.NEXT ? "at" : "at or after";
        throw failure(check, "is not " + where + " line " + (next + 1), lines);
      }
      refuse(forbidden, lines, next, found);
      next = found + 1;
    }
    refuse(forbidden, lines, next, lines.size());
  }

  private void refuse(List<Check> forbidden, List<String> lines, int start, int end) {
    for (Check check : forbidden) {
      int found = find(check, lines, start, end);
      if (found >= 0) {
        throw failure(check, "must not be at line " + (found + 1), lines);
      }
    }
    forbidden.clear();
  }

  /** The first of these lines that has the pattern, which binds its new names; or -1. */
  private int find(Check check, List<String> lines, int start, int end) {
    List<String> fresh = new ArrayList<>();
    Pattern pattern = compile(check.pattern(), fresh);
    for (int i = start; i < end; i++) {
      Matcher matcher = pattern.matcher(lines.get(i));
      if (matcher.find()) {
        for (int group = 0; group < fresh.size(); group++) {
          bound.put(fresh.get(group), matcher.group(group + 1));
        }
        return i;
      }
    }
    return -1;
  }

  /** Translates a pattern, with a group for each name that it adds to the list. */
  private Pattern compile(String pattern, List<String> fresh) {
    StringBuilder regex = new StringBuilder();
    Matcher special = SPECIAL.matcher(pattern);
    int done = 0;
    while (special.find()) {
      regex.append(Pattern.quote(pattern.substring(done, special.start())));
      done = special.end();
      String name = special.group(1);
      if (name == null) {
        regex.append(special.group().isBlank() ? "\\s+" : ".*");
      } else if (bound.containsKey(name)) {
        regex.append(Pattern.quote(bound.get(name)));
      } else if (fresh.contains(name)) {
        regex.append("(?:\\").append(fresh.indexOf(name) + 1).append(')');
      } else {
        fresh.add(name);
        regex.append("(-?").append(WORD_PART).append("+)");
      }
    }
    regex.append(Pattern.quote(pattern.substring(done)));
    String notInWord = "(?:(?<!" + WORD_PART + ")|(?!" + WORD_PART + "))";
    return Pattern.compile(notInWord + regex + notInWord);
  }

  private static AssertionError failure(Check check, String cause, List<String> lines) {
    StringBuilder message = new StringBuilder();
    message.append(
        "line %d: `%s` %s of the output:".formatted(check.line(), check.pattern(), cause));
    for (int i = 0; i < lines.size(); i++) {
      message.append("%n%4d | %s".formatted(i + 1, lines.get(i)));
    }
    return new AssertionError(message.toString());
  }
}
