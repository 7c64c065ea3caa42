package dev.tenon.runtime.jit;

import dev.tenon.platform.JitHost;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Phase;
import dev.tenon.runtime.pipeline.Generation;
import dev.tenon.runtime.pipeline.Pipeline;
import dev.tenon.runtime.pipeline.Runner;
import dev.tenon.runtime.pipeline.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * A generation that is ready to be tried and published.
 *
 * @param number by which users know it
 * @param host the one from the generation's own bundles
 * @param shipped whether a plug-in comes from a jar of the distribution. Any other is a guest.
 * @param release is run once, when a published generation's bundles are no longer needed
 */
public record Candidate(
    int number, JitHost host, Generation generation, Predicate<Object> shipped, Runnable release) {

  /** A pass from {@link Pass#of} has a class of the API, so its target has to answer for it. */
  boolean isGuest(Object plugin) {
    return !isBuiltByTarget(plugin) && !shipped.test(plugin);
  }

  private static boolean isBuiltByTarget(Object plugin) {
    return plugin.getClass().getNestHost() == Pass.class;
  }

  boolean hasGuests() {
    for (Pipeline pipeline : generation.pipelines()) {
      if (isGuest(pipeline.target().plugin())
          || isGuest(pipeline.linkage())
          || !guests(pipeline).isEmpty()) {
        return true;
      }
    }
    return isGuest(host);
  }

  /** The ids of the phases and passes that are guests, in order, leaving out mere checks. */
  List<String> guests(Pipeline pipeline) {
    List<String> guests = new ArrayList<>();
    for (Step<Phase> step : pipeline.phases()) {
      if (isGuest(step.plugin())) {
        guests.add(step.id());
      }
    }
    for (Step<Pass> step : pipeline.passes()) {
      Object owner = isBuiltByTarget(step.plugin()) ? pipeline.target().plugin() : step.plugin();
      if (isGuest(owner) && !Runner.isCheck(step)) {
        guests.add(step.id());
      }
    }
    return guests;
  }

  /**
   * Who answers for code that the host rejects: the last pass that a guest added, or the target.
   */
  String author(Pipeline pipeline) {
    for (Step<Pass> step : pipeline.passes().reversed()) {
      if (isGuest(step.plugin()) && !Runner.isCheck(step)) {
        return step.id();
      }
    }
    return pipeline.target().id();
  }
}
