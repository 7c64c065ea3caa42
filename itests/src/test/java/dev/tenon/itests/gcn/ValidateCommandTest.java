package dev.tenon.itests.gcn;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.testkit.Tool.Result;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code tenon gcn validate}, as a user types it. */
class ValidateCommandTest {
  private static final String KERNEL =
      """
      kernel k gfx900 final vgprs(4)
      b0:
        v0 = v_mad_f32 v1, v2, v3 "K.java:5"
        v1 = v_mov_b32 v1
        s_endpgm
      """;

  private final Path text = write("k.mir", KERNEL);

  @Test
  void aWarningFailsOnlyIfAsked() {
    Result result = Tools.tenon("gcn", "validate", text);
    assertEquals(0, result.status());
    assertTrue(result.output().endsWith("0 errors, 1 warning\n"), result.output());
    assertEquals(
        new Result(1, result.output(), ""),
        Tools.tenon("gcn", "validate", "--fatal-warnings", text));
  }

  @Test
  void checksForAnotherChipAndPrintsJson() {
    Result result = Tools.tenon("gcn", "validate", "--cpu", "gfx942", "--json", text);
    assertEquals(1, result.status());
    assertTrue(result.output().startsWith("{\"version\": 1, \"errors\": 1, "), result.output());
    assertTrue(result.output().contains("{\"rule\": \"opcode-chip\""), result.output());
  }

  @Test
  void refusesWhatItCannotRead() {
    refused(
        "bad.mir:3:8: Tenon knows no opcode v_glad_f32",
        write("bad.mir", KERNEL.replace("mad", "glad")));
    refused("bin/java: an ELF file for", Path.of(System.getProperty("java.home"), "bin/java"));
    refused("--cpu gfx1030: the chips are", "--cpu=gfx1030", text);
  }

  private static void refused(String reason, Object... arguments) {
    Result result = Tools.tenon("gcn", "validate", List.of(arguments));
    assertTrue(result.error().contains(reason), result.error());
    assertEquals(2, result.status());
  }

  private static Path write(String name, String content) {
    return Tools.write(name, content.getBytes(StandardCharsets.UTF_8));
  }
}
