package dev.tenon.itests.aot;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.testkit.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Initializers run in the compiler much as they would under {@code java -cp}. */
class InitializerTest {
  private static final String SOURCE =
      """
      class Quits {
        static { System.exit(0); }
        public static void f() {}
      }

      class Reads {
        static final int SUM;
        static {
          try (var input = Reads.class.getResourceAsStream("table.txt")) {
            SUM = new String(input.readAllBytes()).chars().map(digit -> digit - '0').sum();
          } catch (java.io.IOException e) {
            throw new AssertionError(e);
          }
        }
        public static int sum() { return SUM; }
      }
      """;

  @TempDir static Path directory;
  private static Path jar = Path.of("");

  @BeforeAll
  static void buildTheJar() throws IOException {
    Path classes = Tenon.javac(directory, "Tables.java", SOURCE);
    Files.writeString(classes.resolve("table.txt"), "99999");
    jar = directory.resolve("two words.jar");
    String[] arguments = {"cf", jar.toString(), "-C", classes.toString(), "."};
    assertEquals(
        0, ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, arguments));
  }

  @Test
  void oneMayReadAResource() throws IOException {
    Path text = directory.resolve("reads.tir");
    Tenon.compile("--emit", "ir", "-cp", jar, "-o", text, "Reads::*");
    String function = Files.readString(text);
    assertTrue(function.contains(", 45\n"), function);
  }

  @Test
  void oneThatExitsFailsTheCommand() {
    Path object = directory.resolve("quits.o");
    assertEquals(
        new Tool.Result(
            1, "", "tenon: Tables.java:2: the initializer of Quits called System.exit\n"),
        Tenon.attempt("-cp", jar, "-o", object, "Quits::*"));
    assertFalse(Files.exists(object));
  }
}
