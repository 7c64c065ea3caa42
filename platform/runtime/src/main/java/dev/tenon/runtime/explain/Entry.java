package dev.tenon.runtime.explain;

import dev.tenon.explain.CompilationRecord;
import dev.tenon.runtime.pipeline.Recorder.Exit;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One request in the {@link History}, and the traps that its code has taken since. */
final class Entry {
  /** About what an entry takes besides what is packed, with its handle on the code. */
  private static final int OVERHEAD = 200;

  final String method;
  final int generation;

  /** Null unless there is code in a JVM. */
  private final @Nullable BooleanSupplier inUse;

  private final long millisecond = System.currentTimeMillis();
  private final long nanosecond = System.nanoTime();
  private final Packing.Packed packed;
  private final long firstTrap;
  private final long lastTrap;

  /** By the trap's number. One thread at a time writes. */
  private volatile @Nullable Map<Long, Long> taken;

  Entry(CompilationRecord record, List<Exit> exits, @Nullable BooleanSupplier inUse) {
    this.inUse = inUse;
    method = record.method();
    generation = record.generation();
    packed = Packing.pack(record, exits);
    firstTrap = exits.isEmpty() ? 1 : exits.getFirst().number();
    lastTrap = exits.isEmpty() ? 0 : exits.getLast().number();
  }

  /** The memory that it takes. */
  long weight() {
    return (long) OVERHEAD + packed.weight();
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

  CompilationRecord record() {
    return Packing.unpack(packed).record();
  }

  /** Whether the trap may be its own. The numbers of compilations that ran at once are mixed. */
  boolean spans(long trap) {
    return trap >= firstTrap && trap <= lastTrap;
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
    for (Exit exit : Packing.unpack(packed).exits()) {
      Long times = counts.get(exit.number());
      if (times != null) {
        new Deoptimization(exit.place(), exit.reason(), exit.discards(), times).addTo(all);
      }
    }
    return all;
  }
}
