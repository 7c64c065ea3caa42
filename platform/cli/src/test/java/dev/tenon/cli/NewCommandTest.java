package dev.tenon.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.runtime.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NewCommandTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({"a, a, A", "fold-2x, fold_2x, Fold2x", "do-uble, do_uble, DoUble", "no, no, No"})
  void aNameGivesJavaNames(String text, String packagePart, String classStem) {
    assertEquals(packagePart, new PluginName(text).packagePart());
    assertEquals(classStem, new PluginName(text).classStem());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "A", "2x", "a-", "a--b", "a b", "a.b", "../a", "a\"", "a\n", "a<b", "\u00e9"})
  void aBadNameIsRefused(String text) {
    assertRefused("lower-case letters", () -> new PluginName(text));
  }

  @ParameterizedTest
  @ValueSource(strings = {"class", "goto", "null", "true"})
  void aKeywordIsRefused(String text) {
    assertRefused("Java keyword", () -> new PluginName(text));
  }

  @Test
  void aNameHasALimit() {
    assertEquals(64, new PluginName("a".repeat(64)).text().length());
    assertRefused("at most 64", () -> new PluginName("a".repeat(65)));
  }

  @Test
  void aPathStaysTextInThePom() {
    assertEquals("/a &amp;amp; &lt;b&gt;$", NewCommand.pomText("/a &amp; <b>$"));
    assertRefused("Maven cannot", () -> NewCommand.pomText("/${user.home}"));
    assertRefused("Maven cannot", () -> NewCommand.pomText("/a\rb"));
  }

  @Test
  void anEmptyDirectoryIsFilledAndValuesStayText() throws IOException {
    Path project = Files.createDirectory(directory.resolve("project"));
    template("$1\\__key__").writeTo(project);
    assertEquals("[$1\\__key__]", Files.readString(project.resolve("z/$1\\__key__")));
  }

  @Test
  void aFileOrADanglingLinkIsLeftAlone() throws IOException {
    Template template = template("x");
    Path file = Files.writeString(directory.resolve("file"), "precious");
    Path link = Files.createSymbolicLink(directory.resolve("link"), Path.of("nowhere"));
    assertRefused("is not a directory", () -> template.writeTo(file));
    assertRefused("is not a directory", () -> template.writeTo(link));
    assertEquals("precious", Files.readString(file));
    assertEquals(Path.of("nowhere"), Files.readSymbolicLink(link));
  }

  @Test
  void aFailureLeavesNoHalfOfAProject() throws IOException {
    Template template = template("x".repeat(300));
    Path project = directory.resolve("project");
    assertRefused(project.toString(), () -> template.writeTo(project));
    assertFalse(Files.exists(project));
  }

  private Template template(String value) throws IOException {
    Path root = directory.resolve("template");
    Files.createDirectories(root.resolve("z"));
    Files.writeString(root.resolve("a"), "first");
    Files.writeString(root.resolve("z/__key__"), "[__key__]");
    return new Template(List.of(root), Map.of("key", value));
  }

  private static void assertRefused(String cause, Executable action) {
    String message = assertThrows(InputException.class, action).getMessage();
    assertTrue(message.contains(cause), message);
  }
}
