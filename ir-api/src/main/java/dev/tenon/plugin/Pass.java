package dev.tenon.plugin;

import java.util.function.BiConsumer;

/**
 * One step of a target's own pipeline, which takes a function from its final IR to machine code. A
 * target brings its passes, and any bundle may offer more as components.
 */
public interface Pass {
  Description description();

  void run(CodeUnit unit, Context context);

  /** A pass that runs the body. */
  static Pass of(Description description, BiConsumer<CodeUnit, Context> body) {
    return new Pass() {
      @Override
      public Description description() {
        return description;
      }

      @Override
      public void run(CodeUnit unit, Context context) {
        body.accept(unit, context);
      }
    };
  }
}
