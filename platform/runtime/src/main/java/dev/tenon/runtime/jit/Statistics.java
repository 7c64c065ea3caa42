package dev.tenon.runtime.jit;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * Counts what became of requests, for {@code --stats}. Any thread may record, and one at a time may
 * read.
 *
 * <p>Only compiler threads call other code under the lock. Under {@code -Xbatch} any other thread
 * may stop to wait for a compilation, which would in turn wait for the lock.
 */
final class Statistics {
  private record Installed(String name, boolean osr, int id, int bytecodes, int codeBytes) {}

  private record Failure(String name, String phase, String error) {}

  private final boolean listing;
  private final List<Installed> methods = new ArrayList<>();
  private final List<Failure> failures = new ArrayList<>();
  private final Map<String, long[]> declined = new TreeMap<>();
  private final Map<String, long[]> phaseNanoseconds = new LinkedHashMap<>();
  private long compiled;
  private long osrCompiled;
  private long failed;
  private long totalBytecodes;
  private long totalNanoseconds;
  private boolean paused;

  /** With {@code listing} it keeps a record of each method, and so grows without bound. */
  Statistics(boolean listing) {
    this.listing = listing;
  }

  synchronized void installed(String name, boolean osr, int id, int bytecodes, int codeBytes) {
    if (paused) {
      return;
    }
    compiled++;
    osrCompiled += osr ? 1 : 0;
    totalBytecodes += bytecodes;
    if (listing) {
      methods.add(new Installed(name, osr, id, bytecodes, codeBytes));
    }
  }

  synchronized void failed(String name, String phase, Throwable error) {
    if (paused) {
      return;
    }
    failed++;
    if (listing) {
      failures.add(new Failure(name, phase, error.toString()));
    }
  }

  synchronized void declined(String reason) {
    if (paused) {
      return;
    }
    add(declined, reason, 1);
  }

  synchronized void spentInPhase(String phase, long nanoseconds) {
    if (paused) {
      return;
    }
    add(phaseNanoseconds, phase, nanoseconds);
  }

  synchronized void spentOnRequest(long nanoseconds) {
    if (paused) {
      return;
    }
    totalNanoseconds += nanoseconds;
  }

  /** What happens while this runs is not counted. */
  String toJson() {
    pause(true);
    try {
      return format();
    } finally {
      pause(false);
    }
  }

  private synchronized void pause(boolean pausing) {
    paused = pausing;
  }

  private String format() {
    StringJoiner reasons = block("{", "}");
    for (Map.Entry<String, long[]> entry : declined.entrySet()) {
      reasons.add(member(entry.getKey(), entry.getValue()[0]));
    }
    StringJoiner phases = block("{", "}");
    for (Map.Entry<String, long[]> entry : phaseNanoseconds.entrySet()) {
      phases.add(member(entry.getKey(), entry.getValue()[0] / 1_000_000));
    }
    StringJoiner failureList = block("[", "]");
    for (Failure failure : failures) {
      failureList.add(
          line(
              member("name", quote(failure.name())),
              member("phase", quote(failure.phase())),
              member("error", quote(failure.error()))));
    }
    StringJoiner methodList = block("[", "]");
    for (Installed method : methods) {
      methodList.add(
          line(
              member("name", quote(method.name())),
              member("osr", method.osr()),
              member("id", method.id()),
              member("bytecodes", method.bytecodes()),
              member("codeBytes", method.codeBytes())));
    }
    return new StringJoiner(",\n  ", "{\n  ", "\n}\n")
        .add(member("version", 1))
        .add(member("compiled", compiled))
        .add(member("osr", osrCompiled))
        .add(member("failed", failed))
        .add(member("declined", reasons))
        .add(member("bytecodes", totalBytecodes))
        .add(member("compileMillis", totalNanoseconds / 1_000_000))
        .add(member("phaseMillis", phases))
        .add(member("failures", failureList))
        .add(member("methods", methodList))
        .toString();
  }

  private static void add(Map<String, long[]> totals, String key, long amount) {
    long[] total = totals.get(key);
    if (total == null) {
      totals.put(key, new long[] {amount});
    } else {
      total[0] += amount;
    }
  }

  private static StringJoiner block(String open, String close) {
    return new StringJoiner(",\n    ", open + "\n    ", "\n  " + close).setEmptyValue(open + close);
  }

  private static String line(String... members) {
    return "{" + String.join(", ", members) + "}";
  }

  private static String member(String key, Object json) {
    return quote(key) + ": " + json;
  }

  private static String quote(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' || c == '\\') {
        json.append('\\').append(c);
      } else if (c < ' ' || c > '~') {
        json.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        json.append(c);
      }
    }
    return json.append('"').toString();
  }
}
