package dev.tenon.conformance;

import dev.tenon.testkit.Tool;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Links the object of some cases with {@code driver.c}, runs that, and judges what it prints. */
final class Driver {
  /** What each bit of the driver's faults means. */
  private static final List<String> FAULTS =
      List.of(
          "does not keep its caller's registers",
          "calls with a stack pointer that is no multiple of 16",
          "has a frame that the unwinder cannot pass",
          "has an unwind table that does not restore its caller's registers");

  private static final int MOST_SHOWN = 3000;

  private final Toolchain toolchain;
  private final List<Case> cases;
  private final Path directory;

  Driver(Toolchain toolchain, List<Case> cases, Path directory) {
    this.toolchain = toolchain;
    this.cases = cases;
    this.directory = directory;
  }

  static String symbol(int index) {
    return "case" + index;
  }

  /** The start of a long function is enough to know it by. */
  static String shown(Case each) {
    String text = each.text();
    return text.length() <= MOST_SHOWN ? text : text.substring(0, MOST_SHOWN) + "…\n";
  }

  /** The first failure of each case that has one. */
  List<String> run(byte[] object) throws IOException {
    Tool.Result result = toolchain.run(link(object), input());
    Iterator<String> lines = result.output().lines().iterator();
    List<String> failures = new ArrayList<>();
    for (int index = 0; index < cases.size(); index++) {
      Case each = cases.get(index);
      boolean failed = false;
      for (Case.Trial trial : each.trials()) {
        boolean ended = !lines.hasNext();
        String failure =
            ended
                ? "ends the program with status " + result.status() + " " + result.error().strip()
                : judge(each, trial, lines.next());
        if (failure != null && (ended || !failed)) {
          failures.add(
              "%s, on %s,\n%s\n%s".formatted(symbol(index), trial.input(), failure, shown(each)));
          failed = true;
        }
        if (ended) {
          return failures;
        }
      }
    }
    return failures;
  }

  private Path link(byte[] bytes) throws IOException {
    Path object = Files.write(directory.resolve("cases.o"), bytes);
    Path source = directory.resolve("driver.c");
    try (InputStream text = Objects.requireNonNull(Driver.class.getResourceAsStream("driver.c"))) {
      Files.copy(text, source);
    }
    Files.writeString(directory.resolve("cases.h"), table());
    Tool compiler = toolchain.compiler();
    // This link fails if the code is not position-independent, or needs an executable stack.
    compiler.run(
        "-shared", "-Wl,-z,text,--fatal-warnings", object, "-o", directory.resolve("cases.so"));
    Path program = directory.resolve("driver");
    compiler.run("-O1", "-fexceptions", "-static", source, object, "-lm", "-o", program);
    return program;
  }

  private String table() {
    Map<String, String> callers = new LinkedHashMap<>();
    StringBuilder declarations = new StringBuilder();
    StringBuilder rows = new StringBuilder();
    for (int index = 0; index < cases.size(); index++) {
      String caller =
          callers.computeIfAbsent(cases.get(index).call(), _ -> "call" + callers.size());
      declarations.append("function " + symbol(index) + ";\n");
      rows.append("  {" + symbol(index) + ", " + caller + "},\n");
    }
    callers.forEach(
        (call, name) ->
            declarations.append(
                "static word %s(function *f, const word *a) {\n  %s\n}\n".formatted(name, call)));
    return declarations
        + "static struct { function *f; caller *call; } cases[] = {\n"
        + rows
        + "};\n";
  }

  private String input() {
    StringBuilder lines = new StringBuilder();
    for (int index = 0; index < cases.size(); index++) {
      for (Case.Trial trial : cases.get(index).trials()) {
        lines.append(Integer.toHexString(index));
        for (long[] words : List.of(trial.arguments(), trial.memory())) {
          lines.append(' ').append(Integer.toHexString(words.length));
          Arrays.stream(words).forEach(word -> lines.append(' ').append(Long.toHexString(word)));
        }
        lines.append('\n');
      }
    }
    return lines.toString();
  }

  private static @Nullable String judge(Case each, Case.Trial trial, String line) {
    long[] words =
        Arrays.stream(line.split(" ", -1))
            .mapToLong(word -> Long.parseUnsignedLong(word, 16))
            .toArray();
    if (words[0] != 0) {
      return FAULTS.get(Long.numberOfTrailingZeros(words[0]));
    }
    String actual = each.observer().describe(words[1], Arrays.copyOfRange(words, 2, words.length));
    return actual.equals(trial.expected())
        ? null
        : "gives " + actual + "\nand not " + trial.expected();
  }
}
