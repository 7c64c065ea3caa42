package dev.tenon.conformance;

import dev.tenon.testkit.Tool;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to link and run a machine's programs.
 *
 * @param compiler a C compiler that takes gcc's options and can link statically
 * @param emulator takes its options and then a program; null if this machine can run that itself
 */
public record Toolchain(Tool compiler, @Nullable Tool emulator, List<String> emulatorOptions) {
  /** For the machine that the tests run on. */
  public static final Toolchain LOCAL = new Toolchain(Tool.GCC, null, List.of());

  /** For another machine. */
  public static Toolchain emulated(Tool compiler, Tool emulator, String... emulatorOptions) {
    return new Toolchain(compiler, emulator, List.of(emulatorOptions));
  }

  /** Runs a program on a text. */
  public Tool.Result run(Path program, String input) {
    return emulator == null
        ? new Tool(program.toString()).attempt(input)
        : emulator.attempt(input, emulatorOptions, program);
  }
}
