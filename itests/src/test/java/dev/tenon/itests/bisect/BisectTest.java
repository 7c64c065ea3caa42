package dev.tenon.itests.bisect;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import dev.tenon.itests.live.TestBundle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plants wrong steps, and has {@code tenon bisect} find them. */
class BisectTest {
  private static final String CULPRIT = "applications.Mixer::shortfall(II)I";

  /** Statements that get the operands of one method's subtraction the wrong way round. */
  private static final String SWAP =
      """
      Builder builder = new Builder(function);
      for (Block block : function.blocks()) {
        for (Instruction each = block.first(); each != null; each = each.next()) {
          if (each.op() == Op.SUB && function.name().contains("shortfall")) {
            builder.before(each);
            builder.replace(each, builder.op(Op.SUB, each.operand(1), each.operand(0)));
            return;
          }
        }
      }
      """;

  private static final String JAVA =
      "java "
          + String.join(" ", Programs.ACCESS)
          + " -XX:CompileCommand=quiet '-XX:CompileCommand=dontinline,*Mixer::shortfall'"
          + " '-XX:CompileCommand=dontinline,*Mixer::mix'"
          + " -cp \"$CLASSES\" applications.Mixer";

  @TempDir Path directory;
  @TempDir Path temporary;

  private Result tenon(String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.addFirst(Programs.TENON);
    return run(command);
  }

  private Result run(List<String> command) throws Exception {
    ProcessBuilder builder = Programs.process("bisect", command).directory(directory.toFile());
    builder.environment().put("CLASSES", Programs.CLASSES.toString());
    builder.environment().put("TENON", Programs.TENON);
    builder.environment().put("JDK_JAVA_OPTIONS", "\"-Djava.io.tmpdir=" + temporary + "\"");
    return Programs.run(builder);
  }

  private void plant(TestBundle bundle, String edit) throws IOException {
    bundle.build(directory.resolve("wrong.jar"));
    Files.writeString(directory.resolve("mine.yaml"), "version: 1\nextends: default\n" + edit);
  }

  private static void assertHas(String text, String part) {
    assertTrue(text.contains(part), part + " in " + text);
  }

  private static List<String> names(Path parent) throws IOException {
    try (Stream<Path> files = Files.list(parent)) {
      return files.map(file -> String.valueOf(file.getFileName())).sorted().toList();
    }
  }

  /** Saves the printed manifest, and runs the program with it. The culprit gets this code. */
  private void assertCured(Result found, String compiler) throws Exception {
    assertEquals(0, found.status(), found.error());
    assertEquals(List.of("mine.yaml", "wrong.jar"), names(directory));
    assertEquals(List.of(), names(temporary));
    Files.writeString(directory.resolve("cure.yaml"), found.output());
    String cured = "\"$TENON\" --bundle wrong.jar --pipeline cure.yaml " + JAVA;
    assertEquals("right Tenon " + compiler + "\n", run(List.of("sh", "-c", cured)).output());
  }

  @Test
  void aPlantedPhaseIsNamedWithItsMethodAndTheRuleCuresTheProgram() throws Exception {
    plant(TestBundle.phase("swapper", SWAP), "insert: [{phase: swapper, after: inliner}]");
    String test = "\"$TENON\" --bundle wrong.jar --pipeline mine.yaml " + JAVA + " | grep -q right";
    Result found = tenon("bisect", "--test", test);
    assertHas(found.error(), "Phase: 'swapper', in \"" + CULPRIT + "\"");
    assertCured(found, "Tenon");
  }

  @Test
  @Tag("long")
  void aPassThatCrashesPlainJavaIsFoundInAMethodThatHasARuleAlready() throws Exception {
    String source =
        """
        public class Smasher implements Pass {
          public Description description() { return Description.of("smasher", "For a test."); }
          public void run(CodeUnit unit, Context context) {
            if (unit.function().name().contains("shortfall")) {
              // Each ret becomes a hlt.
              byte[] bytes = unit.code().bytes();
              for (int i = 0; i < bytes.length; i++) {
                bytes[i] = bytes[i] == (byte) 0xc3 ? (byte) 0xf4 : bytes[i];
              }
            }
          }
        }
        """;
    plant(
        new TestBundle("vendor.smasher").component("Smasher", "Pass", source),
        """
        methods:
          - match: "*::short*"
            pipeline: {extends: minimal, insert: [{phase: smasher, after: encoding}]}
        """);
    String test = JAVA.replace("java ", "java -XX:-CreateCoredumpOnCrash ");
    Result found =
        tenon("--bundle", "wrong.jar", "--pipeline", "mine.yaml", "bisect", "--test", test);
    assertHas(found.error(), "Phase: 'smasher', in \"" + CULPRIT + "\"");
    assertFalse(found.output().contains("inliner"), found.output());
    assertCured(found, "Tenon");
  }

  @Test
  @Tag("long")
  void aMethodThatTheTargetBreaksIsKeptFromTenon() throws Exception {
    String source =
        """
        public class Askew implements Target {
          private final Target base = new dev.tenon.target.x86.X86Target();
          public Description description() {
            return Description.of("askew", "For a test.").requiring(Description.RESHAPED);
          }
          public boolean supports(Op op, Kind kind, Machine machine) {
            return base.supports(op, kind, machine);
          }
          public List<Pass> passes() {
            List<Pass> passes = new ArrayList<>(base.passes());
            Pass selection = passes.getFirst();
            passes.set(0, Pass.of(selection.description(), (unit, context) -> {
              swap(unit.function());
              selection.run(unit, context);
            }));
            return passes;
          }
          private static void swap(Function function) { %s }
        }
        """
            .formatted(SWAP);
    plant(new TestBundle("vendor.askew").component("Askew", "Target", source), "target: askew");
    String test = "tenon --bundle wrong.jar --pipeline mine.yaml " + JAVA + " | grep -q right";
    Result found = tenon("bisect", "--test", "tenon --wait java -version && " + test);
    assertHas(found.output(), CULPRIT + "\"\n    pipeline: none\n");
    assertCured(found, "C1");
  }

  @Test
  void randomPipelinesAreRefusedAndAnOldCrashLogStays() throws Exception {
    String test = "touch -d yesterday hs_err_pid$$.log; exec \"$TENON\" --stress all java -version";
    Result refused = tenon("bisect", "--test", test);
    assertEquals(2, refused.status(), refused.error());
    assertHas(refused.error(), "leaving out any phase draws another pipeline");
    assertHas(names(directory).toString(), "hs_err_pid");
  }

  @Test
  void aCommandWithoutAJvmIsExplained() throws Exception {
    Result missing = tenon("bisect", "--test", "./no-such-script");
    assertEquals(2, missing.status(), missing.error());
    assertHas(missing.error(), "no-such-script");

    Result endless = tenon("bisect", "--timeout", "0.1", "--test", "sleep 6000 | cat");
    assertEquals(1, endless.status(), endless.error());
    assertHas(endless.error(), "the command starts no JVM that Tenon can join");
    assertEquals(List.of(), names(temporary));
  }

  @Test
  @Tag("long")
  void plainJavaIsGivenTenon() throws Exception {
    Result result = tenon("bisect", "--test", JAVA + " | grep wrong");
    assertEquals(new Result(1, "", result.error()), result);
    assertHas(result.error(), "it starts no Tenon, so each of its JVMs gets one ... fails");
    assertHas(result.error(), "fails even if Tenon compiles nothing");
  }
}
