package dev.tenon.testkit;

import dev.tenon.interpreter.Baseline;
import dev.tenon.interpreter.Meanings;
import dev.tenon.interpreter.Verdict;
import dev.tenon.ir.Function;
import dev.tenon.ir.text.IrParser;
import dev.tenon.ir.text.IrPrinter;
import dev.tenon.ir.text.SyntaxException;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Phase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs phases on text IR, and compares the result with what the text's comments expect.
 *
 * <pre>
 * ; run: PHASE [OPTION=VALUE ...]   runs a phase on every function; several run in order
 * ; deny: OP[.KIND] ...             the target does not support these
 * ; check: PATTERN                  a later line of the output has this
 * ; check-next: PATTERN             the very next line has it
 * ; check-not: PATTERN              no line has it between the matches before and after
 * ; no-compare: [&#64;FUNCTION] REASON  the interpreter cannot judge this function, or any
 * </pre>
 *
 * A pattern is a part of a line, in whole words. In it {@code ...} stands for any text, and {@code
 * ?name} for a word, which is the same wherever that name comes again: {@code %?sum = add %x, 1}.
 *
 * <p>The output is the printed functions, then a line {@code ; remark: TEXT} for each remark. The
 * input must be valid with the properties that the first phase requires, and is verified again
 * after each phase. The interpreter runs each function before the phases and after each one, and
 * the runs must agree.
 */
public final class FileTest {
  private static final Pattern DIRECTIVE =
      Pattern.compile("\\uFEFF?\\s*;\\s*(run|deny|no-compare|check[-\\w]*):(.*)");

  private static final Pattern EXCUSE = Pattern.compile("(?:@(?:\"(.*?)\"|(\\S+)))?\\s*(.*)");

  private record Run(Phase phase, Map<String, String> options) {}

  private final List<Phase> phases;
  private final List<Run> runs = new ArrayList<>();
  private final Checks checks = new Checks();
  private final List<String> remarks = new ArrayList<>();
  private final Meanings meanings;
  private final Set<String> excused = new TreeSet<>();
  private boolean allExcused;
  private TestTarget target = new TestTarget();

  private FileTest(Meanings meanings, List<Phase> phases) {
    this.meanings = meanings;
    this.phases = phases;
  }

  /**
   * Runs one test, and gives the output that passed its checks.
   *
   * @param phases those that the text may run
   * @throws AssertionError if the test fails, or has no phase, function or check
   */
  public static String run(String text, Phase... phases) {
    return run(text, Meanings.OPAQUE, phases);
  }

  /** The same, with meanings for extensions or calls that the phases make or replace. */
  public static String run(String text, Meanings meanings, Phase... phases) {
    FileTest test = new FileTest(meanings, List.of(phases));
    int number = 0;
    for (String line : text.lines().toList()) {
      number++;
      Matcher directive = DIRECTIVE.matcher(line);
      try {
        if (directive.matches()) {
          test.follow(directive.group(1), directive.group(2).strip(), number);
        }
      } catch (IllegalArgumentException e) {
        throw new AssertionError("line " + number + ": " + e.getMessage(), e);
      }
    }
    return test.outputOf(text);
  }

  private void follow(String directive, String argument, int line) {
    if (argument.isEmpty()) {
      throw new IllegalArgumentException("nothing follows '" + directive + ":'");
    }
    List<String> words = List.of(argument.split("[\\s,]+", -1));
    switch (directive) {
      case "run" -> runs.add(runOf(words.getFirst(), words.subList(1, words.size())));
      case "deny" -> target = target.denying(words.toArray(new String[0]));
      case "no-compare" -> excuse(argument);
      case "check" -> checks.add(Checks.Place.LATER, argument, line);
      case "check-next" -> checks.add(Checks.Place.NEXT, argument, line);
      case "check-not" -> checks.add(Checks.Place.NOWHERE, argument, line);
      default -> throw new IllegalArgumentException("there is no directive '" + directive + "'");
    }
  }

  private void excuse(String argument) {
    Matcher parts = EXCUSE.matcher(argument);
    if (!parts.matches() || parts.group(3).isEmpty()) {
      throw new IllegalArgumentException("'no-compare:' needs a reason");
    }
    String function = parts.group(1) == null ? parts.group(2) : parts.group(1);
    if (function == null) {
      allExcused = true;
    } else {
      excused.add(function);
    }
  }

  private Run runOf(String name, List<String> settings) {
    Phase phase =
        phases.stream()
            .filter(given -> given.description().name().equals(name))
            .findFirst()
            .orElseThrow(() -> new IllegalArgumentException("no phase '" + name + "' was given"));
    Map<String, String> options = new HashMap<>();
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      Option<?> option =
          phase.description().options().stream()
              .filter(declared -> parts.length == 2 && declared.name().equals(parts[0]))
              .findFirst()
              .orElseThrow(
                  () ->
                      new IllegalArgumentException("'" + setting + "' sets no option of " + name));
      TestContext.parse(option, parts[1]);
      options.put(parts[0], parts[1]);
    }
    return new Run(phase, options);
  }

  private String outputOf(String text) {
    List<Function> functions;
    try {
      functions = IrParser.parse(text);
    } catch (SyntaxException e) {
      throw new AssertionError("line " + e.getMessage(), e);
    }
    if (runs.isEmpty() || functions.isEmpty() || checks.isEmpty()) {
      throw new AssertionError("a test needs a '; run:' line, a function and a '; check:' line");
    }
    for (String name : excused) {
      if (functions.stream().noneMatch(function -> function.name().equals(name))) {
        throw new AssertionError("'no-compare:' names @" + name + ", which is not in the file");
      }
    }
    functions.forEach(this::transform);
    StringBuilder output = new StringBuilder(IrPrinter.print(functions));
    remarks.forEach(remark -> output.append("; remark: ").append(remark).append('\n'));
    checks.match(output.toString());
    return output.toString();
  }

  private void transform(Function function) {
    Subject subject = new Subject(function, runs.getFirst().phase());
    boolean compares = !allExcused && !excused.contains(function.name());
    Baseline baseline = compares ? Baseline.of(function, meanings, Baseline.DEFAULT_INPUTS) : null;
    for (Run run : runs) {
      TestContext context = new TestContext(target, phases, run.options());
      subject.transform(run.phase(), context);
      remarks.addAll(context.remarks());
      Verdict verdict = baseline == null ? null : subject.compare(baseline, run.phase());
      if (verdict != null && verdict.compared() == 0) {
        throw new AssertionError(
            "@"
                + function.name()
                + " could not be compared on any input, and no '; no-compare:' says why. For one, "
                + verdict.uncompared());
      }
    }
  }
}
