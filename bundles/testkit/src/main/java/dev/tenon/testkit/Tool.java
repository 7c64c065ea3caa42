package dev.tenon.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * A program that a test runs: an assembler, a linker, a C compiler or an emulator. One that is
 * missing fails the test.
 *
 * <p>An argument is any object, by its {@code toString}. A collection stands for its elements.
 *
 * @param program a name on the {@code PATH}, or a file
 */
public record Tool(String program) {
  /** This machine's C compiler. */
  public static final Tool GCC = new Tool("gcc");

  /** This machine's C++ compiler. */
  public static final Tool GXX = new Tool("g++");

  /** The C compiler for AArch64. */
  public static final Tool GCC_AARCH64 = new Tool("aarch64-linux-gnu-gcc");

  /** The C compiler for RV64. */
  public static final Tool GCC_RISCV64 = new Tool("riscv64-linux-gnu-gcc");

  /** Runs a program for AArch64. */
  public static final Tool QEMU_AARCH64 = new Tool("qemu-aarch64");

  /** Runs a program for RV64. */
  public static final Tool QEMU_RISCV64 = new Tool("qemu-riscv64");

  /** LLVM's linker. */
  public static final Tool LLD = llvm("ld.lld");

  /** LLVM's assembler and disassembler. */
  public static final Tool LLVM_MC = llvm("llvm-mc");

  private static final Duration PATIENCE = Duration.ofMinutes(10);

  /** How a run ended. */
  public record Result(int status, String output, String error) {}

  /** One of LLVM's programs, such as {@code llvm-objdump}, in the version that is installed. */
  public static Tool llvm(String name) {
    return new Tool(name + "-19");
  }

  /** The standard output of a run that must succeed. */
  public String run(Object... arguments) {
    return pipe("", arguments);
  }

  /** As {@link #run}, with a text for the standard input. */
  public String pipe(String input, Object... arguments) {
    Result result = attempt(input, arguments);
    assertEquals(
        0,
        result.status(),
        () -> String.join(" ", command(arguments)) + " failed:\n" + result.error());
    return result.output();
  }

  /** Runs the program on a text, and gives however it ends. */
  public Result attempt(String input, Object... arguments) {
    try {
      Path directory = Files.createTempDirectory("tenon-tool");
      Path in = Files.writeString(directory.resolve("in"), input);
      Path out = directory.resolve("out");
      Path err = directory.resolve("err");
      try {
        ProcessBuilder builder =
            new ProcessBuilder(command(arguments))
                .redirectInput(in.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        return new Result(await(start(builder)), read(out), read(err));
      } finally {
        for (Path file : List.of(in, out, err, directory)) {
          Files.deleteIfExists(file);
        }
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private List<String> command(Object... arguments) {
    List<String> command = new ArrayList<>(List.of(program));
    for (Object argument : arguments) {
      Collection<?> words = argument instanceof Collection<?> many ? many : List.of(argument);
      words.forEach(word -> command.add(word.toString()));
    }
    return command;
  }

  private Process start(ProcessBuilder builder) {
    try {
      return builder.start();
    } catch (IOException missing) {
      throw new AssertionError(
          "cannot run " + program + ". Tenon's ./check installs the tools of its tests.", missing);
    }
  }

  private int await(Process process) {
    try {
      assertTrue(process.waitFor(PATIENCE), program + " hangs");
      return process.exitValue();
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
      throw new AssertionError("interrupted while " + program + " ran", interruption);
    } finally {
      process.destroyForcibly();
    }
  }

  /** A program that crashes may leave bytes that are no text. */
  private static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
  }
}
