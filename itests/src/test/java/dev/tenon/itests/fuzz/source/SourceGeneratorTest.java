package dev.tenon.itests.fuzz.source;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.fuzz.Choices;
import dev.tenon.itests.fuzz.Program;
import dev.tenon.itests.fuzz.ProgramGenerator.Order;
import dev.tenon.itests.fuzz.source.Observed.Answer;
import dev.tenon.itests.fuzz.source.Observed.Input;
import dev.tenon.itests.fuzz.source.Production.Template;
import dev.tenon.itests.jit.Programs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The generator's programs are valid, and worth running. */
class SourceGeneratorTest {
  private static final List<Input> INPUTS =
      List.of(
          new Input(3, 8, 5, 2, false),
          new Input(12, 1, 18, 7, false),
          new Input(6, 19, 2, 13, false),
          new Input(17, 14, 11, 20, false),
          new Input(9, 5, 16, 4, true),
          new Input(4, 10, 7, 9, true),
          new Input(Integer.MAX_VALUE, -2, Long.MIN_VALUE, -2.5, true),
          new Input(-129, Integer.MIN_VALUE, 1L << 32, Double.NaN, true));

  private final SourceGenerator generator = new SourceGenerator();

  @Test
  void mostOfAProgramRunsAndCountsTowardsItsAnswer() throws Exception {
    checkWorth(20);
  }

  @Test
  @Tag("long")
  void soItIsWithManyPrograms() throws Exception {
    checkWorth(500);
  }

  /** As the shrinker edits them. */
  @Test
  void anyChoicesGiveAProgram() {
    List<Program> programs = generator.generate(orders(10, this::damaged));
    programs.forEach(program -> assertFalse(program.classes().isEmpty(), program.text()));
  }

  @Test
  void noChoicesGiveAProgramWithoutStatements() {
    String text = generator.source(new Order("generated.P", Choices.replaying(List.of())));
    assertTrue(text.lines().count() < 30, text);
  }

  @Test
  void aReplayGivesTheSameProgram() {
    Choices seeded = Choices.seeded(7);
    String first = generator.source(new Order("generated.P", seeded));
    assertEquals(
        first, generator.source(new Order("generated.P", Choices.replaying(seeded.sequence()))));
  }

  /** A rare template with an error in it would otherwise show only deep in a long run. */
  @Test
  @Tag("long")
  void everyTemplateCompilesAndHasExactlyItsType() {
    Grammar grammar = new Grammar();
    List<Template> uses = new ArrayList<>();
    for (String rule : List.copyOf(grammar.rules().keySet())) {
      for (Production production : grammar.productions(rule)) {
        for (Template variant : production.variants()) {
          if (isType(grammar, rule)) {
            uses.add(exactly(rule, variant.lines().getFirst()));
          } else if (List.of("statement", "fault", "local").contains(rule)) {
            uses.add(variant);
          }
        }
      }
    }
    Program program = compileEach(grammar, uses);
    assertFalse(program.classes().isEmpty(), () -> errors(program));
  }

  @Test
  void anExpressionOfANarrowerTypeIsNoticed() {
    Program program = compileEach(new Grammar(), List.of(exactly("long", "#int")));
    assertEquals(Map.of(), program.classes());
    assertTrue(errors(program).contains("actual"), program.text());
  }

  @Test
  void anInvalidSourceDoesNotHoldUpTheOthers() {
    Map<String, String> sources = Map.of("A", "class A {}", "B", "class B { int b = true; }");
    Javac.Output output = Javac.compile(sources, Programs.CLASSES);
    assertEquals(Set.of("A"), output.classes().keySet());
    assertEquals(Set.of("B"), output.errors().keySet());
  }

  private static String errors(Program program) {
    return program.text().substring(program.text().indexOf("\n}\n"));
  }

  private void checkWorth(int count) throws Exception {
    double coverage = 0;
    int faults = 0;
    int noticed = 0;
    List<Integer> costs = new ArrayList<>();
    List<Program> programs =
        generator.generate(orders(count, Choices::seeded)).stream()
            .filter(Observed::canProbe)
            .toList();
    assertTrue(programs.size() > 0.8 * count, programs.size() + " programs can be probed");
    for (Program program : programs) {
      assertFalse(program.classes().isEmpty(), program.text());
      try (Observed observed = new Observed(program)) {
        List<Answer> answers = new ArrayList<>();
        for (Input input : INPUTS) {
          answers.add(observed.call(input));
          costs.add(observed.bytecodes());
        }
        for (int row = INPUTS.size() - 1; row >= 0; row--) {
          assertEquals(answers.get(row), observed.call(INPUTS.get(row)), program.text());
        }
        coverage += observed.coverage() / programs.size();
        for (int operation : observed.operations()) {
          observed.falsify(operation);
          faults++;
          noticed += answersDiffer(observed, answers) ? 1 : 0;
        }
      }
    }
    costs.sort(null);
    System.out.printf(
        "%.0f%% of lines ran, and %d of %d wrong results showed%n",
        100 * coverage, noticed, faults);
    assertTrue(coverage > 0.8, "share of lines that ran: " + coverage);
    assertTrue(noticed > 0.6 * faults, noticed + " of " + faults + " wrong results were noticed");
    assertTrue(costs.get(costs.size() / 2) > 500, "bytecodes run: " + costs);
    double mean = costs.stream().mapToInt(cost -> cost).average().orElseThrow();
    assertTrue(mean < 10_000, "bytecodes run by a call, on average: " + mean);
  }

  private static boolean answersDiffer(Observed observed, List<Answer> answers) throws Exception {
    for (int row = 0; row < INPUTS.size(); row++) {
      if (!observed.call(INPUTS.get(row)).equals(answers.get(row))) {
        return true;
      }
    }
    return false;
  }

  private Choices damaged(int seed) {
    Choices whole = Choices.seeded(seed);
    generator.source(new Order("generated.P", whole));
    SplittableRandom random = new SplittableRandom(seed);
    return Choices.replaying(
        whole.sequence().stream().filter(_ -> random.nextInt(100) != 0).toList());
  }

  private static List<Order> orders(int count, IntFunction<Choices> choices) {
    return IntStream.range(0, count)
        .mapToObj(seed -> new Order("generated.P" + seed, choices.apply(seed)))
        .toList();
  }

  private static boolean isType(Grammar grammar, String rule) {
    return grammar.rules().containsKey("digest." + rule);
  }

  private static Template exactly(String type, String expression) {
    return Template.of(
        "var $actual = %s;\n%s $declared = $actual;\n$actual = $declared;"
            .formatted(expression, type));
  }

  /** One class with a method for each template, which finds there a variable of every type. */
  private static Program compileEach(Grammar grammar, List<Template> uses) {
    List<String> lines = new ArrayList<>();
    for (String rule : grammar.rules().keySet()) {
      if (isType(grammar, rule)) {
        lines.add("static " + rule + " $" + rule.replace("[]", "s") + "Of;");
      }
    }
    for (int index = 0; index < uses.size(); index++) {
      define(grammar, "use" + index, uses.get(index));
      lines.add("static long use" + index + "(final boolean late) {\nlong h = 0;");
      lines.add("$exit: {\n$loop: while (h < 1) {\n#use" + index + "\n}\n}\nreturn h;\n}");
    }
    lines.add("#members\nstatic void reset() {\n}");
    define(grammar, "program", Template.of(String.join("\n", lines)));
    return new SourceGenerator(grammar).generate(orders(1, Choices::seeded)).getFirst();
  }

  private static void define(Grammar grammar, String rule, Template template) {
    Template withoutNeeds = new Template(template.lines(), List.of());
    grammar.rules().put(rule, List.of(new Production("", 1, false, 1, List.of(withoutNeeds))));
  }
}
