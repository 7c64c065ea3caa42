package dev.tenon.runtime.jit;

import dev.tenon.runtime.pipeline.Overrun;
import dev.tenon.runtime.pipeline.Pipeline;
import dev.tenon.runtime.pipeline.StepFailure;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * How one generation has fared: how far its pipelines are trusted, and which steps are quarantined.
 * It keeps the text of a fault and never the exception, which would hold a bundle's classes.
 */
final class Health {
  /** So many failures show that a step keeps failing. */
  static final int STRIKES = 3;

  /** A step that is dear to lose must also fail in one of so many compilations. */
  private static final int TOLERATED_RATE = 10;

  /** A pipeline less its quarantined steps, or null if it needs one of them. */
  private record Remains(@Nullable Pipeline pipeline) {}

  private record Standing(AtomicReference<Remains> remains, AtomicLong cleanRuns) {}

  private final IdentityHashMap<Pipeline, Standing> standings = new IdentityHashMap<>();
  private final ConcurrentMap<String, AtomicInteger> strikes = new ConcurrentSkipListMap<>();
  private final ConcurrentMap<String, String> quarantines = new ConcurrentSkipListMap<>();
  private final AtomicLong compiled = new AtomicLong();

  Health(List<Pipeline> pipelines) {
    for (Pipeline pipeline : pipelines) {
      standings.put(
          pipeline, new Standing(new AtomicReference<>(new Remains(pipeline)), new AtomicLong()));
    }
  }

  /** The pipeline less some step, or null if that step is one it cannot do without. */
  static @Nullable Pipeline without(Pipeline pipeline, String step) {
    return pipeline.uses(step) ? pipeline.without(step).orElse(null) : null;
  }

  /** One of the generation's pipelines less its quarantined steps, or null if it needs one. */
  @Nullable Pipeline usable(Pipeline pipeline) {
    return standing(pipeline).remains().get().pipeline();
  }

  /** How many methods the pipeline has compiled since it last failed. */
  long cleanRuns(Pipeline pipeline) {
    return standing(pipeline).cleanRuns().get();
  }

  /** A compilation adds to the trust in a pipeline only if its optional phases took part. */
  void succeeded(Pipeline pipeline, boolean withOptionalPhases) {
    compiled.incrementAndGet();
    standing(pipeline).cleanRuns().addAndGet(withOptionalPhases ? 1 : 0);
  }

  /**
   * Counts a failure, and says whether that has put the step into quarantine.
   *
   * @param expendable whether it is a guest, and methods can be compiled without it
   */
  boolean failed(Pipeline pipeline, StepFailure failure, boolean expendable) {
    String step = failure.step();
    standing(pipeline).cleanRuns().set(0);
    int count = strikes.computeIfAbsent(step, _ -> new AtomicInteger()).incrementAndGet();
    boolean stuck = failure.fault() instanceof Overrun overrun && overrun.isStuck();
    boolean keepsFailing =
        count >= STRIKES && (expendable || (long) count * TOLERATED_RATE >= compiled.get());
    if (!(stuck || keepsFailing) || quarantines.putIfAbsent(step, failure.account()) != null) {
      return false;
    }
    // A host or a target is no step of a pipeline, and nothing remains without it.
    boolean everywhere = !pipeline.uses(step);
    for (Standing standing : standings.values()) {
      standing.remains().updateAndGet(remains -> less(remains, step, everywhere));
    }
    return true;
  }

  private static Remains less(Remains remains, String step, boolean everywhere) {
    Pipeline pipeline = remains.pipeline();
    Optional<Pipeline> rest =
        pipeline == null || everywhere ? Optional.empty() : pipeline.without(step);
    return new Remains(rest.orElse(null));
  }

  boolean hasFailed() {
    return !strikes.isEmpty();
  }

  /** Whether it has shown that it can compile, and still can. */
  boolean isGood() {
    for (Pipeline pipeline : standings.keySet()) {
      if (usable(pipeline) == null) {
        return false;
      }
    }
    return compiled.get() > 0;
  }

  List<Map<String, Object>> quarantines() {
    List<Map<String, Object>> all = new ArrayList<>();
    for (Map.Entry<String, String> entry : quarantines.entrySet()) {
      int failures = Objects.requireNonNull(strikes.get(entry.getKey())).get();
      Map<String, Object> fields = new LinkedHashMap<>();
      fields.put("phase", entry.getKey());
      fields.put("failures", failures);
      fields.put("cause", entry.getValue());
      all.add(fields);
    }
    return all;
  }

  private Standing standing(Pipeline pipeline) {
    return Objects.requireNonNull(standings.get(pipeline));
  }
}
