package dev.tenon.plugin;

import dev.tenon.ir.Function;
import org.jspecify.annotations.Nullable;

/** One step of a pipeline: it makes one function's IR better, or takes it to a lower level. */
public interface Phase {
  Description description();

  void run(Function function, Context context);

  /**
   * The name of the only host that it works with, or null if it works with all. The phases of
   * different hosts may have the same name, as each host's {@code lowering} has.
   */
  default @Nullable String host() {
    return null;
  }
}
