package dev.tenon.runtime.pipeline;

import dev.tenon.explain.BytecodeHistogram;
import dev.tenon.explain.CallRemark;
import dev.tenon.explain.Remark;
import dev.tenon.ir.Function;
import dev.tenon.plugin.CodeUnit;
import org.jspecify.annotations.Nullable;

/** Follows one function through the pipeline. Steps go by their ids in the manifest. */
public interface Observer {
  /** Takes no notice of anything. */
  Observer NOBODY =
      new Observer() {
        @Override
        public boolean wantsRemarks() {
          return false;
        }

        @Override
        public void timed(String step, long nanoseconds) {}

        @Override
        public void afterPhase(String step, Function function) {}
      };

  /** The function is about to go through a pipeline. */
  default void begun(Function function) {}

  /** The compilation has cost too much, and starts again on a lower rung. */
  default void overBudget(String cause, Ladder.Rung next) {}

  /** Whether {@link #remark} is of any use. */
  boolean wantsRemarks();

  /** Whether remarks of the kind {@link Remark.Kind#DETAIL} are of any use. */
  default boolean wantsDetails() {
    return wantsRemarks();
  }

  /** Where the frontend is to add up its work, if anywhere. */
  default @Nullable BytecodeHistogram histogram() {
    return null;
  }

  /** A step has told what it did. */
  default void remark(String step, Remark remark) {}

  /** A step has told what became of a call. */
  default void call(String step, CallRemark call) {
    remark(step, new Remark(Remark.Kind.NOTE, call.position(), call.message()));
  }

  /** A phase or the target has ended, in whatever way. */
  void timed(String step, long nanoseconds);

  /** A phase has finished. The function is not verified yet. */
  void afterPhase(String step, Function function);

  /** A pass has ended, in whatever way. */
  default void afterPass(String step, CodeUnit unit) {}

  /** Whether it looks at all the IR and code, for a report. The time for that is nobody's. */
  default boolean wantsListing() {
    return false;
  }
}
