package dev.tenon.itests.sweep;

import static dev.tenon.itests.sweep.Fixtures.assemble;
import static dev.tenon.itests.sweep.Fixtures.jar;
import static dev.tenon.itests.sweep.Fixtures.text;
import static dev.tenon.itests.sweep.Fixtures.withMethod;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs.Result;
import dev.tenon.itests.live.RunningJvm;
import dev.tenon.itests.live.TestBundle;
import java.lang.classfile.CodeBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code tenon sweep} makes of jars and pipelines that are built to be awkward. */
class SweepCommandTest {
  @Test
  void goesDeepButRunsNothing(@TempDir Path scratch) throws Exception {
    Map<String, byte[]> entries = Fixtures.compile(scratch, "Wary", Fixtures.WARY);
    entries.putAll(Fixtures.ownBootstraps());
    Swept swept = Swept.run("wary", jar(scratch.resolve("wary.jar"), entries));
    assertEquals(0, swept.status(), swept.output() + swept.error());
    assertFalse(swept.output().contains("RAN"), swept.output());
    assertTrue(
        swept
            .output()
            .startsWith(
                """
                3 compiled: with a reference that stays unresolved
                    lib.Argument::use()V
                    lib.Constant::use()V
                    lib.Site::use()V
                """),
        swept.output());
    assertTrue(swept.percentParsed() > 95 && swept.percentParsed() < 100, swept.output());
    assertTrue(swept.names("methods").contains("lib.Wary::<clinit>()V"));
  }

  @Test
  void takesJarsAsTheyComeAndDeclinesWhatCannotBeLoaded(@TempDir Path scratch) throws Exception {
    Map<String, byte[]> entries = new HashMap<>();
    entries.put("META-INF/MANIFEST.MF", text("Manifest-Version: 1.0\r\nMulti-Release: true\r\n"));
    entries.put("META-INF/STALE.SF", text("Signature-Version: 1.0\r\n"));
    entries.put("META-INF/STALE.RSA", text("no signature"));
    entries.put("__MACOSX/a/._Child.class", text("attributes"));
    entries.put("module-info.class", text("not read"));
    entries.put("META-INF/versions/9/module-info.class", text("not read"));
    entries.put("a/Versioned.class", withMethod("a.Versioned", "base"));
    entries.put("META-INF/versions/17/a/Versioned.class", withMethod("a.Versioned", "current"));
    entries.put("META-INF/versions/99/a/Versioned.class", withMethod("a.Versioned", "future"));
    entries.put("BOOT-INF/classes/a/Nested.class", withMethod("a.Nested", "run"));
    entries.put("org/slf4j/Logger.class", withMethod("org.slf4j.Logger", "own"));
    entries.put("dev/tenon/boot/Exit.class", withMethod("dev.tenon.boot.Exit", "own"));
    entries.put("java/lang/Math.class", withMethod("java.lang.Math", "own"));
    entries.put("a/Child.class", assemble("a.Child", "b.Parent", "run", _ -> {}));
    entries.put("a/Orphan.class", assemble("a.Orphan", "picocli.CommandLine", "run", _ -> {}));
    entries.put(
        "a/Wrong.class",
        assemble("a.Wrong", "java.lang.Object", "run", code -> code.iconst_0().monitorenter()));
    entries.put(
        "a/Locker.class", assemble("a.Locker", "java.lang.Object", "run", SweepCommandTest::lock));
    Path libraries = Files.createDirectory(scratch.resolve("more jars"));
    jar(libraries.resolve("b.jar"), Map.of("b/Parent.class", withMethod("b.Parent", "other")));

    String jar = jar(scratch.resolve("odd.jar"), entries);
    Swept swept = Swept.run("odd", jar, "-cp", libraries + "/*", "--pipeline", "minimal");
    assertEquals(0, swept.status(), swept.output() + swept.error());
    assertEquals(
        List.of(
            "a.Child::run()V",
            "a.Nested::run()V",
            "a.Versioned::current()V",
            "dev.tenon.boot.Exit::own()V",
            "org.slf4j.Logger::own()V"),
        swept.names("methods"));
    Map<String, Integer> reasons =
        Map.of(
            "missing supertype", 1,
            "class cannot be loaded", 1,
            "class fails verification", 1,
            "unbalanced monitors", 1);
    assertEquals(reasons, swept.stats().get("declined"));
    for (String reason : reasons.keySet()) {
      LibrariesTest.requireDocumented(reason);
    }
    String orphan = "1 declined: missing supertype\n    a.Orphan: needs picocli.CommandLine\n";
    assertTrue(swept.output().contains(orphan), swept.output());
    assertTrue(swept.error().endsWith("\nsweep: 9 of 9, 0 failed\n"), swept.error());
  }

  private static void lock(CodeBuilder code) {
    code.ldc("lock").monitorenter();
  }

  @Test
  void groupsTheFailuresOfAPlantedPhase(@TempDir Path scratch) throws Exception {
    String body =
        """
        if (function.name().contains("throwing")) throw new Error("no " + function.name());
        if (function.name().contains("breaking")) function.entry().terminator().remove();
        """;
    TestBundle.phase("planted", body).build(scratch.resolve("planted.jar"));
    Path manifest =
        Files.writeString(
            scratch.resolve("planted.yaml"),
            "version: 1\nphases: [parser, planted, lowering, reshaping]\n");
    Map<String, byte[]> entries = new HashMap<>();
    List<String> methods =
        List.of("throwing", "throwing", "throwing", "throwing", "breaking", "fine", "skipped");
    for (int i = 0; i < methods.size(); i++) {
      entries.put("C" + i + ".class", withMethod("C" + i, methods.get(i)));
    }
    Swept swept =
        Swept.run(
            "planted",
            jar(scratch.resolve("victims.jar"), entries),
            "--pipeline=" + manifest,
            "--bundle=" + scratch.resolve("planted.jar"),
            "--report=" + scratch.resolve("report"),
            "--only=*::*ing",
            "--only=C5::fine()V");
    assertEquals(1, swept.status(), swept.output() + swept.error());
    assertEquals(
        """
        4 failed: planted: java.lang.Error: no C0::throwing()V
            C0::throwing()V
            C1::throwing()V
            C2::throwing()V
        1 failed: planted: it broke the IR
            C4::breaking()V
        1 of 6 compiled (16.66%), 0 declined, 5 failed; 100.00% of their bytecode parsed
        """,
        swept.output().replaceAll("(it broke the IR).*", "$1"));
    assertEquals(5, swept.stats().get("failed"));
    List<String> reported = Files.readAllLines(scratch.resolve("report/tenon-run-1/remarks.jsonl"));
    assertEquals(6, reported.size());
    assertEquals(5, reported.stream().filter(line -> line.contains("\"failed\"")).count());
  }

  @Test
  void followsLinksAndTellsARunawayPhaseFromAMethodOverBudget(@TempDir Path scratch)
      throws Exception {
    String body = "while (function.name().contains(\"endless\")) function.newBlock();";
    Path planted = TestBundle.phase("runaway", body).build(scratch.resolve("runaway.jar"));
    Path manifest =
        Files.writeString(
            scratch.resolve("runaway.yaml"),
            "version: 1\nphases: [parser, runaway, lowering, reshaping]\n");
    Path elsewhere = Files.createDirectory(scratch.resolve("elsewhere"));
    Files.write(elsewhere.resolve("A.class"), withMethod("a.A", "endless"));
    Path classes = Files.createDirectory(scratch.resolve("classes"));
    Files.createSymbolicLink(classes.resolve("a"), elsewhere);

    Swept runaway =
        Swept.run("runaway", classes.toString(), "--pipeline=" + manifest, "--bundle=" + planted);
    assertEquals(1, runaway.status(), runaway.output() + runaway.error());
    assertTrue(runaway.output().startsWith("1 failed: runaway: "), runaway.output());

    Result tight = RunningJvm.tenon("--size-budget", 1, "sweep", classes);
    assertEquals(0, tight.status(), tight.error());
    assertTrue(
        tight.output().startsWith("1 compiled: over budget, so with the minimal pipeline\n"),
        tight.output());
  }

  @Test
  void refusesWhatItCannotUse(@TempDir Path scratch) throws Exception {
    String good = jar(scratch.resolve("good.jar"), Map.of("A.class", withMethod("A", "run")));
    refused("jrt:/java.bass: this JDK has no such module", "jrt:/java.bass");
    refused("not a valid jar", Files.writeString(scratch.resolve("text.jar"), "text").toString());
    refused(
        "the class file of A is unusable",
        jar(scratch.resolve("broken.jar"), Map.of("A.class", text("text"))));
    refused("absent.jar: no such file", good, "-cp", "absent.jar");
    refused("no method matches --only", good, "--only", "B::*");
    refused("--target: unknown target 'z80'", good, "--target", "z80");
  }

  private static void refused(String message, String... arguments) throws Exception {
    Swept swept = Swept.run("refused", arguments);
    assertEquals(2, swept.status(), swept.error());
    assertTrue(swept.error().contains(message), swept.error());
    assertEquals("", swept.output());
  }
}
