package dev.tenon.itests.aot;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.testkit.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What needs a JVM is refused with its line, its callers and the reason, and no file is touched.
 */
class RefusalTest {
  private static final Path SOURCE = Tenon.SOURCES.resolve("Refused.java");

  private record Marked(int line, String words) {
    void isAmong(List<String> errors) {
      String start = "tenon: Refused.java:" + line + ": ";
      assertTrue(
          errors.stream().anyMatch(error -> error.startsWith(start) && error.contains(words)),
          () -> start + words + " is not in\n" + String.join("\n", errors));
    }
  }

  @TempDir static Path classes;
  @TempDir Path directory;

  @BeforeAll
  static void compileTheSample() {
    Tenon.javac(classes, List.of(SOURCE));
  }

  private static List<Marked> marked(String mark) throws IOException {
    List<String> lines = Files.readAllLines(SOURCE);
    List<Marked> marked = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      int at = lines.get(i).indexOf(mark);
      if (at >= 0) {
        marked.add(new Marked(i + 1, lines.get(i).substring(at + mark.length())));
      }
    }
    return marked;
  }

  private List<String> refusalsOf(String pattern) {
    Tool.Result result = Tenon.attempt("-cp", classes, "-o", directory.resolve("k.o"), pattern);
    assertEquals(1, result.status(), result.error());
    assertEquals("", result.output());
    return result.error().lines().toList();
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.toList();
    }
  }

  @Test
  void oneRunTellsOfEveryMethodAndLeavesEarlierOutputAlone() throws IOException {
    Path object = Files.writeString(directory.resolve("k.o"), "earlier object");
    Path header = Files.writeString(directory.resolve("k.h"), "earlier header");

    List<String> errors = refusalsOf("Refused::*");

    List<Marked> expected = marked("// refused: ");
    expected.forEach(each -> each.isAmong(errors));
    String text = String.join("\n", errors);
    assertTrue(
        Pattern.compile(
                "  in Refused::bottom \\(Refused.java:\\d+\\)\n"
                    + "(  called from Refused::middle \\(Refused.java:\\d+\\)\n)+"
                    + "  called from Refused::chain \\(Refused.java:\\d+\\)")
            .matcher(text)
            .find(),
        text);
    assertEquals(
        expected.size(), errors.stream().filter(line -> line.startsWith("tenon")).count(), text);
    assertFalse(text.contains("tenon$"), text);
    assertEquals("earlier object", Files.readString(object));
    assertEquals("earlier header", Files.readString(header));
    assertEquals(2, files().size());
  }

  @Test
  void constantsMustStayAsTheyAreAndTextIsOnlyForMessages() throws IOException {
    List<String> methods = List.of("table", "restored", "passed", "cloned", "field", "joined");
    List<Marked> expected = marked("// alone: ");
    assertEquals(methods.size(), expected.size());
    for (int i = 0; i < methods.size(); i++) {
      expected.get(i).isAmong(refusalsOf("Refused$Whole::" + methods.get(i)));
    }
    assertEquals(List.of(), files());
  }
}
