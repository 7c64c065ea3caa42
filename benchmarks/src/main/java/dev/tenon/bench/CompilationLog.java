package dev.tenon.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What HotSpot itself says of the top tier, which it counts alike for every compiler.
 *
 * @param compiled the compilations that gave code
 * @param discarded the code that a trap threw away
 * @param traps how often compiled code of any tier left for the interpreter
 */
record CompilationLog(List<Code> compiled, List<Code> discarded, long traps) {
  /**
   * A piece of code, and when something became of it.
   *
   * @param bytecodes with those of inlined methods, if it was just compiled
   */
  record Code(long uptime, String method, long bytecodes) {}

  private static final Pattern CODE =
      Pattern.compile("^ *(\\d+) +\\d+ [ %s!b]+4 +(\\S+).*\\((\\d+) bytes\\)(.*)");
  private static final Pattern INLINED = Pattern.compile("inlined: (\\d+) bytes");
  private static final Pattern TRAPS = Pattern.compile("^ *(\\d+) \\(100.0%\\) total");

  /** The JVM options that write such a log. */
  static List<String> options(Path file) {
    return List.of(
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:+PrintCompilation",
        "-XX:+PrintCompilation2",
        "-XX:-DisplayVMOutput",
        "-XX:+LogVMOutput",
        "-XX:LogFile=" + file);
  }

  static CompilationLog read(Path file) throws IOException {
    return parse(Files.readAllLines(file, StandardCharsets.ISO_8859_1));
  }

  /**
   * A compilation prints one line as it begins, and one as it ends, which has a size if there is
   * code. Other threads may break into the second, but the log says whose each part is.
   */
  static CompilationLog parse(List<String> lines) {
    List<Code> compiled = new ArrayList<>();
    List<Code> discarded = new ArrayList<>();
    Map<String, Code> begun = new HashMap<>();
    Map<String, Code> sized = new HashMap<>();
    String thread = "";
    long traps = 0;
    for (String line : lines) {
      Matcher event = CODE.matcher(line);
      Matcher inlined = INLINED.matcher(line);
      Matcher total = TRAPS.matcher(line);
      if (line.startsWith("<writer ")) {
        thread = line;
      } else if (total.find()) {
        traps = Long.parseLong(total.group(1));
      } else if (event.find()) {
        String method = event.group(2).replace("&lt;", "<").replace("&gt;", ">");
        Code code =
            new Code(Long.parseLong(event.group(1)), method, Long.parseLong(event.group(3)));
        if (event.group(4).isBlank()) {
          begun.put(thread, code);
        } else if (event.group(4).endsWith("uncommon trap")) {
          discarded.add(code);
        }
      } else {
        if (line.contains("size: ") && begun.containsKey(thread)) {
          sized.put(thread, begun.get(thread));
        }
        if (inlined.find()) {
          begun.remove(thread);
          Code code = sized.remove(thread);
          if (code != null) {
            long bytecodes = code.bytecodes() + Long.parseLong(inlined.group(1));
            compiled.add(new Code(code.uptime(), code.method(), bytecodes));
          }
        }
      }
    }
    return new CompilationLog(compiled, discarded, traps);
  }
}
