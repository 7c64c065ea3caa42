package dev.tenon.plugin;

import java.util.function.BiConsumer;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * One step of a target's own pipeline, which takes a function from its final IR to machine code. A
 * target brings its passes, and any bundle may offer more as components.
 */
@ConsumerType
public interface Pass {
  /** Its name, its options and its place among the passes. It never changes. */
  Description description();

  /** Works on one unit. Several threads may call this at once, each with its own. */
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
