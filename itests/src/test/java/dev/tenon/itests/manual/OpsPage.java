package dev.tenon.itests.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.ir.Effect;
import dev.tenon.ir.Op;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes {@code docs/ops.md} from the table of ops and the Javadoc in its source. */
final class OpsPage {
  private static final String HEAD =
      """
      # Ops

      These are the ops of [the IR](ir.md). Integers wrap around, shift counts are taken modulo the width, and floats behave as in Java. Operands
      that Java would check have been checked. An op's meaning to the bit is its rule in [the interpreter](ir.md#the-interpreter).

      A signature has a letter for each operand, then `>` and one for the result. A capital stands for the same kind wherever it appears.
      `!` means that the instruction has a frame state, and `~` that it may have one.

      """;

  private static final String EFFECTS =
      """

      | Effect | An instruction with it |
      |---|---|
      | none | can be numbered, removed, and moved anywhere below its operands |
      | pinned, reads, allocates | holds only where it stands; reads memory; gives a new object. It can be removed if unused |
      | checks | must stay, but the interpreter could do it again unnoticed |
      | writes | changes or orders memory, and must happen exactly once |
      | ends | ends its block |
      """;

  private static final Map<Op.Level, String> TITLES =
      Map.of(
          Op.Level.ANY, "At any level",
          Op.Level.JAVA, "Until lowering",
          Op.Level.LOW, "After lowering");

  private static final Pattern CONSTANT =
      Pattern.compile(
          "(?ms)(?:^  /\\*\\*((?:[^*]++|\\*(?!/))*+)\\*/\n)?^  ([A-Z][A-Z0-9_]*)\\(\\s*\"(.*?)\"");

  private OpsPage() {}

  static String of(String source) {
    Map<Op.Level, StringBuilder> tables = new EnumMap<>(Op.Level.class);
    List<Op> seen = new ArrayList<>();
    for (Matcher constant = CONSTANT.matcher(source); constant.find(); ) {
      Op op = Op.valueOf(constant.group(2));
      seen.add(op);
      tables
          .computeIfAbsent(op.level(), _ -> new StringBuilder())
          .append(row(op, constant.group(3), constant.group(1)));
    }
    assertEquals(List.of(Op.values()), seen);
    StringBuilder text = new StringBuilder(HEAD);
    String legend = Pages.groups("(?s)<pre>\n(.*?) \\* </pre>", source).getFirst();
    text.append(legend.replaceAll("(?m)^ \\* ", "    ")).append(EFFECTS);
    tables.forEach(
        (level, rows) ->
            text.append("\n## " + TITLES.get(level))
                .append(
                    "\n\n| Op | Signature | Attribute | Effect | Notes |\n|---|---|---|---|---|\n")
                .append(rows));
    return text.toString();
  }

  private static String row(Op op, String signature, String javadoc) {
    return "| `%s` | %s | %s | %s | %s |\n"
        .formatted(
            op.mnemonic(),
            signature.isEmpty() ? "" : "`" + signature + "`",
            op.attribute() == null ? "" : op.attribute().getSimpleName(),
            op.effect() == Effect.NONE ? "" : op.effect().name().toLowerCase(Locale.ROOT),
            javadoc == null ? "" : markdown(javadoc));
  }

  private static String markdown(String javadoc) {
    String text = javadoc.replaceAll("\\s*\n\\s*\\*?|<p>", " ").replaceAll(" +", " ").strip();
    return Pattern.compile("\\{@link #([A-Z0-9_]+)}")
        .matcher(text)
        .replaceAll(link -> "`" + Op.valueOf(link.group(1)).mnemonic() + "`")
        .replaceAll("\\{@linkplain \\S+ (.*?)}", "$1")
        .replaceAll("\\{@(?:code|link) (.*?)}", "`$1`")
        .replace("|", "\\|");
  }
}
