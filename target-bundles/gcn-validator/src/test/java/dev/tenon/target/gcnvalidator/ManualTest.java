package dev.tenon.target.gcnvalidator;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Chips;
import dev.tenon.target.gcnisa.timing.Hazard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The manual's tables are made from the code's. {@code -Dmanual.update=true} rewrites them. */
class ManualTest {
  private static final Path PAGE = Path.of("../../docs/gcn-validator.md");
  private static final String START =
      "<!-- From the tables Rule and Hazard. ManualTest keeps the rest of this page equal to them. -->\n";

  @Test
  void listsTheRulesAndHazards() throws IOException {
    String page = Files.readString(PAGE);
    String expected = page.substring(0, page.indexOf(START)) + START + rules() + hazards();
    if (Boolean.getBoolean("manual.update")) {
      Files.writeString(PAGE, expected);
    }
    assertEquals(expected, Files.readString(PAGE));
  }

  private static String rules() {
    StringBuilder text = new StringBuilder();
    for (Rule.Group group : Rule.Group.values()) {
      text.append("\n### ").append(title(group)).append("\n\n| Id | Rule |\n|---|---|\n");
      Stream.of(Rule.values())
          .filter(rule -> rule.group() == group)
          .forEach(
              rule ->
                  text.append("| `")
                      .append(rule.id())
                      .append("` | ")
                      .append(rule.summary())
                      .append(" |\n"));
    }
    return text.toString();
  }

  private static String title(Rule.Group group) {
    return switch (group) {
      case CONTROL_FLOW -> "Control flow";
      case SSA -> "SSA, until lowering";
      case OPERANDS -> "Opcodes and operands";
      case MODIFIERS -> "Forms and modifiers";
      case PSEUDO -> "Pseudo instructions";
      case MEMORY -> "Memory";
      case ALLOCATION -> "Registers, from allocation on";
      case TIMING -> "Timing, in final code";
      case OBJECT -> "Code objects";
      case WARNINGS -> "Warnings";
    };
  }

  private static String hazards() {
    StringBuilder text =
        new StringBuilder("\n## Hazards\n\n| When | Wait states | Chips |\n|---|---|---|\n");
    for (Hazard hazard : Hazard.values()) {
      String chips =
          hazard.chips() == Chips.ALL
              ? "all"
              : Stream.of(Chip.values())
                  .filter(hazard.chips()::contains)
                  .map(Chip::toString)
                  .collect(Collectors.joining(", "));
      text.append("| ")
          .append(hazard.summary())
          .append(" | ")
          .append(hazard.waitStates())
          .append(" | ")
          .append(chips)
          .append(" |\n");
    }
    return text.toString();
  }
}
