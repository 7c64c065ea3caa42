package dev.tenon.itests.live;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import dev.tenon.runtime.control.Reply;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code ps} and {@code ctl}, and the mishaps that the application must not notice. */
class ControlTest {
  @TempDir Path directory;

  @Test
  void anIdleJvmWithNoOptionsCanBeOperated() throws Exception {
    Path jar = TestBundle.phase("acme", "").build(directory.resolve("my acme.jar"));
    Path manifest = Loaded.write(directory, "acme.yaml", Loaded.WITH_ACME);
    try (RunningJvm jvm = new RunningJvm("idle", List.of(), "applications.Idle")) {
      Path socket = jvm.socket();
      assertEquals("rw-------", permissions(socket));
      assertEquals("rwx------", permissions(socket.getParent()));
      assertContains(
          jvm.ctl("status").output(), "generation: 1\n", "health: ok\n", "dev.tenon.parser");
      String row = "(?s).*\n" + jvm.pid() + " +1 +default +applications.Idle\n.*";
      String listing = RunningJvm.tenon("ps").output();
      assertTrue(listing.matches(row), listing);

      assertRefused(jvm.send("rollback", ""), "there is no earlier generation");
      assertRefused(jvm.send("apply", manifest), "acme.yaml:4: unknown phase 'acme'");
      jvm.order("install", jar);
      assertContains(jvm.ctl("apply", "--dry-run", manifest).output(), "nothing changed");
      assertEquals(2, jvm.count("generation"));
      jvm.order("apply", manifest);
      assertRefused(jvm.send("uninstall", "vendor.acme"), "unknown phase 'acme'");
      assertRefused(jvm.send("uninstall", "vendor.acm"), "did you mean 'vendor.acme'?");
      assertRefused(jvm.send("uninstall", "parser"), "it is shipped");
      assertRefused(jvm.send("rollback", 9), "only generations 1 to 3");
      assertEquals(0, jvm.ctl("rollback").status());
      assertContains(jvm.status(), "\"pipeline\": \"default\"", "vendor.acme");
      assertEquals(0, jvm.ctl("uninstall", "acme").status());
      assertFalse(jvm.status().contains("vendor.acme"), jvm.status());

      assertContains(
          RunningJvm.tenon("ctl", "--socket", socket, "status", "--json").output(),
          "\"version\": 1,",
          "\"generation\": 5,",
          "\"compiled\": ");
      assertContains(jvm.ctl("history").output(), "launch default\n", "rollback to 2\n");
      jvm.order("off");
      assertContains(jvm.send("describe").text(), "5\n(off)\n");
      assertEquals(new Result(0, "", ""), jvm.finish());
      assertFalse(Files.exists(socket.getParent()));
      assertEquals(1, jvm.ctl("status").status());
    }
  }

  @Test
  void theHistoryAndItsCopiesAreBounded() throws Exception {
    try (RunningJvm jvm = new RunningJvm("history", List.of(), "applications.Idle")) {
      Path jar = directory.resolve("empty.jar");
      for (int i = 0; i < 20; i++) {
        jvm.order("install", new TestBundle("vendor.empty").header("Build", "" + i).build(jar));
      }
      assertRefused(jvm.send("rollback", 5), "only generations 6 to 21");
      Path copies = jvm.socket().resolveSibling("jars");
      assertEquals(16 + entries(Programs.HOME.resolve("bundles")), entries(copies));
      assertEquals(0, jvm.finish().status());
    }
  }

  @Test
  void aKilledClientsSwapEndsAndOthersQueueBehindIt() throws Exception {
    Path entered = directory.resolve("entered");
    Path gate = directory.resolve("gate");
    Path slow =
        new TestBundle("vendor.slow")
            .component(
                "Slow",
                "Phase",
                """
                public class Slow implements Phase {
                  public Slow() throws Exception {
                    new java.io.File("%s").createNewFile();
                    while (!new java.io.File("%s").exists()) Thread.sleep(10);
                  }
                  public Description description() { return Description.of("slow", ""); }
                  public void run(Function function, Context context) {}
                }
                """
                    .formatted(entered, gate))
            .build(directory.resolve("slow.jar"));
    Path acme = TestBundle.phase("acme", "").build(directory.resolve("acme.jar"));
    try (RunningJvm jvm = Loaded.start("killed-client")) {
      Loaded.awaitRecovery(jvm);
      List<String> command = List.of(Programs.TENON, "ctl", "" + jvm.pid(), "install", "" + slow);
      Process client = Programs.process("killed-client-ctl", command).start();
      try {
        RunningJvm.await("the swap is under way", () -> Files.exists(entered));
      } finally {
        client.destroyForcibly().waitFor();
      }
      List<FutureTask<Result>> rivals =
          List.of(
              new FutureTask<>(() -> jvm.ctl("apply", "minimal")),
              new FutureTask<>(() -> jvm.ctl("install", acme)));
      rivals.forEach(rival -> new Thread(rival).start());
      assertContains(jvm.ctl("status").output(), "generation: 1\n");
      Files.createFile(gate);
      for (FutureTask<Result> rival : rivals) {
        assertEquals(0, rival.get().status(), rival.get().error());
      }
      assertContains(
          jvm.status(), "\"generation\": 4,", "\"minimal\"", "vendor.slow", "vendor.acme");
      Loaded.awaitRecovery(jvm);
      Loaded.finish(jvm);
    }
  }

  @Test
  void stalledAndConfusedClientsAreDropped() throws Exception {
    try (RunningJvm jvm = new RunningJvm("stalled", List.of(), "applications.Idle")) {
      UnixDomainSocketAddress address = UnixDomainSocketAddress.of(jvm.socket());
      try (SocketChannel stalled = SocketChannel.open(address);
          SocketChannel confused = SocketChannel.open(address);
          SocketChannel greedy = SocketChannel.open(address)) {
        stalled.write(ByteBuffer.wrap(new byte[] {'T', 'N'}));
        confused.write(ByteBuffer.allocate(8));
        greedy.write(ByteBuffer.wrap(new byte[] {'T', 'N', 'C', 1, 127, 0, 0, 0}));
        assertRefused(jvm.send("dance"), "no such command");
        jvm.order("apply", "minimal");
        for (SocketChannel client : List.of(confused, greedy, stalled)) {
          assertEquals(-1, client.read(ByteBuffer.allocate(1)));
        }
      }
      assertEquals(new Result(0, "", ""), jvm.finish());
    }
  }

  @Test
  void whatAKilledJvmLeftIsIgnoredAndThenRemoved() throws Exception {
    Path state = directory.resolve("state");
    List<String> options = List.of("--state-dir", state.toString());
    Path stale;
    try (RunningJvm killed = new RunningJvm("stale", options, "applications.Idle")) {
      stale = killed.socket().toRealPath();
      assertTrue(stale.startsWith(state.toRealPath()), stale.toString());
    }
    assertTrue(Files.exists(stale));
    assertEquals(1, RunningJvm.tenon("ctl", "--socket", stale, "status").status());
    try (RunningJvm jvm = new RunningJvm("after-stale", options, "applications.Idle")) {
      assertEquals(1, jvm.count("generation"));
      assertFalse(Files.exists(stale.getParent()));
      Result listing = RunningJvm.tenon("--state-dir", state, "ps");
      assertEquals(2, listing.output().lines().count(), listing.toString());
      assertEquals(new Result(0, "", ""), jvm.finish());
    }
    assertEquals(0, entries(state));
  }

  @Test
  void anUnusableStateDirectoryCostsOnlyTheSocket() throws Exception {
    Path open = Files.createDirectory(directory.resolve("open"));
    Files.setPosixFilePermissions(open, PosixFilePermissions.fromString("rwxrwxrwx"));
    // Permissions would not stop root, but nobody can make a directory inside a file.
    Path unwritable = Loaded.write(directory, "file", "").resolve("state");
    for (Path state : List.of(open, unwritable)) {
      try (RunningJvm jvm = Loaded.start("no-state", "--state-dir", state.toString())) {
        RunningJvm.await("it compiles", () -> jvm.ask("compiled").equals("true"));
        assertContains(jvm.errors(), "cannot use the state directory", "no control socket");
        assertEquals(0, entries(open));
        assertEquals(0, jvm.finish().status());
      }
    }
  }

  @Test
  void noControlOpensNoSocket() throws Exception {
    List<String> options = List.of("--wait", "--no-control", "--state-dir", directory.toString());
    try (RunningJvm jvm = new RunningJvm("no-control", options, "applications.Idle")) {
      assertEquals("running", jvm.ask("running"));
      assertEquals(0, entries(directory));
      assertEquals(0, jvm.finish().status());
    }
  }

  private static void assertRefused(Reply reply, String cause) {
    assertEquals(2, reply.status(), reply.toString());
    assertContains(reply.text(), cause);
  }

  private static void assertContains(String text, String... parts) {
    for (String part : parts) {
      assertTrue(text.contains(part), part + " in " + text);
    }
  }

  private static String permissions(Path file) throws Exception {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }

  private static long entries(Path parent) throws Exception {
    try (Stream<Path> files = Files.list(parent)) {
      return files.count();
    }
  }
}
