package dev.tenon.target.gcnvalidator;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Machine IR that passes, and its variants that break one rule. In a {@code .cases} file a case
 * starts with {@code == RULE}. If a chip and a stage follow, its lines are one block. A line that
 * starts with {@code !} gives a variant, by replacing the last line without one; {@code |}
 * separates several lines.
 */
record Case(String rule, String passing, List<String> failing) {
  static List<Case> all() {
    List<Case> cases = new ArrayList<>();
    for (String file : List.of("control-flow", "instructions", "pseudo", "allocation", "timing")) {
      Stream.of(resource(file + ".cases").split("(?m)^== "))
          .skip(1)
          .map(Case::parse)
          .forEach(cases::add);
    }
    return cases;
  }

  static String resource(String name) {
    try (var in = Case.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static Case parse(String text) {
    String[] head = text.lines().findFirst().orElseThrow().split(" ", 2);
    String frame =
        head.length == 1
            ? "%s"
            : "kernel k " + head[1] + " vgprs(8) sgprs(8) vcc\nb0: top_level\n%s\ns_endpgm";
    List<String> lines = new ArrayList<>();
    List<Map.Entry<Integer, String>> changes = new ArrayList<>();
    for (String line : text.lines().skip(1).toList()) {
      if (line.startsWith("!")) {
        changes.add(Map.entry(lines.size() - 1, line.substring(1).replace('|', '\n')));
      } else {
        lines.add(line);
      }
    }
    List<String> failing = new ArrayList<>();
    for (Map.Entry<Integer, String> change : changes) {
      List<String> variant = new ArrayList<>(lines);
      variant.set(change.getKey(), change.getValue());
      failing.add(frame.formatted(String.join("\n", variant)));
    }
    return new Case(head[0], frame.formatted(String.join("\n", lines)), failing);
  }

  @Override
  public String toString() {
    return rule;
  }
}
