package dev.tenon.itests.kit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A user's shell, with no {@code JAVA_HOME}. It starts in a stand-in for a checkout: a copy of the
 * distribution, at a path that XML and the shell would both trip over.
 */
public final class Terminal implements AutoCloseable {
  /** How some commands ended, with both of their streams in the output. */
  public record Outcome(int status, String output) {}

  private static final int PATIENCE_MINUTES = 15;

  private final Path scratch;
  private final Path home;
  private final Process shell;
  private int commands;

  public Terminal(Path scratch) throws IOException {
    this.scratch = scratch;
    Path checkout = scratch.resolve("R&D <new> 'it' \"is\" $HOME __name__");
    home = checkout.resolve("distribution/target/tenon");
    Files.createDirectories(home.getParent());
    try (Stream<Path> files = Files.walk(Programs.HOME)) {
      for (Path file : files.toList()) {
        Path copy = home.resolve(Programs.HOME.relativize(file).toString());
        Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
    Files.createSymbolicLink(checkout.resolve("tenon"), home.resolve("bin/tenon"));
    Files.createSymbolicLink(checkout.resolve("distribution/src"), home);
    ProcessBuilder builder = new ProcessBuilder("bash").directory(checkout.toFile());
    builder.environment().remove("JAVA_HOME");
    builder.environment().put("TENON_JDK", System.getProperty("java.home"));
    builder.environment().put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    builder.environment().put("TMPDIR", scratch.toString());
    builder.environment().put("SCRATCH", scratch.toString());
    shell = builder.redirectErrorStream(true).start();
  }

  /** The copy of the distribution. */
  public Path home() {
    return home;
  }

  public Path directory() throws Exception {
    return Path.of(succeed("pwd").strip());
  }

  /** Types the commands, which stop at the first that fails. Variables and the directory last. */
  public Outcome type(String text) throws Exception {
    String name = "command-" + ++commands;
    Files.writeString(
        scratch.resolve(name),
        "trap 'ended=$?; trap - ERR; return' ERR\n" + text + "\ntrap - ERR\n");
    Writer keyboard = shell.outputWriter();
    String file = "\"$SCRATCH/" + name + "\"";
    keyboard.write("ended=0; . %1$s </dev/null >%1$s.out 2>&1; echo $ended\n".formatted(file));
    keyboard.flush();
    String status =
        CompletableFuture.supplyAsync(() -> shell.inputReader().lines().findFirst().orElse("gone"))
            .completeOnTimeout("hung", PATIENCE_MINUTES, TimeUnit.MINUTES)
            .get();
    String output = Files.readString(scratch.resolve(name + ".out"));
    assertTrue(status.matches("\\d+"), "the shell is " + status + " in\n" + text + output);
    return new Outcome(Integer.parseInt(status), output);
  }

  /** The output of commands that must all succeed. */
  public String succeed(String text) throws Exception {
    Outcome outcome = type(text);
    assertEquals(0, outcome.status(), text + "\n" + outcome.output());
    return outcome.output();
  }

  @Override
  public void close() {
    List<ProcessHandle> children = shell.descendants().toList();
    children.forEach(ProcessHandle::destroy);
    shell.destroyForcibly();
    children.forEach(
        child -> {
          child.onExit().completeOnTimeout(child, 10, TimeUnit.SECONDS).join();
          child.destroyForcibly();
        });
  }
}
