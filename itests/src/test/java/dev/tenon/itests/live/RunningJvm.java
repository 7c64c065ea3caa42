package dev.tenon.itests.live;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Jdk;
import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import dev.tenon.runtime.control.ControlClient;
import dev.tenon.runtime.control.Reply;
import dev.tenon.runtime.control.StateDirectory;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of the test programs, running on Tenon while a test controls it. The program answers each
 * line of its input with one line of output, and exits at the end of its input.
 */
public final class RunningJvm implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final Duration PAUSE = Duration.ofMillis(20);
  private static final AtomicInteger commands = new AtomicInteger();

  private final String name;
  private final Duration patience;
  private final Duration pause;
  private final ProcessBuilder builder;
  private final Process process;
  private int answers;

  /**
   * Launches {@code tenon OPTIONS java JAVA-ARGUMENTS}, with the test programs on the class path.
   *
   * @param name begins the names of the files that the run leaves in {@link Programs#WORK}
   */
  public RunningJvm(String name, List<String> options, String... javaArguments) throws IOException {
    this(Jdk.HERE, name, options, javaArguments);
  }

  /** The same on any JDK. */
  public RunningJvm(Jdk jdk, String name, List<String> options, String... javaArguments)
      throws IOException {
    this.name = name;
    this.patience = jdk.patience(PATIENCE);
    this.pause = jdk.patience(PAUSE);
    List<String> command = jdk.tenon();
    command.addAll(options);
    command.addAll(List.of("java", "-cp", Programs.CLASSES.toString()));
    command.addAll(Programs.ACCESS);
    command.addAll(List.of(javaArguments));
    builder = Programs.process(name, command);
    process = builder.start();
  }

  /** Runs the command line. Paths may be given as they are. */
  public static Result tenon(Object... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(Programs.TENON));
    for (Object argument : arguments) {
      command.add(argument.toString());
    }
    return Programs.run(Programs.process("command-" + commands.incrementAndGet(), command));
  }

  /** Polls until the condition holds, and fails if it never does. */
  public static void await(String what, Callable<Boolean> condition) throws Exception {
    await(what, PATIENCE, PAUSE, condition);
  }

  private static void await(
      String what, Duration patience, Duration pause, Callable<Boolean> condition)
      throws Exception {
    long deadline = System.nanoTime() + patience.toNanos();
    while (!condition.call()) {
      assertTrue(System.nanoTime() - deadline < 0, "gave up waiting until " + what);
      Thread.sleep(pause);
    }
  }

  public long pid() {
    return process.pid();
  }

  /** Runs {@code tenon ctl PID ARGUMENTS}. */
  public Result ctl(Object... arguments) throws Exception {
    List<Object> words = new ArrayList<>(List.of("ctl", pid()));
    words.addAll(List.of(arguments));
    return tenon(words.toArray());
  }

  /** Sends a command as {@code ctl} would, but without a JVM of its own. Paths must be absolute. */
  public Reply send(Object... words) throws Exception {
    return ControlClient.send(
        socket(), List.of(words).stream().map(Object::toString).toList(), patience);
  }

  /** Sends a command that must succeed, and returns its output. */
  public String order(Object... words) throws Exception {
    Reply reply = send(words);
    assertEquals(0, reply.status(), reply.trace());
    return reply.text();
  }

  /** The status, as JSON. */
  public String status() throws Exception {
    return order("status", "json");
  }

  /** The first number under this key in the status. */
  public long count(String key) throws Exception {
    String json = status();
    Matcher member = Pattern.compile("\"" + key + "\": ([0-9]+)").matcher(json);
    assertTrue(member.find(), key + " in " + json);
    return Long.parseLong(member.group(1));
  }

  /** Waits until the socket is open. */
  public Path socket() throws Exception {
    StateDirectory state = StateDirectory.at(null);
    awaitAlive(
        "the socket is open",
        () -> {
          Path socket = state.sockets().get(pid());
          return socket != null && ControlClient.isListening(socket);
        });
    return state.sockets().get(pid());
  }

  /** Sends the program a line, and returns its answer. */
  public String ask(String line) throws Exception {
    process.getOutputStream().write((line + "\n").getBytes(StandardCharsets.UTF_8));
    process.getOutputStream().flush();
    Path output = builder.redirectOutput().file().toPath();
    int index = answers++;
    awaitAlive(
        "it answers " + line, () -> Files.readString(output).split("\n", -1).length > index + 1);
    return Files.readAllLines(output).get(index);
  }

  /** Its standard output so far. */
  public String output() throws IOException {
    return Files.readString(builder.redirectOutput().file().toPath());
  }

  /** Its standard error so far. */
  public String errors() throws IOException {
    return Files.readString(builder.redirectError().file().toPath());
  }

  /** Ends its input, and waits for its exit. */
  public Result finish() throws Exception {
    process.getOutputStream().close();
    return Programs.await(builder, process);
  }

  /** Kills it if it still runs. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  /** As {@link #await}, for as long as this JVM may need, and while it runs. */
  public void awaitAlive(String what, Callable<Boolean> condition) throws Exception {
    await(
        what + " in " + name,
        patience,
        pause,
        () -> {
          assertTrue(process.isAlive(), name + " has ended: " + errors());
          return condition.call();
        });
  }
}
