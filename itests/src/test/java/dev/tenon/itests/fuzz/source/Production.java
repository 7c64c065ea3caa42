package dev.tenon.itests.fuzz.source;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * One way to fill a hole.
 *
 * @param topic the file that it stands in
 * @param isLeaf whether it leads to no further hole of its own rule
 * @param repeats at most how often it runs its holes
 * @param variants its template, once for each combination of what its {@code for} clauses list
 */
record Production(
    String topic, int weight, boolean isLeaf, int repeats, List<Production.Template> variants) {
  /** A type's or a rule's name. */
  static final String NAME = "[A-Za-z]\\w*(?:\\[\\])*";

  private static final Pattern VARIABLE = Pattern.compile("@@?" + NAME);

  /**
   * Lines of Java with holes.
   *
   * @param needs the variables that must be in scope, such as {@code @int} and {@code @@long}
   */
  record Template(List<String> lines, List<String> needs) {
    static Template of(String text) {
      return new Template(
          text.lines().toList(),
          VARIABLE.matcher(text).results().map(MatchResult::group).distinct().toList());
    }
  }
}
