package dev.tenon.itests.sweep;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Sweeps what javac, kotlinc and scalac have written, for each target. The build supplies the jars.
 */
@ParameterizedClass
@ValueSource(strings = {"x86-64", "aarch64"})
class LibrariesTest {
  private static final String KOTLIN = "kotlin.Unit";
  private static final String COROUTINES = "kotlinx.coroutines.Job";
  private static final String SCALA = "scala.Option";

  @Parameter String target;

  /** A sweep's counts. */
  private record Counts(int compiled, int declined) {
    Counts plus(Counts other) {
      return new Counts(compiled + other.compiled, declined + other.declined);
    }

    void requireNearlyAllOf(int leastMethods) {
      assertTrue(compiled >= leastMethods, toString());
      assertTrue(declined * 1000L <= compiled + declined, toString());
    }
  }

  @Test
  void someOfTheJdkWithItsLoops() throws Exception {
    String options =
        "--osr --only java.util.concurrent.ConcurrentHashMap::* --only java.lang.FdLibm$*::*";
    sweep("jdk-share", "jrt:/java.base", options).requireNearlyAllOf(150);
  }

  @Test
  void someCoroutinesWithNoSpeculation() throws Exception {
    String options = "--no-speculation --only kotlinx.coroutines.flow.FlowKt__Delay*::*";
    sweep("coroutines-share", jar(COROUTINES), options, "-cp", jar(KOTLIN)).requireNearlyAllOf(50);
  }

  @Test
  @Tag("long")
  void javaBase() throws Exception {
    sweep("java.base", "jrt:/java.base", "").requireNearlyAllOf(55_000);
  }

  @Test
  @Tag("long")
  void javac() throws Exception {
    sweep("jdk.compiler", "jrt:/jdk.compiler", "").requireNearlyAllOf(12_000);
  }

  @Test
  @Tag("long")
  void kotlinWithCoroutines() throws Exception {
    sweep("kotlin", jar(KOTLIN), "")
        .plus(sweep("coroutines", jar(COROUTINES), "", "-cp", jar(KOTLIN)))
        .requireNearlyAllOf(13_000);
  }

  @Test
  @Tag("long")
  void scala() throws Exception {
    sweep("scala", jar(SCALA), "").requireNearlyAllOf(40_000);
  }

  /** Loops and lost bets make other graphs of the same methods. */
  @ParameterizedTest
  @ValueSource(strings = {"default", "minimal"})
  @Tag("long")
  void loopsWithNoSpeculation(String pipeline) throws Exception {
    String options = "--osr --no-speculation --pipeline " + pipeline;
    sweep("cautious-jdk-" + pipeline, "jrt:/java.base", options + " --only java.util.*::*");
    sweep("cautious-coroutines-" + pipeline, jar(COROUTINES), options, "-cp", jar(KOTLIN));
  }

  /** Nothing may fail, the sweep must be deep, and the docs must list each reason to decline. */
  private Counts sweep(String name, String source, String options, String... paths)
      throws Exception {
    List<String> arguments = new ArrayList<>(List.of(options.split(" ", -1)));
    arguments.remove("");
    arguments.addAll(List.of("--target", target, source));
    arguments.addAll(List.of(paths));
    Swept swept = Swept.run(name + "-" + target, arguments.toArray(String[]::new));
    assertEquals(0, swept.status(), swept.output() + swept.error());
    assertEquals(List.of(), swept.names("failures"));
    assertTrue(swept.percentParsed() > 90, swept.output());
    int declined = 0;
    for (Map.Entry<?, ?> reason : ((Map<?, ?>) swept.stats().get("declined")).entrySet()) {
      requireDocumented(String.valueOf(reason.getKey()));
      declined += (Integer) reason.getValue();
    }
    return new Counts(swept.names("methods").size(), declined);
  }

  /** A reason must begin a row in one of the tables of reasons. */
  static void requireDocumented(String reason) throws Exception {
    StringBuilder docs = new StringBuilder();
    for (String page : List.of("sweep.md", "parser.md", "hotspot.md")) {
      docs.append(Files.readString(Path.of("../docs", page)));
    }
    assertTrue(docs.indexOf("\n| `" + reason + "`") >= 0, "the docs do not list: " + reason);
  }

  private static String jar(String className) throws Exception {
    Class<?> type = Class.forName(className, false, LibrariesTest.class.getClassLoader());
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }
}
