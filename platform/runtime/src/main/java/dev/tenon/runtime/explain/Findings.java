package dev.tenon.runtime.explain;

import dev.tenon.explain.CallRemark;
import dev.tenon.explain.CompilationRecord;
import dev.tenon.explain.CompilationRecord.Call;
import dev.tenon.explain.CompilationRecord.Note;
import dev.tenon.explain.Place;
import dev.tenon.explain.Remark;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A compilation's remarks as a user wants them: each said once, in the order of the source, and the
 * dearest picked out.
 */
final class Findings {
  private static final int MOST_COSTS = 5;

  /** A cost is not worth naming below so many cycles for each call, or this share of the worst. */
  private static final double LEAST_CYCLES = 10;

  private static final double LEAST_SHARE = 0.02;

  /**
   * Something to say about a place.
   *
   * @param cycles a rough guess at what it costs each time, which serves only to rank it
   */
  record Finding(@Nullable Place place, String message, double frequency, double cycles) {
    double cost() {
      return cycles * (frequency < 0 ? 1 : frequency);
    }
  }

  private record Key(String path, String message) {}

  private record Site(@Nullable Place place, String callee) {}

  private final CompilationRecord record;
  private final Map<Key, Finding> findings = new LinkedHashMap<>();
  private final Map<Site, String> corrections = new HashMap<>();

  Findings(CompilationRecord record) {
    this.record = record;
    Map<@Nullable Place, Double> vectorized = new HashMap<>();
    Map<@Nullable Place, Call> calls = new HashMap<>();
    for (Note note : record.notes()) {
      if (note.kind() == Remark.Kind.LOOP_VECTORIZED) {
        vectorized.merge(note.place(), note.frequency(), Math::max);
      }
    }
    for (Call call : record.calls()) {
      calls.put(call.place(), call);
    }
    for (Note note : record.notes()) {
      if (!isAboutRest(note, vectorized.get(note.place()))) {
        add(note, calls.get(note.place()));
      }
    }
  }

  /** A loop that is vectorized leaves scalar copies, for the last iterations and for rare cases. */
  private static boolean isAboutRest(Note note, @Nullable Double vectorized) {
    return vectorized != null
        && (note.kind() == Remark.Kind.LOOP_NOT_TRANSFORMED
            || (note.kind() == Remark.Kind.LOOP_NOT_VECTORIZED && note.frequency() < vectorized));
  }

  /** A phase that has claimed a call, or takes it up later, has the last word on it. */
  private void add(Note note, @Nullable Call call) {
    boolean ofCall = call != null && note.message().startsWith(call.callee() + ": ");
    double frequency = note.frequency();
    double cycles = cycles(note.kind());
    if (call != null && ofCall) {
      corrections.put(
          new Site(call.place(), call.callee()),
          note.message().substring(call.callee().length() + 2));
      frequency = call.frequency();
      cycles *= 4;
    }
    add(new Finding(note.place(), Words.terse(note.message()), frequency, cycles), findings);
  }

  private static void add(Finding finding, Map<Key, Finding> all) {
    all.merge(
        new Key(Words.path(finding.place()), finding.message()),
        finding,
        (first, next) ->
            first.frequency() < 0 || next.frequency() < 0
                ? first
                : new Finding(
                    first.place(),
                    first.message(),
                    first.frequency() + next.frequency(),
                    first.cycles()));
  }

  private static double cycles(Remark.Kind kind) {
    return switch (kind) {
      case VECTOR_BOX -> 30;
      case ALLOCATION_LEFT -> 20;
      case SLOW_OPERATION -> 15;
      case LOOP_NOT_VECTORIZED -> 2;
      default -> kind.isCost() ? 1 : 0;
    };
  }

  /** What became of a call, and why. */
  String reasonFor(Call call) {
    return corrections.getOrDefault(new Site(call.place(), call.callee()), call.reason());
  }

  /** All remarks. Those on the whole method come last. */
  List<Finding> byLine() {
    List<Finding> all = new ArrayList<>(findings.values());
    all.sort(Comparator.comparing(Finding::place, Comparator.nullsLast(Findings::bySource)));
    return all;
  }

  private static int bySource(Place one, Place other) {
    List<Place> left = outermostFirst(one);
    List<Place> right = outermostFirst(other);
    for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
      int order = Integer.compare(rank(left.get(i)), rank(right.get(i)));
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(left.size(), right.size());
  }

  private static int rank(Place place) {
    return place.line() < 0 ? place.bci() : place.line();
  }

  private static List<Place> outermostFirst(Place place) {
    List<Place> path = new ArrayList<>();
    for (Place frame = place; frame != null; frame = frame.caller()) {
      path.add(frame);
    }
    return path.reversed();
  }

  /** The few remarks and calls that are likely to cost most, the dearest first. */
  List<Finding> costs() {
    Map<Key, Finding> candidates = new LinkedHashMap<>(findings);
    for (Call call : record.calls()) {
      boolean dispatched = call.fate() == CallRemark.Fate.DISPATCHED;
      if ((dispatched || call.fate() == CallRemark.Fate.CALLED)
          && !corrections.containsKey(new Site(call.place(), call.callee()))) {
        String message = Words.terse(call.callee() + ": " + call.reason());
        add(new Finding(call.place(), message, call.frequency(), dispatched ? 20 : 10), candidates);
      }
    }
    List<Finding> all = new ArrayList<>(candidates.values());
    all.sort(Comparator.comparingDouble(Finding::cost).reversed());
    double least = all.isEmpty() ? 0 : LEAST_SHARE * all.getFirst().cost();
    // What has no frequency may be in the hottest loop.
    all.removeIf(
        each -> each.cost() < LEAST_CYCLES || (each.frequency() >= 0 && each.cost() < least));
    return all.subList(0, Math.min(MOST_COSTS, all.size()));
  }
}
