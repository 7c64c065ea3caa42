package dev.tenon.plugin;

import dev.tenon.ir.Function;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** One step of a pipeline: it makes one function's IR better, or takes it to a lower level. */
@ConsumerType
public interface Phase {
  /**
   * Why a phase cannot run with its options.
   *
   * @param problem follows the option's name, such as {@code must be even}
   */
  record Objection(Option<?> option, String problem) {}

  /** Its name, its options and its place in a pipeline. It never changes. */
  Description description();

  /** Changes the function in place. Several threads may call this at once, each with its own. */
  void run(Function function, Context context);

  /**
   * The name of the only host that it works with, or null if it works with all. The phases of
   * different hosts may have the same name, as each host's {@code lowering} has.
   */
  default @Nullable String host() {
    return null;
  }

  /**
   * What is wrong with options that each have the right type and range, or null if nothing is. A
   * manifest is refused for it before anything is compiled.
   */
  default @Nullable Objection objection(Option.Values options, Host host) {
    return null;
  }
}
