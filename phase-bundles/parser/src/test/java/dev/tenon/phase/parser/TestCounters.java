package dev.tenon.phase.parser;

import dev.tenon.count.Counter;
import dev.tenon.count.Counters;
import dev.tenon.ir.Position;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaMethod;
import dev.tenon.testkit.TestContext;
import dev.tenon.testkit.TestTarget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counters that only remember being asked for. */
final class TestCounters implements Counters {
  /** Each as its kind and its subject. */
  final List<String> asked = new ArrayList<>();

  long work;

  private final TestCompilation host;
  private final Map<Position, HeapObject> calls = new HashMap<>();

  /** Gives the host counters, and the parser these options. */
  TestCounters(TestCompilation host, String count, int threshold) {
    this.host = host;
    Map<String, String> options = Map.of("count", count, "recompile-after", "" + threshold);
    host.context = new TestContext(new TestTarget(), List.of(), options);
    host.counters = this;
  }

  @Override
  public HeapObject cells(JavaMethod method, Counter counter) {
    asked.add((counter.kind() + " " + counter.subject()).strip());
    HeapObject cells = host.object(long[].class, null);
    if (counter.kind() == Counter.Kind.CALLS) {
      calls.put(new Position(method, counter.bci(), null), cells);
    }
    return cells;
  }

  @Override
  public HeapObject newClasses(JavaMethod method, Counter counter) {
    return host.object(Object[].class, null);
  }

  @Override
  public @Nullable HeapObject cellsOfCall(JavaMethod method, int bci) {
    return calls.get(new Position(method, bci, null));
  }

  @Override
  public long work() {
    return work;
  }
}
