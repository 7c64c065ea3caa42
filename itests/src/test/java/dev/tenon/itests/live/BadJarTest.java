package dev.tenon.itests.live;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import dev.tenon.runtime.control.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each unusable jar is refused in the same plain words at launch and in a running JVM. */
class BadJarTest {
  private static final String PHASE =
      """
      public class Broken implements Phase {
        %s
        public Description description() { return %s; }
        public void run(Function function, Context context) {}
      }
      """;

  @TempDir static Path directory;

  private static RunningJvm jvm;

  @BeforeAll
  static void start() throws Exception {
    jvm = new RunningJvm("bad-jars", List.of(), "applications.Idle");
    TestBundle.phase("acme", "").build(jar("good"));
    byte[] good = Files.readAllBytes(jar("good"));
    Files.write(jar("truncated"), Arrays.copyOf(good, good.length / 2));
    zeros("plain", 1);
    zeros("huge", 256);
    // The central directory's record of the unpacked size, made to say one byte.
    byte[] lying = Files.readAllBytes(zeros("lying", 2));
    int size = lying.length - 22 - "zeros".length() - 46 + 24;
    System.arraycopy(new byte[] {1, 0, 0, 0}, 0, lying, size, 4);
    Files.write(jar("lying"), lying);
    Files.copy(Programs.HOME.resolve("lib/platform/ir-api.jar"), jar("api"));
    withHeader("future", "Import-Package", "dev.tenon.plugin;version=\"[7.0,8)\"");
    withHeader("prying", "Import-Package", "dev.tenon.analysis.internal");
    withHeader("outdated", "Import-Package", "dev.tenon.platform;internal=0.9.0");
    withHeader("needy", "Import-Package", "com.acme.util");
    withHeader("java", "Require-Capability", "osgi.ee;filter:=\"(&(osgi.ee=JavaSE)(version=99))\"");
    withHeader("version", "Bundle-Version", "one");
    withHeader("lost", "Service-Component", "OSGI-INF/None.xml");
    withHeader("activator", "Bundle-Activator", "vendor.None");
    broken("constructor", "public Broken() { throw new IllegalStateException(\"no licence\"); }");
    broken("initializer", "static final int SIZE = Integer.parseInt(\"x\");");
    new TestBundle("vendor.broken")
        .component("Broken", "Phase", PHASE.formatted("", "List.<Description>of().getFirst()"))
        .build(jar("nameless"));
  }

  @AfterAll
  static void nothingWasPrintedInTheApplication() throws Exception {
    try (RunningJvm ending = jvm) {
      assertEquals(new Result(0, "", ""), ending.finish());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          truncated   | true  | truncated, damaged or not a jar
          plain       | true  | not a bundle
          future      | true  | another API version: it needs dev.tenon.plugin 7.0.0, but there is 1.
          constructor | true  | component vendor.Broken failed to start: java.lang.IllegalStateException: no licence
          huge        | true  | must be under 256 MB unpacked
          absent      | false | no such file or directory
          lying       | false | zeros does not match its size and checksum
          api         | false | which is API and cannot be swapped
          needy       | false | it needs the package com.acme.util, which no installed bundle offers
          prying      | false | it uses dev.tenon.analysis.internal, which is internal to Tenon
          outdated    | false | it uses the internal package dev.tenon.platform of Tenon 0.9.0, but this is 1.
          java        | false | it was built for Java 99
          version     | false | not a valid bundle
          lost        | false | a component failed to start
          activator   | false | it failed to start: java.lang.ClassNotFoundException: vendor.None
          initializer | false | component vendor.Broken failed to start
          nameless    | false | description() threw java.util.NoSuchElementException
          """)
  void aJarIsRefused(String name, boolean atLaunchToo, String cause) throws Exception {
    String message = refusedLive(jar(name) + ": ", cause, "install", jar("good"), jar(name));
    if (atLaunchToo) {
      assertEquals(new Result(2, "", "tenon: " + message + "\n"), launch("--bundle", jar(name)));
    }
  }

  @Test
  void aWrongHashIsRefusedWithTheManifestsLine() throws Exception {
    Path manifest =
        Loaded.write(
            directory,
            "pinned.yaml",
            Loaded.WITH_ACME + "bundles:\n  - {path: good.jar, sha256: " + "ab".repeat(32) + "}\n");
    String message = refusedLive(manifest + ":6: " + jar("good"), "wrong hash", "apply", manifest);
    Result refused = new Result(2, "", "tenon: " + message + "\n");
    assertEquals(refused, jvm.ctl("apply", manifest));
    assertEquals(refused, launch("--pipeline", manifest));
  }

  @Test
  void aPhaseThatFailsItsTrialIsNotPublished() throws Exception {
    TestBundle.phase("acme", "throw new IllegalStateException(\"unfinished\");")
        .build(jar("trial"));
    Path manifest =
        Loaded.write(directory, "trial.yaml", Loaded.WITH_ACME + "bundles:\n  - path: trial.jar\n");
    refusedLive("", "unfinished", "apply", manifest);
  }

  @Test
  void onErrorDefaultWarnsAndCarriesOn() throws Exception {
    List<String> options = List.of("--on-error", "default", "--bundle", jar("constructor") + "");
    try (RunningJvm lenient = new RunningJvm("on-error", options, "applications.Idle")) {
      assertEquals("running", lenient.ask("running"));
      assertTrue(lenient.errors().contains("no licence; using the default"), lenient.errors());
      assertTrue(lenient.status().contains("\"pipeline\": \"default\""), lenient.status());
      assertEquals(0, lenient.finish().status());
    }
  }

  private static String refusedLive(String start, String cause, Object... command)
      throws Exception {
    String before = jvm.order("history", "json");
    Reply reply = jvm.send(command);
    assertEquals(2, reply.status(), reply.toString());
    assertTrue(reply.text().startsWith(start) && reply.text().contains(cause), reply.text());
    assertFalse(reply.text().contains("osgi.") || reply.text().contains("\n"), reply.text());
    assertEquals(before, jvm.order("history", "json"));
    jvm.order("try", "minimal");
    return reply.text();
  }

  private static Result launch(String option, Path file) throws Exception {
    return RunningJvm.tenon(option, file, "java", "-version");
  }

  private static Path jar(String name) {
    return directory.resolve(name + ".jar");
  }

  private static void withHeader(String name, String header, String value) throws IOException {
    new TestBundle("vendor." + name).header(header, value).build(jar(name));
  }

  private static void broken(String name, String member) throws IOException {
    new TestBundle("vendor.broken")
        .component("Broken", "Phase", PHASE.formatted(member, "Description.of(\"broken\", \"\")"))
        .build(jar(name));
  }

  private static Path zeros(String name, int megabytes) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar(name)))) {
      zip.setLevel(Deflater.BEST_SPEED);
      zip.putNextEntry(new ZipEntry("zeros"));
      for (int i = 0; i < megabytes; i++) {
        zip.write(new byte[1 << 20]);
      }
    }
    return jar(name);
  }
}
