package dev.tenon.itests.kernels;

import dev.tenon.itests.kit.VendorTarget;
import dev.tenon.testkit.Tool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A target and a processor, with the tools that link and run its programs here. */
@SuppressWarnings("ImmutableEnumChecker") // Nothing writes to its tools or options.
enum Platform {
  X86_64(Tool.GCC, null, "--target", "x86-64"),
  THIS_PROCESSOR(Tool.GCC, null, "--target", "x86-64", "--cpu", "native"),
  AARCH64(Tool.GCC_AARCH64, Tool.QEMU_AARCH64, "--target", "aarch64"),
  RV64(Tool.GCC_RISCV64, Tool.QEMU_RISCV64, "--target", "rv64");

  private final Tool gcc;
  private final Tool emulator;
  private final String[] options;

  Platform(Tool gcc, Tool emulator, String... options) {
    this.gcc = gcc;
    this.emulator = emulator;
    this.options = options;
  }

  /** Those of {@code tenon compile}. */
  List<String> options() throws Exception {
    List<String> all = new ArrayList<>(List.of(options));
    if (this == RV64) {
      all.add("--bundle=" + VendorTarget.jar());
    }
    return all;
  }

  Tool gcc() {
    return gcc;
  }

  /** Makes a program of sources, objects and options for gcc. */
  Path link(Path program, Object... parts) {
    gcc.run(emulator == null ? List.of() : "-static", "-o", program, List.of(parts), "-lm");
    return program;
  }

  Tool.Result run(Path program, String input) {
    return emulator == null
        ? new Tool(program.toString()).attempt(input)
        : emulator.attempt(input, program);
  }
}
