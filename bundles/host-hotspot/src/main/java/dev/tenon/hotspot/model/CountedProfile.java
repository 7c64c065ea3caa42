package dev.tenon.hotspot.model;

import dev.tenon.count.Counter;
import dev.tenon.count.Counter.Kind;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Profile;
import dev.tenon.platform.Counts;
import dev.tenon.platform.MethodCounts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The VM's profile, with what compiled code has counted added to it. So whatever either has seen
 * stays possible, and whichever has seen more decides what is likely.
 */
record CountedProfile(Universe universe, Profile earlier, MethodCounts method) implements Profile {
  /** The runs that the VM's shares stand for where it does not tell, as at a cast. */
  private static final long USUAL_RUNS = 1000;

  private static final List<Kind> COUNTING_RUNS =
      List.of(Kind.BRANCHES, Kind.SWITCHES, Kind.TYPES, Kind.CALLS);

  @Override
  public boolean isMature() {
    return earlier.isMature();
  }

  @Override
  public long count(int bci) {
    long counted = 0;
    for (Kind kind : COUNTING_RUNS) {
      Counts counts = method.find(kind, bci);
      counted = Math.max(counted, counts == null ? 0 : counts.total());
    }
    return counted == 0 ? earlier.count(bci) : counted + Math.max(0, earlier.count(bci));
  }

  @Override
  public double taken(int bci) {
    double taken = earlier.taken(bci);
    Counts counts = counted(Kind.BRANCHES, bci);
    if (counts == null) {
      return taken;
    }
    return shares(counts, taken < 0 ? null : new double[] {1 - taken, taken})[Counter.YES];
  }

  @Override
  public double @Nullable [] cases(int bci) {
    Counts counts = counted(Kind.SWITCHES, bci);
    return counts == null ? earlier.cases(bci) : shares(counts, earlier.cases(bci));
  }

  /** Reads each cell once, since code goes on counting. */
  private double[] shares(Counts counts, double @Nullable [] before) {
    long runs = earlierRuns(counts.counter().bci());
    double[] shares = new double[counts.counter().size()];
    double total = 0;
    for (int i = 0; i < shares.length; i++) {
      shares[i] = (double) counts.get(i) + (before == null ? 0 : before[i] * (double) runs);
      total += shares[i];
    }
    for (int i = 0; i < shares.length; i++) {
      shares[i] /= total;
    }
    return shares;
  }

  @Override
  public @Nullable Types types(int bci) {
    Types before = earlier.types(bci);
    Counts counts = counted(Kind.TYPES, bci);
    if (counts == null) {
      return before;
    }
    Map<JavaClass, Double> weights = new LinkedHashMap<>();
    double runs = before == null ? 0 : earlierRuns(bci);
    if (before != null) {
      before.shares().forEach(share -> weights.put(share.type(), share.probability() * runs));
    }
    long others = counts.get(Counter.CLASS_ROWS);
    double total = runs + (double) others;
    // An unloaded class cannot come again.
    for (Counts.Seen seen : counts.classes()) {
      Class<?> type = seen.type();
      if (type != null && seen.count() > 0) {
        weights.merge(universe.of(type), (double) seen.count(), Double::sum);
        total += (double) seen.count();
      }
    }
    List<Share> shares = new ArrayList<>();
    for (Map.Entry<JavaClass, Double> each : weights.entrySet()) {
      shares.add(new Share(each.getKey(), each.getValue() / total));
    }
    shares.sort(Comparator.comparingDouble(Share::probability).reversed());
    return shares.isEmpty()
        ? before
        : new Types(shares, others == 0 && (before == null || before.complete()));
  }

  @Override
  public boolean maySeeNull(int bci) {
    Counts counts = method.find(Kind.NULLS, bci);
    return earlier.maySeeNull(bci) || (counts != null && counts.get(Counter.YES) > 0);
  }

  @Override
  public boolean mayThrow(int bci) {
    return earlier.mayThrow(bci);
  }

  private @Nullable Counts counted(Kind kind, int bci) {
    Counts counts = method.find(kind, bci);
    return counts == null || counts.total() == 0 ? null : counts;
  }

  private long earlierRuns(int bci) {
    long runs = earlier.count(bci);
    return runs > 0 ? runs : USUAL_RUNS;
  }
}
