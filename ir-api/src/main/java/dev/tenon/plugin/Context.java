package dev.tenon.plugin;

import dev.tenon.ir.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one phase or target sees of its generation while it works on one function. */
public interface Context {
  /** A phase of the generation in another of its roles, and the context to call it with. */
  record Service<T>(T provider, Context context) {}

  /** The value of one of this phase's or target's own options. */
  <T> T option(Option<T> option);

  /** The pipeline's phases that also implement this interface, in order, each once. */
  <T> List<Service<T>> services(Class<T> role);

  Target target();

  /** The linkage between the compilation's host and the target. */
  Linkage linkage();

  /** Whether costly self-checks were asked for. */
  boolean verifying();

  /**
   * Whether the method is being compiled again because it went past its budget of size or time. A
   * phase that trades size for speed, as by inlining, should then do much less of that.
   */
  default boolean frugal() {
    return false;
  }

  /** What {@code --stress} asks of this step, with random numbers of the step's own. */
  default Stress stress() {
    return Stress.NONE;
  }

  /** Whether anybody reads remarks. If not, do not spend time on their text. */
  boolean remarking();

  /** Tells the user what was done, or not done and why. */
  void remark(@Nullable Position position, String message);
}
