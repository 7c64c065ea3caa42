package dev.tenon.hotspot.model;

import dev.tenon.count.Counter;
import dev.tenon.count.Counters;
import dev.tenon.ir.Position;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaMethod;
import dev.tenon.platform.CountStore;
import dev.tenon.platform.Counts;
import dev.tenon.platform.MethodCounts;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hands the arrays of the {@link CountStore} to one compilation, as constants. */
public final class VmCounters implements Counters {
  private final Universe universe;
  private final VmMethod root;
  private final Map<JavaMethod, MethodCounts> methods = new HashMap<>();
  private final Map<Position, HeapObject> calls = new HashMap<>();

  public VmCounters(Universe universe, VmMethod root) {
    this.universe = universe;
    this.root = root;
  }

  @Override
  public HeapObject cells(JavaMethod method, Counter counter) {
    HeapObject cells = universe.constantFor(countsOf(method, counter).cells());
    if (counter.kind() == Counter.Kind.CALLS) {
      calls.put(new Position(method, counter.bci(), null), cells);
    }
    return cells;
  }

  @Override
  public HeapObject newClasses(JavaMethod method, Counter counter) {
    return universe.constantFor(countsOf(method, counter).newClasses());
  }

  @Override
  public @Nullable HeapObject cellsOfCall(JavaMethod method, int bci) {
    return calls.isEmpty() ? null : calls.get(new Position(method, bci, null));
  }

  @Override
  public long work() {
    MethodCounts counts = root.counts();
    Counts work = counts == null ? null : counts.find(Counter.Kind.WORK, 0);
    return work == null ? 0 : work.total();
  }

  private Counts countsOf(JavaMethod method, Counter counter) {
    return methods
        .computeIfAbsent(
            method, _ -> CountStore.of(((VmClass) method.holder()).javaClass(), method))
        .of(counter, method.lineNumber(counter.bci()));
  }
}
