package dev.tenon.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;

final class ToolTest {
  private static final Tool SHELL = new Tool("sh");

  @Test
  void passesInputAndArguments() {
    String script = "cat; printf '[%s]' \"$@\"";
    assertEquals("in[a b][1][2]", SHELL.pipe("in", "-c", script, "sh", "a b", List.of(1, 2)));
  }

  @Test
  void failsWithTheProgramsComplaint() {
    String script = "printf out; printf wrong >&2; exit 3";
    assertEquals(new Tool.Result(3, "out", "wrong"), SHELL.attempt("", "-c", script));
    AssertionError failure = assertThrows(AssertionError.class, () -> SHELL.run("-c", script));
    assertTrue(failure.toString().contains("failed:\nwrong"), failure.toString());
  }

  @Test
  void failsIfTheProgramIsMissing() {
    AssertionError failure = assertThrows(AssertionError.class, new Tool("no-such-tool")::run);
    assertTrue(failure.toString().contains("cannot run no-such-tool"), failure.toString());
  }
}
