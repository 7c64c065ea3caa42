package dev.tenon.runtime.bisect;

import dev.tenon.runtime.pipeline.Generation;
import dev.tenon.runtime.pipeline.Pipeline;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A JVM's part in a bisection. Any thread may call it, and it takes no lock. */
public interface Probe {
  /** That of a JVM which is not being bisected. It changes nothing. */
  Probe NONE = new Probe() {};

  /**
   * Reports this JVM to the run that has started it, if one has.
   *
   * @param directory the value of {@link Experiment#VARIABLE}
   * @param properties the launch's, without their prefix
   */
  static Probe join(@Nullable String directory, Map<String, String> properties) {
    return directory == null || directory.isEmpty() ? NONE : new Participant(directory, properties);
  }

  /** The launch's properties as the experiment wants them. */
  default Map<String, String> amend(Map<String, String> properties) {
    return properties;
  }

  /** The launch's manifest or bundles have turned out to be unusable. */
  default void refused() {}

  /**
   * Whether the method may be compiled. If so, it is reported.
   *
   * @param guests gives the ids of a pipeline's guests
   */
  default boolean admits(
      String method, Generation generation, Function<Pipeline, List<String>> guests) {
    return true;
  }

  /** Whether the method was not admitted. Its callers are still to inline it as they would have. */
  default boolean hasWithheld(String method) {
    return false;
  }
}
