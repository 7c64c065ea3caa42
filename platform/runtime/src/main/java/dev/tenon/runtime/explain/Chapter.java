package dev.tenon.runtime.explain;

import dev.tenon.explain.CompilationRecord;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** One request for a method, and what has become of its code. */
record Chapter(
    CompilationRecord record, Instant time, Status status, List<Deoptimization> deoptimizations) {

  /** What has become of the code. */
  enum Status {
    /** There never was any, or it went into a file. */
    NONE(""),
    IN_USE("in use"),
    DEOPTIMIZED("discarded after a deoptimization"),
    RETIRED("retired by a swap"),
    DROPPED(
        "dropped by the JVM, as when a new class breaks an assumption or the code cache is full");

    final String words;

    Status(String words) {
      this.words = words;
    }

    /** As in JSON. */
    String text() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** Opens an entry, given the generation that compiles now. */
  static Chapter of(Entry entry, int generation) {
    List<Deoptimization> taken = entry.deoptimizations();
    Status status;
    if (!entry.wasInstalled()) {
      status = Status.NONE;
    } else if (entry.isInUse()) {
      status = Status.IN_USE;
    } else if (taken.stream().anyMatch(Deoptimization::discards)) {
      status = Status.DEOPTIMIZED;
    } else {
      status = entry.generation == generation ? Status.DROPPED : Status.RETIRED;
    }
    return new Chapter(entry.record(), entry.time(), status, taken);
  }

  /** Whether it gave code, and nothing has happened to that. */
  boolean isUneventful() {
    return isCompiled()
        && deoptimizations.isEmpty()
        && (status == Status.IN_USE || status == Status.NONE);
  }

  boolean isCompiled() {
    return record.outcome() == CompilationRecord.Outcome.COMPILED;
  }
}
