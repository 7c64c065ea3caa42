package dev.tenon.plugin;

import dev.tenon.ir.Function;

/** One step of a pipeline: it makes one function's IR better, or takes it to a lower level. */
public interface Phase {
  Description description();

  void run(Function function, Context context);
}
