package dev.tenon.itests.kernels;

import dev.tenon.testkit.Tool;
import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * Compares the kernels of {@code Bench.java} with the same in C under {@code gcc -O3}, and flat
 * arrays with arrays of pointers. Its name keeps it out of {@code ./check}; run it with {@code
 * ./check itests -Dtest=KernelBenchmark}. {@code -Dkernels.cpu} names the x86 processor for both
 * compilers.
 */
class KernelBenchmark {
  /** With these, C computes as Java does. */
  private static final List<String> GCC_OPTIONS =
      List.of("-O3", "-fwrapv", "-ffp-contract=off", "-fno-math-errno");

  private static final Set<String> WITH_RECORDS =
      Set.of("translate", "lengths", "energy", "inside");

  @Test
  void timeOnX86() throws Exception {
    String cpu = System.getProperty("kernels.cpu", "x86-64-v3");
    Path program = build(Platform.X86_64, List.of("--cpu", cpu), "-march=" + cpu);
    System.out.printf("%-11s    gcc, ns  Tenon, ns  Tenon / gcc  pointers / flat%n", cpu);
    for (String line : new Tool(program.toString()).run().lines().toList()) {
      String[] words = line.split(" ", -1);
      double gcc = Double.parseDouble(words[1]);
      double tenon = Double.parseDouble(words[2]);
      String pointers =
          WITH_RECORDS.contains(words[0])
              ? "%16.2f".formatted(Double.parseDouble(words[3]) / tenon)
              : "";
      System.out.printf(
          "%-11s %10.1f %10.1f %12.2f %s%n", words[0], gcc, tenon, tenon / gcc, pointers);
    }
  }

  @Test
  void instructionsOnAarch64() throws Exception {
    Path program = build(Platform.AARCH64, List.of(), "-march=armv8-a");
    Path log = program.resolveSibling("trace.log");
    Tool.QEMU_AARCH64.run("-singlestep", "-d", "exec,nochain", "-D", log, program, "once");
    Map<String, Long> counts = count(log);
    Files.delete(log);
    System.out.println("aarch64            gcc      Tenon  Tenon / gcc");
    counts.forEach(
        (symbol, gcc) -> {
          if (symbol.startsWith("c_")) {
            String name = symbol.substring("c_".length());
            long tenon = counts.get("Bench_" + name);
            System.out.printf("%-11s %10d %10d %12.2f%n", name, gcc, tenon, (double) tenon / gcc);
          }
        });
  }

  /** Each line is an instruction, and ends in its function's name. What a kernel calls counts. */
  private static Map<String, Long> count(Path log) throws Exception {
    Map<String, Long> counts = new LinkedHashMap<>();
    String kernel = null;
    try (BufferedReader lines = Files.newBufferedReader(log)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        String symbol = line.substring(line.lastIndexOf(' ') + 1);
        if (kernel == null && (symbol.startsWith("c_") || symbol.startsWith("Bench_"))) {
          kernel = symbol;
        } else if (symbol.startsWith("run_")) {
          kernel = null;
        }
        if (kernel != null) {
          counts.merge(kernel, 1L, Long::sum);
        }
      }
    }
    return counts;
  }

  private static Path build(Platform platform, List<String> options, String march)
      throws Exception {
    Sources sources = Sources.of("Bench");
    List<String> arguments = new ArrayList<>(options);
    arguments.addAll(List.of("--set", "lowering.allocator=from_pool", "Bench::*"));
    sources.compile(platform, "bench", arguments);
    Path inC = sources.file("bench-kernels.o");
    platform.gcc().run(GCC_OPTIONS, march, "-c", "-o", inC, sources.copy("bench-kernels.c"));
    return platform.link(
        sources.file("bench-" + platform),
        "-O1",
        sources.copy("bench.c"),
        inC,
        sources.file("bench.o"));
  }
}
