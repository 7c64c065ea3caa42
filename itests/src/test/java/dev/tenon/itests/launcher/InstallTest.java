package dev.tenon.itests.launcher;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.testkit.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code tools/install}, on a path that has only stand-ins for the programs. */
class InstallTest {
  private static final String MISSING = " qemu-user lld-19";

  @TempDir Path directory;

  @BeforeEach
  void provideAllButTwoPackages() throws IOException {
    for (String name :
        List.of(
            "gcc",
            "g++",
            "llvm-mc-19",
            "clang-19",
            "aarch64-linux-gnu-gcc",
            "riscv64-linux-gnu-gcc")) {
      program(name, "");
    }
    program("chromium", "");
    program("npx", "");
    program("perf", "");
    program("id", "echo 0");
    program("env", "shift; exec \"$@\"");
    program("tenon/aarch64-jdk/bin/java", "");
  }

  private void program(String name, String script) throws IOException {
    Path file = directory.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n" + script + "\n");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  private Tool.Result install() {
    return new Tool("env")
        .attempt("", "PATH=" + directory, "XDG_CACHE_HOME=" + directory, "../tools/install");
  }

  @Test
  void installsJustWhatIsMissing() throws IOException {
    program("apt-get", "echo \"$*\" >\"$0.arguments\"");
    assertEquals(new Tool.Result(0, "", "check: installing" + MISSING + "\n"), install());
    String arguments = Files.readString(directory.resolve("apt-get.arguments"));
    assertTrue(
        arguments.endsWith("install -y --no-install-recommends" + MISSING + "\n"), arguments);

    for (String name : List.of("qemu-aarch64", "qemu-riscv64", "ld.lld-19")) {
      program(name, "");
    }
    assertEquals(new Tool.Result(0, "", ""), install());
  }

  @Test
  void saysWhatToInstallIfItCannot() throws IOException {
    String advice = "check: the tests need what these Debian packages hold:" + MISSING + "\n";
    assertEquals(new Tool.Result(2, "", advice), install());

    program("apt-get", "echo no network; exit 100");
    Tool.Result result = install();
    assertEquals(2, result.status());
    assertTrue(result.error().contains("no network\n"), result.error());
    assertTrue(result.error().endsWith("apt-get install" + MISSING + "\n"), result.error());
  }
}
