package dev.tenon.itests.live;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --watch}, with files that change as editors and mounted configuration change them. */
class WatchTest {
  private static final String MINIMAL = "version: 1\nextends: minimal\n";
  private static final String WITH_JAR = Loaded.WITH_ACME + "bundles:\n  - path: acme.jar\n";

  @TempDir Path directory;

  @Test
  void aRenameAndAReplacedLinkAreSeen() throws Exception {
    Path first = Files.createDirectory(directory.resolve("first"));
    Path second = Files.createDirectory(directory.resolve("second"));
    Loaded.write(first, "jit.yaml", "version: 1\nextends: default\n");
    Loaded.write(second, "jit.yaml", Loaded.WITH_ACME + "bundles:\n  - path: " + jar("") + "\n");
    Path data = Files.createSymbolicLink(directory.resolve("data"), first);
    Path manifest =
        Files.createSymbolicLink(directory.resolve("jit.yaml"), Path.of("data/jit.yaml"));
    try (RunningJvm jvm = watching("watch-links", manifest)) {
      Files.move(Loaded.write(first, "new", MINIMAL), first.resolve("jit.yaml"), ATOMIC_MOVE);
      awaitGeneration(jvm, 2);
      Files.move(Files.createSymbolicLink(directory.resolve("new"), second), data, ATOMIC_MOVE);
      awaitGeneration(jvm, 3);
      assertTrue(jvm.status().contains("vendor.acme"), jvm.status());
      jar("function.name();");
      awaitGeneration(jvm, 4);
      assertEquals("", jvm.finish().error());
    }
  }

  /** Declarative Services wakes a thread of its own five seconds after the launch. */
  @Test
  void aFullHeapEndsNoWatchAndBringsNoComplaint() throws Exception {
    Path manifest = Loaded.write(directory, "jit.yaml", "version: 1\nextends: default\n");
    // The first compilation must not meet the full heap, which could break a class initializer.
    List<String> options = List.of("--watch", "--skip=*::*", "--pipeline=" + manifest);
    try (RunningJvm jvm =
        new RunningJvm(
            "watch-full", options, "-Xmx32m", "-XX:+UseSerialGC", "applications.Hoarder")) {
      jvm.ask("6");
      RunningJvm.await("the heap is free", () -> jvm.output().contains("free"));
      Files.writeString(manifest, MINIMAL);
      awaitGeneration(jvm, 2);
      Result result = jvm.finish();
      assertEquals(new Result(0, result.output(), ""), result);
    }
  }

  @Test
  void aHalfWrittenFileChangesNothing() throws Exception {
    Path manifest = Loaded.write(directory, "jit.yaml", MINIMAL);
    Path jar = jar("");
    byte[] bytes = Files.readAllBytes(jar);
    try (RunningJvm jvm = watching("watch-half", manifest)) {
      Files.writeString(manifest, WITH_JAR.substring(0, WITH_JAR.indexOf("after")));
      RunningJvm.await("the manifest is refused", () -> jvm.errors().contains("jit.yaml:4"));
      assertTrue(jvm.status().contains("\"lastRefusal\""), jvm.status());

      Files.write(jar, Arrays.copyOf(bytes, bytes.length / 2));
      Files.writeString(manifest, WITH_JAR);
      RunningJvm.await("the jar is refused", () -> jvm.errors().contains("acme.jar: truncated"));
      assertEquals(1, jvm.count("generation"));

      Files.write(jar, bytes);
      awaitGeneration(jvm, 2);
      RunningJvm.await("the refusal is forgotten", () -> !jvm.status().contains("lastRefusal"));
      assertEquals(2, jvm.finish().error().lines().count(), jvm.errors());
    }
  }

  @Test
  void aManifestThatTheLaunchDidWithoutIsAppliedOnceItIsThere() throws Exception {
    Path manifest = directory.resolve("late.yaml");
    List<String> options = List.of("--watch", "--on-error=default", "--pipeline=" + manifest);
    try (RunningJvm jvm = new RunningJvm("watch-late", options, "applications.Idle")) {
      assertTrue(jvm.status().contains("\"pipeline\": \"default\""), jvm.status());
      Files.writeString(manifest, MINIMAL);
      awaitGeneration(jvm, 2);
      assertTrue(jvm.order("history", "text").contains("watch " + manifest));
      assertEquals(0, jvm.finish().status());
    }
  }

  private Path jar(String body) throws Exception {
    return TestBundle.phase("acme", body).build(directory.resolve("acme.jar"));
  }

  private static RunningJvm watching(String name, Path manifest) throws Exception {
    RunningJvm jvm =
        new RunningJvm(name, List.of("--watch", "--pipeline", "" + manifest), "applications.Idle");
    jvm.ask("running");
    return jvm;
  }

  private static void awaitGeneration(RunningJvm jvm, int number) throws Exception {
    RunningJvm.await("generation " + number, () -> jvm.count("generation") >= number);
    assertEquals(number, jvm.count("generation"));
  }
}
