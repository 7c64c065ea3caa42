package harness;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows the log that Tenon writes in this very JVM. Compilations for loops are left out. */
final class Log {
  private static final Pattern COMPILED = Pattern.compile("#(\\d+) compiled ([^(]+)\\(\\S+: ");
  private static final Pattern REMARK =
      Pattern.compile("#(\\d+) (?:inliner|range-checks) at .*?: (.*)");

  private static final Map<String, List<String>> idsByMethod = new HashMap<>();
  private static final Map<String, List<String>> remarksById = new HashMap<>();
  private static BufferedReader reader;

  private Log() {}

  static int compilations(String method) {
    return ids(method).size();
  }

  static List<String> latestRemarks(String method) {
    List<String> ids = ids(method);
    return ids.isEmpty() ? List.of() : remarksById.getOrDefault(ids.getLast(), List.of());
  }

  private static List<String> ids(String method) {
    try {
      if (reader == null) {
        reader = Files.newBufferedReader(Path.of(System.getProperty("tenon.log")));
      }
      for (String line = reader.readLine(); line != null; line = reader.readLine()) {
        Matcher compiled = COMPILED.matcher(line);
        Matcher remark = REMARK.matcher(line);
        if (remark.find()) {
          remarksById.computeIfAbsent(remark.group(1), _ -> new ArrayList<>()).add(remark.group(2));
        } else if (compiled.find()) {
          idsByMethod
              .computeIfAbsent(compiled.group(2), _ -> new ArrayList<>())
              .add(compiled.group(1));
        }
      }
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
    return idsByMethod.getOrDefault(method, List.of());
  }
}
