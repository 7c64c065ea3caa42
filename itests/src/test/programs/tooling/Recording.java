package tooling;

import harness.Subject;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import jdk.jfr.Event;
import jdk.jfr.Name;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordingFile;

/** Makes a flight recording of compiled code, and reads it. */
public final class Recording {
  private static final int LEAST_SAMPLES = 10;
  private static final Path FILE = Path.of("recording.jfr");
  private static Object kept;

  /** Too many for the bet on a short loop, which the sampled calls would lose. */
  private static final int WARM_ROUNDS = 1000;

  private Recording() {}

  @Name("tooling.Mark")
  private static final class Mark extends Event {
    long value;
  }

  private static final class Inlined {
    static long middle(long seed, int rounds) {
      return inner(seed, rounds) + 1;
    }

    static long inner(long seed, int rounds) {
      for (int i = 0; i < rounds; i++) {
        seed = seed * 6364136223846793005L + (seed >>> 29);
      }
      return seed;
    }

    static void allocate() {
      kept = new long[100];
    }
  }

  private static final class Cases {
    static long computes(int rounds) {
      return Inlined.middle(rounds, rounds);
    }

    static Object allocates() {
      Inlined.allocate();
      return null;
    }

    static Object marks(long value) {
      Mark mark = new Mark();
      mark.value = value;
      mark.commit();
      return null;
    }
  }

  public static void main(String[] arguments) throws Exception {
    Subject.demandProofs();
    try (var recording = new jdk.jfr.Recording()) {
      recording.enable("jdk.Compilation").withoutThreshold();
      recording.enable("jdk.ExecutionSample").withPeriod(Duration.ofMillis(1));
      recording.enable("jdk.ObjectAllocationInNewTLAB");
      recording.start();
      List<Subject> subjects =
          List.of(
              Subject.of(Cases.class, "computes")
                  .warm(() -> Cases.computes(WARM_ROUNDS))
                  .requireInlined("Inlined::middle", "Inlined::inner"),
              Subject.of(Cases.class, "allocates")
                  .warm(Cases::allocates)
                  .requireInlined("Inlined::allocate"),
              Subject.of(Cases.class, "marks").warm(() -> Cases.marks(0)));
      List<RecordedEvent> events;
      Instant start = Instant.now();
      do {
        work();
        recording.dump(FILE);
        events = RecordingFile.readAllEvents(FILE);
      } while (since(start, events, "jdk.ExecutionSample", "computes").size() < LEAST_SAMPLES);
      Checks.holds(subjects.getFirst().isCompiled(), "the sampled code was discarded");
      Checks.holds(subjects.get(1).isCompiled(), "the allocating code was discarded");
      checkSamples(since(start, events, "jdk.ExecutionSample", "computes"));
      checkAllocations(since(start, events, "jdk.ObjectAllocationInNewTLAB", "allocates"));
      checkCompilations(events);
      marksOnAVirtualThread(recording, subjects.getLast());
    }
  }

  private static void work() {
    Cases.computes(20_000_000);
    for (int i = 0; i < 100_000; i++) {
      Cases.allocates();
    }
  }

  private static List<RecordedEvent> since(
      Instant start, List<RecordedEvent> events, String type, String method) {
    return ofType(events, type).stream()
        .filter(event -> event.getStartTime().isAfter(start.plusMillis(5)))
        .filter(event -> frames(event).stream().anyMatch(frame -> frame.startsWith(method + " ")))
        .toList();
  }

  private static List<RecordedEvent> ofType(List<RecordedEvent> events, String type) {
    return events.stream().filter(event -> event.getEventType().getName().equals(type)).toList();
  }

  /** The frames of nested classes, with their types. */
  private static List<String> frames(RecordedEvent event) {
    List<RecordedFrame> frames =
        event.getStackTrace() == null ? List.of() : event.getStackTrace().getFrames();
    return frames.stream()
        .filter(frame -> frame.getMethod().getType().getName().startsWith("tooling.Recording$"))
        .map(frame -> frame.getMethod().getName() + " " + frame.getType())
        .toList();
  }

  private static void checkSamples(List<RecordedEvent> samples) {
    List<String> expected = List.of("inner Inlined", "middle Inlined", "computes JIT compiled");
    long right = samples.stream().filter(sample -> frames(sample).equals(expected)).count();
    // A sample may also fall on the few instructions around the loop.
    Checks.holds(2 * right > samples.size(), "the samples are " + samples);
  }

  private static void checkAllocations(List<RecordedEvent> allocations) {
    List<String> expected = List.of("allocate Inlined", "allocates JIT compiled");
    Checks.holds(!allocations.isEmpty(), "no allocation was sampled");
    for (RecordedEvent allocation : allocations) {
      Checks.same(expected, frames(allocation), "an allocation's frames");
      Checks.same("[J", allocation.getClass("objectClass").getName(), "its class");
    }
  }

  private static void checkCompilations(List<RecordedEvent> events) {
    Checks.holds(
        ofType(events, "jdk.Compilation").stream()
            .anyMatch(
                event ->
                    event.<RecordedMethod>getValue("method").getName().equals("computes")
                        && event.getString("compiler").equals("jvmci")
                        && event.getBoolean("succeded")
                        && event.getLong("codeSize") > 0
                        && event.getLong("inlinedBytes") > 0),
        "no event tells of the compilation");
  }

  /** An event names the virtual thread, not its carrier, only if the JVM saw that mounted. */
  private static void marksOnAVirtualThread(jdk.jfr.Recording recording, Subject subject)
      throws Exception {
    subject.stays(
        () -> Cases.marks(0),
        () -> {
          Thread.ofVirtual().name("marking").start(() -> Cases.marks(42)).join();
          return null;
        });
    recording.dump(FILE);
    RecordedEvent last =
        ofType(RecordingFile.readAllEvents(FILE), "tooling.Mark").stream()
            .filter(event -> event.getLong("value") == 42)
            .toList()
            .getLast();
    Checks.same("marking", last.getThread().getJavaName(), "the event's thread");
    Checks.holds(frames(last).getFirst().startsWith("marks "), "the event is " + last);
  }
}
