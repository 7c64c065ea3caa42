package dev.tenon.runtime.jit;

import static dev.tenon.platform.Json.quote;

import com.sun.management.ThreadMXBean;
import dev.tenon.explain.BytecodeHistogram;
import dev.tenon.platform.Json;
import dev.tenon.runtime.counts.Reading;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Counts what became of requests, for {@code --stats} and the status. Any thread may record or
 * read.
 *
 * <p>There is no lock. Under {@code -Xbatch} a thread that held one might stop to wait for a
 * compilation, which would in turn wait for the lock.
 */
public final class Statistics {
  private static final int RECENT_FAILURES = 10;

  private record Installed(String name, boolean osr, int id, int bytecodes, int codeBytes) {}

  private record Failure(String name, String phase, String error, String recovery) {}

  private record Excess(String name, String cause, String recovery) {}

  private final boolean listing;
  private final @Nullable BytecodeHistogram histogram;
  private final Queue<Installed> methods = new ConcurrentLinkedQueue<>();
  private final Queue<Excess> excesses = new ConcurrentLinkedQueue<>();
  private final Deque<Failure> failures = new ConcurrentLinkedDeque<>();
  private final ConcurrentMap<String, AtomicLong> declined = new ConcurrentSkipListMap<>();
  private final ConcurrentMap<String, AtomicLong> phaseNanoseconds = new ConcurrentSkipListMap<>();
  private final ConcurrentMap<String, AtomicLong> phaseBytes = new ConcurrentSkipListMap<>();
  private final AtomicLong compiled = new AtomicLong();
  private final AtomicLong osrCompiled = new AtomicLong();
  private final AtomicLong failed = new AtomicLong();
  private final AtomicLong contained = new AtomicLong();

  private final AtomicLong totalNanoseconds = new AtomicLong();
  private volatile LongSupplier allocation = () -> 0;

  /** With {@code listing} it keeps a record of each method, and so grows without bound. */
  public Statistics(boolean listing) {
    this(listing, null);
  }

  /** The same, and has the frontend add to a histogram if there is one. */
  public Statistics(boolean listing, @Nullable BytecodeHistogram histogram) {
    this.listing = listing;
    this.histogram = histogram;
  }

  /** From now on, counts what each step allocates, if the JVM has the module that can tell. */
  public void countAllocation() {
    if (ModuleLayer.boot().findModule("jdk.management").isPresent()) {
      allocation =
          ((ThreadMXBean) ManagementFactory.getThreadMXBean())::getCurrentThreadAllocatedBytes;
    }
  }

  /** The bytes that this thread has allocated so far, or a constant if they are not counted. */
  long allocated() {
    return allocation.getAsLong();
  }

  @Nullable BytecodeHistogram histogram() {
    return histogram;
  }

  void installed(String name, boolean osr, int id, int bytecodes, int codeBytes) {
    compiled.incrementAndGet();
    osrCompiled.addAndGet(osr ? 1 : 0);

    if (listing) {
      methods.add(new Installed(name, osr, id, bytecodes, codeBytes));
    }
  }

  void failed(String name, String phase, String error, String recovery) {
    failures.add(new Failure(name, phase, error, recovery));
    if (failed.incrementAndGet() > RECENT_FAILURES && !listing) {
      failures.poll();
    }
  }

  void overBudget(String name, String cause, String recovery) {
    if (listing) {
      excesses.add(new Excess(name, cause, recovery));
    }
  }

  /** A method has been compiled in spite of so many failures. */
  void contained(int count) {
    contained.addAndGet(count);
  }

  void declined(String reason) {
    add(declined, reason, 1);
  }

  void spentInPhase(String phase, long nanoseconds, long bytes) {
    if (listing) {
      add(phaseNanoseconds, phase, nanoseconds);
    }
    if (bytes > 0) {
      add(phaseBytes, phase, bytes);
    }
  }

  void spentOnRequest(long nanoseconds) {
    totalNanoseconds.addAndGet(nanoseconds);
  }

  Map<String, Object> counts() {
    Map<String, Long> reasons = new LinkedHashMap<>();
    declined.forEach((reason, count) -> reasons.put(reason, count.get()));
    Map<String, Object> counts = new LinkedHashMap<>();
    counts.put("compiled", compiled.get());
    counts.put("osr", osrCompiled.get());
    counts.put("failed", failed.get());
    counts.put("contained", contained.get());
    counts.put("declined", reasons);
    return counts;
  }

  /** The last few failures, oldest first. */
  List<Map<String, Object>> recentFailures() {
    List<Map<String, Object>> recent = new ArrayList<>();
    for (Failure failure : failures.reversed()) {
      if (recent.size() == RECENT_FAILURES) {
        break;
      }
      Map<String, Object> fields = new LinkedHashMap<>();
      fields.put("method", failure.name());
      fields.put("phase", failure.phase());
      fields.put("cause", failure.error());
      fields.put("recovery", failure.recovery());
      recent.addFirst(fields);
    }
    return recent;
  }

  /** Needs {@code listing}. The totals are taken from the lists, since compilation goes on. */
  public String toJson() {
    List<Failure> allFailures = List.copyOf(failures);
    StringJoiner failureList = block("[", "]");
    for (Failure failure : allFailures) {
      failureList.add(
          line(
              member("name", quote(failure.name())),
              member("phase", quote(failure.phase())),
              member("error", quote(failure.error()))));
    }
    StringJoiner excessList = block("[", "]");
    for (Excess excess : excesses) {
      excessList.add(
          line(
              member("name", quote(excess.name())),
              member("cause", quote(excess.cause())),
              member("recovery", quote(excess.recovery()))));
    }
    List<Installed> allMethods = List.copyOf(methods);
    StringJoiner methodList = block("[", "]");
    long osr = 0;
    long bytecodes = 0;
    for (Installed method : allMethods) {
      osr += method.osr() ? 1 : 0;
      bytecodes += method.bytecodes();
      methodList.add(
          line(
              member("name", quote(method.name())),
              member("osr", method.osr()),
              member("id", method.id()),
              member("bytecodes", method.bytecodes()),
              member("codeBytes", method.codeBytes())));
    }
    StringJoiner countList = block("[", "]");
    for (List<Reading> readings : Reading.take(_ -> true).values()) {
      readings.forEach(reading -> countList.add(Json.line(reading.json()).strip()));
    }
    return new StringJoiner(",\n  ", "{\n  ", "\n}\n")
        .add(member("version", 1))
        .add(member("compiled", allMethods.size()))
        .add(member("osr", osr))
        .add(member("failed", allFailures.size()))
        .add(member("declined", totals(declined, 1)))
        .add(member("bytecodes", bytecodes))
        .add(member("compileMillis", totalNanoseconds.get() / 1_000_000))
        .add(member("phaseMillis", totals(phaseNanoseconds, 1_000_000)))
        .add(member("phaseAllocatedBytes", totals(phaseBytes, 1)))
        .add(member("failures", failureList))
        .add(member("overBudget", excessList))
        .add(member("methods", methodList))
        .add(member("counts", countList))
        .toString();
  }

  private static void add(ConcurrentMap<String, AtomicLong> totals, String key, long amount) {
    totals.computeIfAbsent(key, _ -> new AtomicLong()).addAndGet(amount);
  }

  private static StringJoiner totals(Map<String, AtomicLong> totals, long unit) {
    StringJoiner members = block("{", "}");
    totals.forEach((key, total) -> members.add(member(key, total.get() / unit)));
    return members;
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
}
