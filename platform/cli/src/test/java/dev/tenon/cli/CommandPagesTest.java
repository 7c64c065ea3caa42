package dev.tenon.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Holds what the manual says of commands and options to their declarations. */
class CommandPagesTest {
  private static final Path DOCS = Path.of("../../docs");
  private static final CommandSpec TENON = new CommandLine(Main.class).getCommandSpec();
  private static final String OPTION = "(?<![\\w-])--?[a-z][a-z-]*";

  private static List<MatchResult> find(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().toList();
  }

  private static List<Path> pages() throws IOException {
    try (Stream<Path> files = Files.list(DOCS)) {
      return Stream.concat(
              Stream.of(DOCS.resolveSibling("README.md")),
              files.filter(file -> file.toString().endsWith(".md")))
          .toList();
    }
  }

  /** The command and all below it. */
  private static Stream<CommandSpec> family(CommandSpec command) {
    return Stream.concat(
        Stream.of(command),
        command.subcommands().values().stream().flatMap(below -> family(below.getCommandSpec())));
  }

  @Test
  void eachCommandHasAPageWithAllItsOptions() throws IOException {
    String overview = Files.readString(DOCS.resolve("commands.md"));
    List<String> missing = new ArrayList<>(undocumented(TENON, overview));
    Set<CommandSpec> covered = new HashSet<>(Set.of(TENON));
    for (MatchResult row : find("(?m)^\\| \\[`(\\w+)( \\w+ )?.*`]\\(([^#)]*)", overview)) {
      CommandSpec command = TENON.subcommands().get(row.group(1)).getCommandSpec();
      CommandLine below =
          row.group(2) == null ? null : command.subcommands().get(row.group(2).strip());
      String page =
          row.group(3).isEmpty() ? overview : Files.readString(DOCS.resolve(row.group(3)));
      covered.add(command);
      for (CommandSpec each : family(below == null ? command : below.getCommandSpec()).toList()) {
        covered.add(each);
        missing.addAll(undocumented(each, page));
        if (!page.contains(each.name())) {
          missing.add(each.qualifiedName());
        }
      }
    }
    family(TENON)
        .filter(each -> !covered.contains(each))
        .forEach(each -> missing.add(each.qualifiedName()));
    assertEquals(List.of(), missing);
  }

  private static List<String> undocumented(CommandSpec command, String page) {
    List<String> named = find(OPTION, page).stream().map(MatchResult::group).toList();
    return command.options().stream()
        .filter(
            option -> !option.inherited() && Stream.of(option.names()).noneMatch(named::contains))
        .map(option -> command.qualifiedName() + " " + option.longestName())
        .toList();
  }

  @Test
  void eachOptionInATableExists() throws IOException {
    List<String> known =
        family(TENON)
            .flatMap(command -> command.options().stream())
            .map(OptionSpec::names)
            .flatMap(Stream::of)
            .toList();
    List<String> listed = new ArrayList<>();
    // That page's options are those of ./bench.
    for (Path page : pages().stream().filter(each -> !each.endsWith("performance.md")).toList()) {
      for (MatchResult cell : find("(?m)^\\| `--[^|]*", Files.readString(page))) {
        find(OPTION, cell.group()).forEach(option -> listed.add(option.group()));
      }
    }
    assertTrue(listed.contains("--pipeline"), listed.toString());
    listed.removeAll(known);
    assertEquals(List.of(), listed);
  }

  @Test
  void eachCommandLineHasOnlyOptionsThatItsCommandTakes() throws IOException {
    List<String> lines = new ArrayList<>();
    for (Path page : pages()) {
      String text = Files.readString(page).replaceAll("'[^'\n]*'", "TEXT");
      find("(?<![\\w-]|opt/)tenon ([^`|>)#\n]*)", text).forEach(line -> lines.add(line.group(1)));
    }
    assertTrue(lines.contains("ps"), lines.toString());
    assertEquals(List.of(), lines.stream().filter(line -> !isUnderstood(line)).toList());
  }

  private static boolean isUnderstood(String line) {
    CommandSpec command = TENON;
    for (String word : line.split("[ \\[\\]=]+", -1)) {
      CommandLine below = command.subcommands().get(word);
      if (word.equals("java")) {
        break;
      } else if (below != null) {
        command = below.getCommandSpec();
      } else if (word.matches("--[a-z-]+") && command.findOption(word) == null) {
        return false;
      }
    }
    return true;
  }
}
