package dev.tenon.runtime.bisect;

import dev.tenon.plugin.Stress;
import dev.tenon.runtime.Home;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.StressOptions;
import dev.tenon.runtime.bisect.Report.Kind;
import dev.tenon.runtime.bisect.Sighting.Origin;
import dev.tenon.runtime.pipeline.Generation;
import dev.tenon.runtime.pipeline.Pipeline;
import dev.tenon.runtime.pipeline.Runner;
import dev.tenon.runtime.pipeline.Step;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The probe of a JVM that is being bisected. Its report stays open until the process ends. */
final class Participant implements Probe {
  private final String manifest;
  private final @Nullable Path standIn;
  private final @Nullable Set<String> methods;
  private final OutputStream report;
  private final Set<String> withheld = new ConcurrentSkipListSet<>();
  private final Map<Pipeline, Origin> origins = new ConcurrentHashMap<>();

  Participant(String directory, Map<String, String> properties) {
    String named = properties.getOrDefault("pipeline", "default");
    Home home = new Home(Path.of(properties.getOrDefault("home", "")));
    manifest =
        home.pipelines().containsKey(named) ? named : Path.of(named).toAbsolutePath().toString();
    Path run = Path.of(directory);
    try {
      standIn = Experiment.standInFor(manifest, run);
      methods = Experiment.methodsIn(run);
      report = new FileOutputStream(Report.file(run).toFile(), true);
    } catch (IOException cause) {
      throw new InputException(
          Experiment.VARIABLE + "=" + directory, "no bisection is under way there", cause);
    }
    String pid = Long.toString(ProcessHandle.current().pid());
    String varied = Boolean.toString(variesPipelines(properties));
    append(Kind.JVM, List.of(pid, Path.of("").toAbsolutePath().toString(), varied));
  }

  private static boolean variesPipelines(Map<String, String> properties) {
    List<String> kinds =
        properties.entrySet().stream()
            .filter(property -> property.getKey().startsWith("stress."))
            .map(Map.Entry::getValue)
            .toList();
    return StressOptions.read(kinds, null).has(Stress.Kind.PIPELINES);
  }

  @Override
  public Map<String, String> amend(Map<String, String> properties) {
    Map<String, String> amended = new HashMap<>(properties);
    if (standIn != null) {
      amended.put("pipeline", standIn.toString());
    }
    return amended;
  }

  @Override
  public void refused() {
    if (standIn != null) {
      append(Kind.REFUSAL, List.of());
    }
  }

  @Override
  public boolean admits(
      String method, Generation generation, Function<Pipeline, List<String>> guests) {
    // A method that a rule leaves out is declined here, as it is in any other run.
    Pipeline pipeline = generation.pipelineFor(method);
    String name = Experiment.stableName(method);
    if (methods != null && !methods.contains(name)) {
      withheld.add(method);
      return false;
    }
    Origin origin = origins.get(pipeline);
    if (origin == null) {
      String keys = pipeline == generation.pipeline() ? "" : Generation.keysOf(pipeline);
      origin = describe(pipeline, keys, guests.apply(pipeline));
      origins.put(pipeline, origin);
    }
    append(Kind.SIGHTING, new Sighting(name, origin).fields());
    return true;
  }

  @Override
  public boolean hasWithheld(String method) {
    return withheld.contains(method);
  }

  /** Takes steps out for as long as a compiler remains, so every prefix of them can be left out. */
  private Origin describe(Pipeline pipeline, String keys, List<String> guests) {
    List<Step<?>> steps = new ArrayList<>(pipeline.phases());
    steps.addAll(pipeline.passes());
    steps.removeIf(Runner::isCheck);
    List<String> order = new ArrayList<>(guests.reversed());
    for (Step<?> step : steps.reversed()) {
      order.add(step.id());
    }
    Set<String> optional = new LinkedHashSet<>();
    int leadingGuests = 0;
    Pipeline rest = pipeline;
    for (int i = 0; i < order.size(); i++) {
      Optional<Pipeline> less = rest.without(order.get(i));
      if (less.isPresent() && optional.add(order.get(i))) {
        rest = less.get();
        leadingGuests += i < guests.size() ? 1 : 0;
      }
    }
    return new Origin(manifest, keys, List.copyOf(optional), leadingGuests);
  }

  private void append(Kind kind, List<String> fields) {
    try {
      report.write(Report.entry(kind, fields));
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
  }
}
