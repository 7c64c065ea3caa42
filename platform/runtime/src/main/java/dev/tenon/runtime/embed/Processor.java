package dev.tenon.runtime.embed;

import dev.tenon.plugin.Machine;
import dev.tenon.runtime.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Asks Linux what this processor has, since no VM can be asked. */
final class Processor {
  private static final Path CPU_INFO = Path.of("/proc/cpuinfo");

  private Processor() {}

  /** Only x86-64 has the line of flags. Code with no JVM needs no option of AArch64. */
  static Machine here() {
    Set<String> features = new HashSet<>();
    try (Stream<String> lines = Files.lines(CPU_INFO)) {
      lines
          .filter(line -> line.startsWith("flags"))
          .findFirst()
          .map(line -> line.substring(line.indexOf(':') + 1).strip())
          .ifPresent(flags -> features.addAll(List.of(flags.split(" ", -1))));
    } catch (IOException cause) {
      throw InputException.of(CPU_INFO, cause);
    }
    if (features.contains("abm")) {
      features.add("lzcnt");
    }
    String architecture = System.getProperty("os.arch");
    return new Machine(
        architecture.equals("amd64") ? "x86-64" : architecture, Set.copyOf(features));
  }
}
