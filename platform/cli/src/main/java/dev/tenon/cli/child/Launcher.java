package dev.tenon.cli.child;

import dev.tenon.runtime.Home;
import dev.tenon.runtime.InputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The launcher script with some of its options.
 *
 * @param where what an error calls these options
 */
public record Launcher(Home home, List<String> options, String where) {
  private static final String VARIABLE = "JAVA_TOOL_OPTIONS";
  private static final String OWN_PREFIX = "tenon: ";
  private static final Path JDK = Path.of(System.getProperty("java.home"));

  /** The same with more options, which win over the earlier ones. */
  public Launcher with(String... more) {
    List<String> all = new ArrayList<>(options);
    all.addAll(List.of(more));
    return new Launcher(home, all, where);
  }

  /** The JVM options that {@code tenon flags} prints. */
  public String flags() throws IOException, InterruptedException {
    return run(where, "flags");
  }

  /** Starts a JVM that does nothing, and so refuses whatever would stop a launch. */
  public void check() throws IOException, InterruptedException {
    run("cannot launch", "--wait", "java", "-version");
  }

  /** Lets a command find {@code tenon} and {@code java} even if the user's path has neither. */
  public void offer(Map<String, String> environment) {
    String last = home.directory().resolve("bin") + ":" + JDK.resolve("bin");
    environment.merge("PATH", last, (path, more) -> path + ":" + more);
  }

  /** Makes this JDK a command's first choice, and gives the flags to every JVM that it starts. */
  public static void impose(Map<String, String> environment, String flags) {
    environment.merge(VARIABLE, flags, (own, ours) -> own + " " + ours);
    environment.merge("PATH", JDK.resolve("bin").toString(), (path, bin) -> bin + ":" + path);
    environment.put("JAVA_HOME", JDK.toString());
  }

  /** Whether a line of output is just a JVM repeating the flags that were imposed on it. */
  public static boolean isEcho(String line) {
    return line.startsWith("Picked up " + VARIABLE + ": ");
  }

  private String run(String blamed, String... command) throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(with(command).options());
    words.addFirst(home.directory().resolve("bin/tenon").toString());
    ProcessBuilder builder = new ProcessBuilder(words).redirectErrorStream(true);
    builder.environment().put("TENON_JDK", JDK.toString());
    Process script = builder.start();
    String text =
        new String(script.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
    if (script.waitFor() != 0) {
      throw new InputException(blamed, text.replaceFirst("(?m)^" + OWN_PREFIX, ""));
    }
    return text;
  }
}
