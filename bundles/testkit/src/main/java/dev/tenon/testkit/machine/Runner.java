package dev.tenon.testkit.machine;

import dev.tenon.plugin.VectorUnit;
import java.util.List;

/** Compiles functions of the shape {@code (%p: i64) -> i64} for one processor, and runs them. */
public interface Runner {
  /** Judges one call. */
  interface Check {
    /**
     * Fails if the call did wrong.
     *
     * @param call its index among the function's calls
     * @param words those at {@code %p} afterwards
     */
    void accept(int call, long result, long[] words);
  }

  /** What the target states of this processor's vectors. */
  VectorUnit vectors();

  /**
   * Calls a function once for each array, with the address of a copy of those words. That may be
   * put off until {@link #finish}, so that an emulator starts only once for many.
   */
  void run(String text, List<long[]> calls, Check check);

  /** Makes the calls that were put off. */
  default void finish() {}
}
