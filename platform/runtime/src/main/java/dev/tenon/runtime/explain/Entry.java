package dev.tenon.runtime.explain;

import dev.tenon.explain.CompilationRecord;
import dev.tenon.explain.Remark;
import dev.tenon.runtime.pipeline.Recorder.Exit;
import dev.tenon.runtime.pipeline.Transcript;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One request in the {@link History}, and the traps that its code has taken since. */
final class Entry {
  /**
   * About what an entry takes besides its texts and its transcript, with its handle on the code.
   */
  private static final int OVERHEAD = 600;

  final String method;
  final int generation;

  /** Null unless there is code in a JVM. */
  private final @Nullable BooleanSupplier inUse;

  private final long millisecond = System.currentTimeMillis();
  private final long nanosecond = System.nanoTime();
  private final CompilationRecord record;
  private final Transcript transcript;

  /** By the trap's number. One thread at a time writes. */
  private volatile @Nullable Map<Long, Long> taken;

  Entry(CompilationRecord record, @Nullable BooleanSupplier inUse) {
    this.inUse = inUse;
    method = record.method();
    generation = record.generation();
    this.record = record;
    transcript = Transcript.behind(record.calls());
  }

  /** The memory that it takes. */
  long weight() {
    long weight =
        (long) OVERHEAD + transcript.weight() + method.length() + record.reason().length();
    for (int i = 0; i < record.setbacks().size(); i++) {
      weight += record.setbacks().get(i).length();
    }
    return weight;
  }

  boolean wasInstalled() {
    return inUse != null;
  }

  boolean isInUse() {
    return inUse != null && inUse.getAsBoolean();
  }

  Instant time() {
    return Instant.ofEpochMilli(millisecond);
  }

  /** Orders entries by when they were made. */
  long order() {
    return nanosecond;
  }

  /** With all its parts read, and no details. */
  CompilationRecord record() {
    return new CompilationRecord(
        method,
        record.id(),
        record.loop(),
        generation,
        record.outcome(),
        record.reason(),
        record.setbacks(),
        record.nanoseconds(),
        new LinkedHashMap<>(record.stepNanoseconds()),
        record.bytecodes(),
        record.codeBytes(),
        record.notes().stream().filter(note -> note.kind() != Remark.Kind.DETAIL).toList(),
        List.copyOf(record.calls()));
  }

  /** Whether the trap may be its own. The numbers of compilations that ran at once are mixed. */
  boolean spans(long trap) {
    return transcript.spans(trap);
  }

  void count(long trap, long times) {
    Map<Long, Long> counts = taken;
    if (counts == null) {
      counts = new ConcurrentSkipListMap<>();
      taken = counts;
    }
    counts.merge(trap, times, Long::sum);
  }

  /** All that its code has taken so far. */
  List<Deoptimization> deoptimizations() {
    Map<Long, Long> counts = taken;
    return counts == null ? List.of() : deoptimizations(counts);
  }

  /** Those of these traps that are its own. The copies of one bet make one. */
  List<Deoptimization> deoptimizations(Map<Long, Long> counts) {
    List<Deoptimization> all = new ArrayList<>();
    for (Exit exit : transcript.exits()) {
      Long times = counts.get(exit.number());
      if (times != null) {
        new Deoptimization(exit.place(), exit.reason(), exit.discards(), times).addTo(all);
      }
    }
    return all;
  }
}
