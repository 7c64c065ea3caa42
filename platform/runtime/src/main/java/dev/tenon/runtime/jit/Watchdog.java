package dev.tenon.runtime.jit;

import dev.tenon.boot.VmControl;
import dev.tenon.boot.VmControl.Code;
import dev.tenon.boot.VmControl.Entry;
import dev.tenon.runtime.MethodPatterns;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Sees to the methods that the VM will not ask for: those that match {@code --only}, and those that
 * were once turned away for good, which the VM never forgets. These are adopted.
 *
 * <p>An adopted method is compiled whenever it is warm and lacks code of the current epoch. So
 * after a deoptimization or an eviction the VM's own tiers profile it again first, and nothing
 * needs to be undone for {@code off}. Any thread may adopt; one makes the rounds.
 */
final class Watchdog {
  private static final long LEAST_PAUSE = 20;
  private static final long LONGEST_IDLE_PAUSE = 500;

  private static final long LONGEST_PAUSE = 10_000;

  /** Looking for work takes about one part in so many of a processor, at most. */
  private static final int DUTY_CYCLE = 50;

  private static final int NO_EPOCH = -1;

  /** Compiles and installs a method, and returns its code, or null if there is none. */
  interface Compiler {
    @Nullable Code compile(Object request, Entry entry, Epoch epoch);
  }

  private static final class Ward {
    volatile int refusedIn = NO_EPOCH;
    int compiledIn = NO_EPOCH;
    @Nullable Code code;

    boolean lacksCode(int epoch) {
      return refusedIn != epoch && (compiledIn != epoch || code == null || !code.isInUse());
    }
  }

  private final VmControl vm;
  private final MethodPatterns only;
  private final Map<Entry, Ward> wards = new ConcurrentHashMap<>();
  private final Map<String, Ward> byName = new ConcurrentHashMap<>();
  private volatile int waiting;
  private long idlePause = LEAST_PAUSE;

  Watchdog(VmControl vm, MethodPatterns only) {
    this.vm = vm;
    this.only = only;
  }

  /** Adopts a method that this epoch cannot compile, so that the next one tries. */
  void refused(Entry entry, int epoch) {
    adopt(entry).refusedIn = epoch;
  }

  private Ward adopt(Entry entry) {
    Ward fresh = new Ward();
    Ward known = wards.putIfAbsent(entry, fresh);
    if (known != null) {
      return known;
    }
    byName.put(entry.method(), fresh);
    return fresh;
  }

  /** Whether a method of this name is adopted, and has not been refused in this epoch. */
  boolean vouchesFor(String method, int epoch) {
    Ward ward = byName.get(method);
    return ward == null ? only.match(method) : ward.refusedIn != epoch;
  }

  int size() {
    return wards.size();
  }

  /** How many methods the round under way has yet to compile. */
  int waiting() {
    return waiting;
  }

  /** Compiles what is due, and returns the pause until the next round, in milliseconds. */
  long round(Epoch epoch, Compiler compiler) {
    long start = System.nanoTime();
    forgetUnloaded();
    if (epoch.current() == null) {
      return Chore.UNTIL_WOKEN;
    }
    boolean watching = !only.isEmpty();
    if (watching) {
      adoptMatches();
    }
    List<Map.Entry<Entry, Ward>> due = new ArrayList<>();
    for (Map.Entry<Entry, Ward> each : wards.entrySet()) {
      watching |= each.getValue().refusedIn != epoch.number();
      if (each.getValue().lacksCode(epoch.number()) && each.getKey().isWarm()) {
        due.add(each);
      }
    }
    long wellSpent = compile(due, epoch, compiler);
    idlePause = wellSpent > 0 ? LEAST_PAUSE : Math.min(LONGEST_IDLE_PAUSE, idlePause + LEAST_PAUSE);
    long overhead = System.nanoTime() - start - wellSpent;
    return watching
        ? Math.clamp(TimeUnit.NANOSECONDS.toMillis(overhead * DUTY_CYCLE), idlePause, LONGEST_PAUSE)
        : Chore.UNTIL_WOKEN;
  }

  /** Returns the nanoseconds that went into settling methods, one way or the other. */
  private long compile(List<Map.Entry<Entry, Ward>> due, Epoch epoch, Compiler compiler) {
    long wellSpent = 0;
    try {
      for (int i = 0; i < due.size(); i++) {
        waiting = due.size() - i - 1;
        long start = System.nanoTime();
        Ward ward = due.get(i).getValue();
        Object request = due.get(i).getKey().request();
        if (request != null) {
          ward.code = compiler.compile(request, due.get(i).getKey(), epoch);
          ward.compiledIn = epoch.number();
        }
        if (ward.code != null || ward.refusedIn == epoch.number()) {
          wellSpent += System.nanoTime() - start;
        }
      }
    } finally {
      waiting = 0;
    }
    return wellSpent;
  }

  private void adoptMatches() {
    for (Class<?> type : vm.loadedClasses()) {
      if (!type.isArray() && only.mayMatchIn(type.getName())) {
        for (Entry entry : vm.warmEntries(type)) {
          if (only.match(entry.method())) {
            adopt(entry);
          }
        }
      }
    }
  }

  private void forgetUnloaded() {
    for (Iterator<Map.Entry<Entry, Ward>> all = wards.entrySet().iterator(); all.hasNext(); ) {
      Map.Entry<Entry, Ward> each = all.next();
      if (each.getKey().isUnloaded()) {
        byName.remove(each.getKey().method(), each.getValue());
        all.remove();
      }
    }
  }
}
