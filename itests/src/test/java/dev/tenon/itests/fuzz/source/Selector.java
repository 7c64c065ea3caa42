package dev.tenon.itests.fuzz.source;

import dev.tenon.itests.fuzz.Choices;
import dev.tenon.itests.fuzz.source.Production.Template;
import java.util.List;
import java.util.stream.Stream;

/**
 * Chooses the productions of one program, and so keeps it small and quick. Two topics weigh more
 * than the rest, because a fault often needs several features of one kind to meet.
 */
final class Selector {
  /** The chance of anything but a leaf, in percent, by how deep an expression is nested. */
  private static final int[] EXPRESSION_GROWTH = {70, 40, 15};

  /** The same for statements. */
  private static final int[] STATEMENT_GROWTH = {90, 45, 30, 15};

  /** How often a statement may run in one call of the program. */
  private static final int MOST_REPEATS = 100;

  private static final int FAVOUR = 5;

  private final Choices choices;
  private final List<String> favourites;

  /**
   * Where a hole stands.
   *
   * @param statements how many statements enclose it
   * @param expressions how many expressions enclose it
   * @param repeats at most how often it runs
   */
  record Place(int statements, int expressions, int repeats) {
    static final Place TOP = new Place(0, 0, 1);

    /** The same place, but so deep that only the smallest statements fit. */
    Place withoutGrowth() {
      return new Place(STATEMENT_GROWTH.length, expressions, repeats);
    }
  }

  /** A template, and the place of its holes. */
  record Selection(Template template, Place inside) {}

  Selector(Choices choices, List<String> topics) {
    this.choices = choices;
    List<String> favoured = favoured(topics);
    favourites = List.of(choices.pick(favoured), choices.pick(favoured));
  }

  /** The topics from which a program picks its two. */
  private static List<String> favoured(List<String> all) {
    String names = System.getProperty("fuzz.topics", String.join(",", all));
    List<String> topics = List.of(names.split(",", -1));
    if (!all.containsAll(topics)) {
      throw new IllegalArgumentException("fuzz.topics is " + names + ", but the topics are " + all);
    }
    return topics;
  }

  /** One of a rule's productions that fits the place and finds its variables in the scope. */
  Selection select(List<Production> rule, boolean isStatement, Place place, Scope scope) {
    boolean isRecursive = rule.stream().anyMatch(Production::isLeaf);
    int[] growth = isStatement ? STATEMENT_GROWTH : EXPRESSION_GROWTH;
    int depth = isStatement ? place.statements() : place.expressions();
    boolean isLeaf = isRecursive && !choices.chance(depth < growth.length ? growth[depth] : 0);
    List<Production> fitting =
        rule.stream()
            .filter(production -> production.isLeaf() == isLeaf)
            .filter(production -> production.repeats() * place.repeats() <= MOST_REPEATS)
            .filter(production -> variants(production, scope).findAny().isPresent())
            .toList();
    Production chosen =
        fitting.get(choices.weighted(fitting.stream().mapToInt(this::weight).toArray()));
    int step = isRecursive ? 1 : 0;
    return new Selection(
        choices.pick(variants(chosen, scope).toList()),
        new Place(
            place.statements() + (isStatement ? step : 0),
            place.expressions() + (isStatement ? 0 : step),
            place.repeats() * chosen.repeats()));
  }

  /** A variable for a hole such as {@code @int}. Recent ones are likelier, so that values chain. */
  String variable(String hole, Scope scope) {
    List<String> names = scope.candidates(hole);
    return names.get(Math.min(choices.below(names.size()), choices.below(names.size() + 2)));
  }

  private int weight(Production production) {
    return production.weight() * (favourites.contains(production.topic()) ? FAVOUR : 1);
  }

  private static Stream<Template> variants(Production production, Scope scope) {
    return production.variants().stream().filter(variant -> scope.offers(variant.needs()));
  }
}
