package dev.tenon.itests.fuzz.source;

import dev.tenon.itests.fuzz.Choices;
import dev.tenon.itests.fuzz.source.Scope.Access;
import dev.tenon.itests.fuzz.source.Scope.Variable;
import dev.tenon.itests.fuzz.source.Selector.Place;
import dev.tenon.itests.fuzz.source.Selector.Selection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes the members of one class by filling the holes of templates, from the rule {@code program}.
 *
 * <pre>
 * #int          a production of that rule, in parentheses if it needs them
 * #statement*3  on a line of its own: about three of them
 * #[+ - *]      one of these words;  #[1..9] a number;  #anyInt and #anyLong any
 * &#64;int          a variable in scope;  &#64;&#64;int one that may be assigned
 * $count        a name that is new in each use of the template
 * #observe      adds the block's own variables to the checksum;  #observeFields the class's
 * --- members   sends the rest of the template to where #members stands; likewise resets
 * </pre>
 *
 * <p>Scopes follow the text. A brace at the end of a line opens one, and at the start closes one. A
 * block with statements in it observes its variables as it ends, unless it ends in a jump. {@code
 * int $x} declares a variable from the next line on. Holes may assign it, unless it is final or a
 * {@code for} declares it, and they do not see one declared with {@code var}. A label has the type
 * {@code loop} or {@code exit}, as it stands on a loop or on a block.
 */
final class Derivation {
  /** Past so many lines, no further statement is begun unless a template demands it. */
  private static final int ENOUGH_LINES = 55;

  private static final Pattern FRESH = Pattern.compile("\\$[A-Za-z]+");
  private static final Pattern WORD = Pattern.compile("\\w+");
  private static final Pattern LINE_HOLE = Pattern.compile("#(\\w+)(?:\\*(\\d+))?");
  private static final Pattern HOLE =
      Pattern.compile("#\\[(?<words>[^]]+)]|(?:#|@@?)" + Production.NAME);
  private static final Pattern DECLARATION =
      Pattern.compile("(final )?(" + Production.NAME + ") (\\$[A-Za-z]+)\\b(?!\\()");
  private static final Pattern LABEL = Pattern.compile("(\\$[A-Za-z]+): (\\{)?");
  private static final Pattern JUMP = Pattern.compile("return|break|continue");
  private static final Pattern DELIMITED = Pattern.compile("(?:[(\\[{]|, | = |^return )$");

  private final Grammar grammar;
  private final Choices choices;
  private final Selector selector;
  private final Scope fields = new Scope();
  private final Map<String, List<String>> sections =
      Map.of("members", new ArrayList<>(), "resets", new ArrayList<>());
  private final List<String> body = new ArrayList<>();
  private List<String> output = body;
  private Scope scope = fields;
  private int lines;
  private int names;

  private Derivation(Grammar grammar, Choices choices) {
    this.grammar = grammar;
    this.choices = choices;
    selector = new Selector(choices, grammar.topics());
  }

  /** The lines of a class's body, not indented. */
  static List<String> derive(Grammar grammar, Choices choices) {
    Derivation derivation = new Derivation(grammar, choices);
    derivation.statement("program", Place.TOP);
    derivation.declareWhatIsMentioned();
    derivation.statement("initializer", Place.TOP);
    return derivation.body;
  }

  private void declareWhatIsMentioned() {
    Set<String> seen = new HashSet<>();
    // The body grows meanwhile, since one declaration may mention another.
    for (int index = 0; index < body.size(); index++) {
      for (MatchResult word : WORD.matcher(body.get(index)).results().toList()) {
        String rule = "declaration." + word.group();
        if (seen.add(rule) && grammar.rules().containsKey(rule)) {
          write(grammar.productions(rule).getFirst().variants().getFirst().lines(), Place.TOP);
        }
      }
    }
  }

  private void statement(String rule, Place place) {
    choices.span(
        rule,
        () -> {
          Selection selection = selector.select(grammar.productions(rule), true, place, scope);
          write(selection.template().lines(), selection.inside());
          return selection;
        });
  }

  private void write(List<String> template, Place place) {
    Map<String, String> fresh = new HashMap<>();
    List<String> home = output;
    Scope resumed = null;
    List<String> section = null;
    for (String indented : template) {
      String line = indented.strip();
      if (line.startsWith("--- ")) {
        section = sections.get(line.substring("--- ".length()));
        resumed = scope;
        scope = fields.block();
        // Kept apart until it is whole, since its holes may add to the same section.
        output = new ArrayList<>();
      } else {
        writeLine(line, fresh, place);
      }
    }
    if (section != null) {
      section.addAll(output);
      output = home;
      scope = resumed;
    }
  }

  private void writeLine(String line, Map<String, String> fresh, Place place) {
    Matcher hole = LINE_HOLE.matcher(line);
    if (hole.matches()) {
      fillLine(hole.group(1), hole.group(2), place);
      return;
    }
    if (line.startsWith("}")) {
      if (scope.hasStatements() && !JUMP.matcher(output.getLast()).lookingAt()) {
        observe(scope);
      }
      scope = scope.parent();
    }
    String named =
        FRESH
            .matcher(line)
            .replaceAll(
                name -> fresh.computeIfAbsent(name.group(), stem -> stem.substring(1) + ++names));
    output.add(fill(named, place));
    lines++;
    if (line.endsWith("{")) {
      boolean isLambda = line.endsWith(") -> {") && !line.startsWith("case ");
      scope = isLambda ? scope.lambda(fields) : scope.block();
    }
    if (line.endsWith("{") || !line.startsWith("for (")) {
      declare(line, fresh);
    }
  }

  private void fillLine(String rule, String count, Place place) {
    if (rule.equals("statement")) {
      scope.noteStatement();
    }
    if (sections.containsKey(rule)) {
      output.addAll(sections.get(rule));
    } else if (rule.equals("observe")) {
      observe(scope);
    } else if (rule.equals("observeFields")) {
      observe(fields);
    } else if (count == null) {
      statement(rule, place);
    } else {
      int usual = Integer.parseInt(count);
      int most = lines < ENOUGH_LINES ? 2 * usual : 1;
      int start = lines;
      choices.repeat(
          "one more " + rule,
          usual,
          most,
          () -> {
            if (lines < ENOUGH_LINES || lines == start) {
              Place leafward = lines < ENOUGH_LINES ? place : place.withoutGrowth();
              statement(rule, leafward);
            }
          });
    }
  }

  private void declare(String line, Map<String, String> fresh) {
    Matcher label = LABEL.matcher(line);
    if (label.lookingAt()) {
      String type = label.group(2) == null ? "loop" : "exit";
      scope.declare(new Variable(type, fresh.get(label.group(1)), Access.READABLE));
    }
    Access unlessFinal = line.contains("for (") ? Access.READABLE : Access.ASSIGNABLE;
    for (MatchResult found : DECLARATION.matcher(line).results().toList()) {
      if (grammar.rules().containsKey("digest." + found.group(2))) {
        Access access = found.group(1) == null ? unlessFinal : Access.FINAL;
        scope.declare(new Variable(found.group(2), fresh.get(found.group(3)), access));
      }
    }
  }

  private void observe(Scope block) {
    for (Variable variable : block.takeUnobserved()) {
      // Counters and labels have had their effect, and reading a counter would keep it alive.
      if (variable.access() != Access.READABLE) {
        Production digest = grammar.productions("digest." + variable.type()).getFirst();
        String number = digest.variants().getFirst().lines().getFirst();
        output.add("h = h * 31 + " + number.replace("$it", variable.name()) + ";");
      }
    }
  }

  private String fill(String line, Place place) {
    return HOLE.matcher(line)
        .replaceAll(hole -> Matcher.quoteReplacement(filling(hole, line, place)));
  }

  private String filling(MatchResult hole, String line, Place place) {
    if (hole.group("words") != null) {
      return word(hole.group("words"));
    }
    if (hole.group().startsWith("@")) {
      return selector.variable(hole.group(), scope);
    }
    String text = expression(hole.group().substring(1), place);
    boolean standsAlone =
        DELIMITED.matcher(line).region(0, hole.start()).find()
            && (hole.end() == line.length() || ")]},;".indexOf(line.charAt(hole.end())) >= 0);
    return standsAlone || hole.group().equals(line) || isPrimary(text) ? text : "(" + text + ")";
  }

  private String word(String words) {
    String[] range = words.split("\\.\\.", 2);
    return range.length == 2
        ? Integer.toString(choices.between(Integer.parseInt(range[0]), Integer.parseInt(range[1])))
        : choices.pick(List.of(words.split(" ")));
  }

  private String expression(String rule, Place place) {
    return switch (rule) {
      case "anyInt" -> Integer.toString(choices.anyInt());
      case "anyLong" -> choices.anyLong() + "L";
      default ->
          choices.span(
              rule,
              () -> {
                Selection chosen = selector.select(grammar.productions(rule), false, place, scope);
                return fill(chosen.template().lines().getFirst().strip(), chosen.inside());
              });
    };
  }

  /** Whether an expression binds tighter than any operator. Binary ones have spaces around them. */
  private static boolean isPrimary(String expression) {
    int depth = 0;
    for (int index = 0; index < expression.length(); index++) {
      char next = expression.charAt(index);
      depth += next == '(' || next == '[' ? 1 : next == ')' || next == ']' ? -1 : 0;
      if (depth == 0 && " +-~!".indexOf(next) >= 0) {
        return false;
      }
    }
    return true;
  }
}
