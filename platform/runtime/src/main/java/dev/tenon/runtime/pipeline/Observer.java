package dev.tenon.runtime.pipeline;

import dev.tenon.ir.Function;
import dev.tenon.ir.Position;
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
        public void remark(String step, @Nullable Position position, String message) {}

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

  /** A step has told what it did. */
  void remark(String step, @Nullable Position position, String message);

  /** A phase or the target has ended, in whatever way. */
  void timed(String step, long nanoseconds);

  /** A phase has finished. The function is not verified yet. */
  void afterPhase(String step, Function function);
}
