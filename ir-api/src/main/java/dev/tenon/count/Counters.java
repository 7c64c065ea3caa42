package dev.tenon.count;

import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaMethod;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** The counters of one compilation, as its host provides them. */
@ProviderType
public interface Counters {
  /**
   * The counter's cells, as {@link dev.tenon.ir.Op#COUNT} takes them. From then on, the host counts
   * the calls that this code really makes at a counter of {@link Counter.Kind#CALLS}.
   */
  HeapObject cells(JavaMethod method, Counter counter);

  /** The second operand of {@link dev.tenon.ir.Op#COUNT_CLASS}. */
  HeapObject newClasses(JavaMethod method, Counter counter);

  /** The cells of a call, if this compilation has asked for them. */
  @Nullable HeapObject cellsOfCall(JavaMethod method, int bci);

  /** The {@link Counter.Kind#WORK} of the compiled method so far. It never falls. */
  long work();
}
