package dev.tenon.itests.tooling;

import static dev.tenon.itests.jit.Programs.WORK;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import dev.tenon.itests.live.TestBundle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tenon starts although another thread is in the middle of JVMCI's search for compilers. */
class EarlyJvmciTest {
  /** An agent that begins the search, and a locator that holds it up until Tenon has joined in. */
  private static final String SLOW =
      """
      import jdk.vm.ci.services.JVMCIServiceLocator;
      public class Slow {
        static final java.util.concurrent.Semaphore SEARCHING = new java.util.concurrent.Semaphore(0);
        public static void premain(String options) {
          new Thread(() -> JVMCIServiceLocator.getProviders(Slow.class)).start();
          SEARCHING.acquireUninterruptibly();
        }
        public static void main(String[] arguments) {
          System.out.print("started");
        }
        public static class Locator extends JVMCIServiceLocator {
          public Locator() throws InterruptedException {
            SEARCHING.release();
            while (Thread.getAllStackTraces().values().stream().flatMap(java.util.Arrays::stream)
                .noneMatch(frame -> frame.getClassName().endsWith(".CompilerModules"))) {
              Thread.sleep(10);
            }
            Thread.sleep(200);
          }
          protected <S> S getProvider(Class<S> service) {
            return null;
          }
        }
      }
      """;

  @Test
  void theTwoDoNotDeadlock() throws Exception {
    Path classes = WORK.resolve("slow-locator");
    Path services = Files.createDirectories(classes.resolve("META-INF/services"));
    Files.writeString(services.resolve("jdk.vm.ci.services.JVMCIServiceLocator"), "Slow$Locator");
    Programs.tool(
        "javac",
        "--add-modules=jdk.internal.vm.ci",
        "--add-exports=jdk.internal.vm.ci/jdk.vm.ci.services=ALL-UNNAMED",
        Files.writeString(classes.resolve("Slow.java"), SLOW).toString());
    new TestBundle("slow").header("Premain-Class", "Slow").build(WORK.resolve("slow.jar"));
    // These options must come before Tenon's. Beside C2, no compiler thread searches first.
    Result flags =
        Programs.run(
            Programs.process(
                "slow-flags", List.of(Programs.TENON, "--wait", "--only", "Slow::*", "flags")));
    Files.writeString(WORK.resolve("slow.flags"), flags.output());
    List<String> command =
        List.of(
            Programs.JAVA,
            "-Xbootclasspath/a:slow-locator",
            "-javaagent:slow.jar",
            "@slow.flags",
            "Slow");
    Result result = Programs.run(Programs.process("slow", command));
    assertEquals(new Result(0, "started", ""), result);
  }
}
