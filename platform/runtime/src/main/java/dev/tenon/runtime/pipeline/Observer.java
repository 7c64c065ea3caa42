package dev.tenon.runtime.pipeline;

import dev.tenon.ir.Function;
import dev.tenon.ir.Position;
import org.jspecify.annotations.Nullable;

/** Follows one function through the pipeline. Steps go by their ids in the manifest. */
public interface Observer {
  /** Whether {@link #remark} is of any use. */
  boolean wantsRemarks();

  /** A step has told what it did. */
  void remark(String step, @Nullable Position position, String message);

  /** A phase or the target has ended, in whatever way. */
  void timed(String step, long nanoseconds);

  /** A phase has finished. The function is not verified yet. */
  void afterPhase(String step, Function function);
}
