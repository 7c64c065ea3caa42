package dev.tenon.itests.gcn;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.live.TestBundle;
import dev.tenon.itests.report.Browser;
import dev.tenon.testkit.Tool.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;

/** The validator as passes of the target, with a vendor's pass that spoils the code. */
@ResourceLock(Tools.SHARED)
class InvalidCodeTest {
  private static final String SPOILER =
      """
      import dev.tenon.target.gcnisa.mir.Kernel;
      import dev.tenon.target.gcnisa.op.Sopp;
      public class Spoiler implements Pass {
        static final Option<Boolean> DROP = Option.flag("drop", true, "Or else repeat them.");
        public Description description() {
          return Description.of("spoiler", "Drops waits.").withOptions(DROP).requiring(Description.LAID_OUT);
        }
        public void run(CodeUnit unit, Context context) {
          for (var block : unit.get(Kernel.class).blocks()) {
            for (var code = block.instructions().listIterator(); code.hasNext(); ) {
              var at = code.next();
              if (at.opcode() == Sopp.S_WAITCNT) {
                if (context.option(DROP)) code.remove(); else code.add(at.copy());
              }
            }
          }
        }
      }
      """;

  private static final String AFTER_HAZARDS = "insert: [{phase: spoiler, after: hazards}]";

  @TempDir static Path bundles;
  @TempDir Path directory;

  @BeforeAll
  static void buildTheBundle() throws IOException {
    new TestBundle("vendor.spoiler")
        .component("Spoiler", "Pass", SPOILER)
        .build(bundles.resolve("spoiler.jar"));
  }

  @Test
  void errorsAreAllReportedWithTheirJavaLines() throws IOException {
    String error = failure(1, AFTER_HAZARDS);
    assertTrue(error.contains("'validate-code' failed"), error);
    assertTrue(error.split("error \\[wait-count]", -1).length > 2, error);
    assertTrue(error.matches("(?s).*\n  with b\\d+ #\\d+: [^\n]*\\(Streams.java:\\d+\\).*"), error);
  }

  @Test
  void aWarningIsARemarkUnlessItIsFatal() throws IOException {
    String error =
        failure(
            1,
            AFTER_HAZARDS,
            "--set=spoiler.drop=false",
            "--set=validate-code.fatal-warnings=true",
            "--set=validate-code.json=true");
    assertTrue(error.contains("{\"rule\": \"needless-wait\", \"severity\": \"warning\""), error);
    Result result = compile(AFTER_HAZARDS, "--set=spoiler.drop=false", "--remarks");
    assertEquals(0, result.status(), result.error());
    assertTrue(result.error().contains("warning [needless-wait]"), result.error());
  }

  @Test
  void aReportShowsWhatEachCheckFound() throws IOException {
    failure(1, AFTER_HAZARDS, "--report=" + directory);
    try (Browser browser = new Browser(directory)) {
      browser.open(directory.resolve("index.html"), "n=1");
      browser.expect("validate-ssa|validate-allocation|validate-code", "text('.check b')");
      browser.expectText("error [wait-count]", ".check .notice.bad");
      browser.photograph("findings");
    }
  }

  @Test
  void theLastCheckCannotBeLeftOut() throws IOException {
    String error = failure(2, "disable: [validate-code]");
    assertTrue(error.contains("validated"), error);
  }

  @Test
  void noPassCanSlipInAfterIt() throws IOException {
    String error = failure(1, "insert: [{phase: spoiler, after: validate-code}]");
    assertTrue(error.contains("error [wait-count]"), error);
  }

  private String failure(int status, String edit, String... options) throws IOException {
    Result result = compile(edit, options);
    assertEquals(status, result.status(), result.error());
    assertFalse(Files.exists(directory.resolve("k.hsaco")));
    return result.error();
  }

  private Result compile(String edit, String... options) throws IOException {
    Path manifest =
        Files.writeString(
            bundles.resolve("pipeline.yaml"),
            "version: 1\nextends: gcn\nbundles: [{path: spoiler.jar}]\n" + edit);
    return Tools.tenon(
        "compile",
        "--pipeline=" + manifest,
        List.of(options),
        "--class-path=" + Samples.CLASSES.classPath(),
        "--output=" + directory.resolve("k.hsaco"),
        "Streams::saxpy");
  }
}
