package dev.tenon.itests.jit;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A JDK on which tests run their programs: this one, or one for AArch64 under qemu.
 *
 * @param cpu the processor that qemu emulates, or nothing
 */
public record Jdk(String cpu) {
  public static final Jdk HERE = new Jdk("");

  /** With the atomic instructions of LSE. */
  public static final Jdk AARCH64 = new Jdk("neoverse-n1");

  /** With none but those of the first version of the architecture. */
  public static final Jdk OLD_AARCH64 = new Jdk("cortex-a72");

  /** With pointer authentication, and with SVE, for which HotSpot saves registers otherwise. */
  public static final Jdk NEW_AARCH64 = new Jdk("max,pauth-impdef=on,sve256=on");

  /** Where {@code tools/install} puts it. */
  private static final Path EMULATED_HOME =
      Path.of(
          variable("XDG_CACHE_HOME", variable("HOME", "/tmp") + "/.cache"), "tenon/aarch64-jdk");

  private static final int EMULATION_SLOWDOWN = 20;

  private static String variable(String name, String otherwise) {
    String value = System.getenv(name);
    return value == null || value.isEmpty() ? otherwise : value;
  }

  public boolean isEmulated() {
    return !cpu.isEmpty();
  }

  /**
   * A new command that starts Tenon's launcher with these arguments. Under emulation the compiler
   * is too slow for its usual budgets.
   */
  public List<String> tenon(String... arguments) {
    List<String> command = command(Programs.TENON);
    if (isEmulated()) {
      command.addAll(List.of("--time-budget", "600", "--phase-budget", "600"));
    }
    command.addAll(List.of(arguments));
    return command;
  }

  /** A new command that starts a plain JVM with these arguments. */
  public List<String> java(String... arguments) {
    return command(isEmulated() ? EMULATED_HOME + "/bin/java" : Programs.JAVA, arguments);
  }

  /** How long to wait here for what a real processor is given so long for. */
  public Duration patience(Duration usual) {
    return isEmulated() ? usual.multipliedBy(EMULATION_SLOWDOWN) : usual;
  }

  private List<String> command(String program, String... arguments) {
    List<String> command = new ArrayList<>();
    if (isEmulated()) {
      assertTrue(Files.isDirectory(EMULATED_HOME), "./check installs " + EMULATED_HOME);
      command.addAll(List.of("env", "TENON_JDK=" + EMULATED_HOME, "QEMU_CPU=" + cpu));
    }
    command.add(program);
    command.addAll(List.of(arguments));
    return command;
  }
}
