package dev.tenon.platform;

import dev.tenon.count.Counter;
import dev.tenon.model.Bytecode;
import dev.tenon.model.JavaMethod;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** The counters of one version of one method. It holds nothing of a compilation, and no lock. */
public final class MethodCounts {
  private static final int KINDS = Counter.Kind.values().length;

  private final String name;
  private final @Nullable String sourceFile;
  private final byte[] code;
  private final ConcurrentMap<Integer, Counts> counters = new ConcurrentSkipListMap<>();

  MethodCounts(JavaMethod method) {
    name = method.fullName();
    sourceFile = method.sourceFile();
    code = codeOf(method);
  }

  /** The method's full name. */
  public String name() {
    return name;
  }

  public @Nullable String sourceFile() {
    return sourceFile;
  }

  /** In the order of the bytecode. */
  public List<Counts> all() {
    return List.copyOf(counters.values());
  }

  public @Nullable Counts find(Counter.Kind kind, int bci) {
    return counters.get(key(kind, bci));
  }

  /** The counts of a counter, which start at zero if it is new. */
  public Counts of(Counter counter, int line) {
    Counts counts =
        counters.computeIfAbsent(
            key(counter.kind(), counter.bci()), _ -> new Counts(counter, line));
    // Code adds to the cells with no check of the index.
    if (counts.counter().size() != counter.size()) {
      throw new IllegalArgumentException(name + " has other cells for " + counter);
    }
    return counts;
  }

  /** False once the method has been redefined. */
  boolean isOf(JavaMethod method) {
    return Arrays.equals(code, codeOf(method));
  }

  private static byte[] codeOf(JavaMethod method) {
    Bytecode bytecode = Objects.requireNonNull(method.bytecode(), "it has no code to count");
    return bytecode.bytes();
  }

  private static int key(Counter.Kind kind, int bci) {
    return bci * KINDS + kind.ordinal();
  }
}
