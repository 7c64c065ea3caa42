package dev.tenon.itests.fuzz.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.itests.fuzz.source.Production.Template;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The productions of all topics, by rule. An entry of a topic's file is one of these:
 *
 * <pre>
 * // A comment.
 * set NAME WORD...
 * RULE [WEIGHT] [leaf] [repeats COUNT] [for LETTER in WORD...]...: a template of one line
 * RULE [WEIGHT] [leaf] [repeats COUNT] [for LETTER in WORD...]...
 *   a template of
 *   indented lines
 * </pre>
 *
 * <p>{@code for T in int long} puts each word in the place of {@code %T}, in the rule's name too,
 * and {@code for T/B in int/Integer long/Long} does so in pairs. A set's name stands for its words.
 * A rule's first production is its simplest, to which a failing program shrinks.
 *
 * <p>Two families of rules are special. {@code digest.TYPE} turns the variable {@code $it} into a
 * number, and only types that have one are tracked in scopes. {@code declaration.NAME} is added to
 * a program that mentions the name.
 */
final class Grammar {
  static final List<String> TOPICS =
      List.of(
          "program",
          "arithmetic",
          "control",
          "loops",
          "ranges",
          "memory",
          "objects",
          "exceptions",
          "locks",
          "calls",
          "library",
          "pressure",
          "vectors",
          "kernels");

  private static final Pattern HEADER =
      Pattern.compile(
          "(?<rule>\\S+)(?: (?<weight>\\d+))?(?<leaf> leaf)?(?: repeats (?<repeats>\\d+))?"
              + "(?<clauses>(?: for \\S+ in .+)?)");

  private final Map<String, List<Production>> rules = new LinkedHashMap<>();
  private final Map<String, List<String>> sets = new HashMap<>();

  private final List<String> topics;
  private final UnaryOperator<String> dialect;

  Grammar() {
    this(TOPICS, UnaryOperator.identity());
  }

  /**
   * The grammar of some topics.
   *
   * @param dialect rewrites a rule's name and template, or gives null to leave them out
   */
  Grammar(List<String> topics, UnaryOperator<String> dialect) {
    this.topics = topics;
    this.dialect = dialect;
    for (String topic : topics) {
      String text = read(topic).replaceAll("(?m)^(//.*)?\\R", "");
      text.lines()
          .collect(Collectors.joining("\n"))
          .transform(Pattern.compile("\n(?! )")::splitAsStream)
          .forEach(entry -> add(topic, entry));
    }
  }

  List<String> topics() {
    return topics;
  }

  Map<String, List<Production>> rules() {
    return rules;
  }

  List<Production> productions(String rule) {
    List<Production> productions = rules.get(rule);
    if (productions == null) {
      throw new IllegalArgumentException("no topic has the rule " + rule);
    }
    return productions;
  }

  private static String read(String topic) {
    try (InputStream file = Grammar.class.getResourceAsStream(topic + ".grammar")) {
      return new String(file.readAllBytes(), UTF_8);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  private void add(String topic, String entry) {
    if (entry.startsWith("set ")) {
      String[] parts = entry.split("\\s+", 3);
      sets.put(parts[1], words(parts[2]));
      return;
    }
    String[] parts = entry.split(": |\n", 2);
    Matcher header = HEADER.matcher(parts[0]);
    if (parts.length < 2 || !header.matches()) {
      throw new IllegalArgumentException(topic + ".grammar has a malformed entry: " + parts[0]);
    }
    List<String> variants = List.of(header.group("rule") + "\n" + parts[1]);
    for (String clause : header.group("clauses").split(" for ", -1)) {
      variants = clause.isEmpty() ? variants : multiply(variants, clause);
    }
    Map<String, List<Template>> byRule = new LinkedHashMap<>();
    for (String variant : variants) {
      String spoken = dialect.apply(variant);
      if (spoken == null) {
        continue;
      }
      String[] named = spoken.split("\n", 2);
      byRule.computeIfAbsent(named[0], _ -> new ArrayList<>()).add(Template.of(named[1]));
    }
    int weight = numberOrOne(header.group("weight"));
    int repeats = numberOrOne(header.group("repeats"));
    boolean isLeaf = header.group("leaf") != null;
    byRule.forEach(
        (rule, templates) ->
            rules
                .computeIfAbsent(rule, _ -> new ArrayList<>())
                .add(new Production(topic, weight, isLeaf, repeats, templates)));
  }

  private List<String> multiply(List<String> texts, String clause) {
    String[] sides = clause.split(" in ", 2);
    String[] letters = sides[0].split("/", -1);
    List<String> product = new ArrayList<>();
    for (String text : texts) {
      for (String word : words(sides[1])) {
        String[] values = word.split("/", -1);
        String variant = text;
        for (int index = 0; index < letters.length; index++) {
          variant = variant.replace("%" + letters[index], values[index]);
        }
        product.add(variant);
      }
    }
    return product;
  }

  private List<String> words(String text) {
    return Stream.of(text.split("\\s+"))
        .flatMap(word -> sets.getOrDefault(word, List.of(word)).stream())
        .toList();
  }

  private static int numberOrOne(String digits) {
    return digits == null ? 1 : Integer.parseInt(digits);
  }
}
