package dev.tenon.runtime.pipeline;

import dev.tenon.plugin.Pass;
import dev.tenon.runtime.manifest.Manifest.Bundle;
import dev.tenon.runtime.manifest.ManifestReader;
import dev.tenon.runtime.pipeline.Generation.Rule;
import dev.tenon.runtime.pipeline.Pipeline.Stage;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.NonPrintableStyle;

/** Writes a generation as a manifest. Rules that share a pipeline share it by a YAML alias. */
final class ManifestWriter {
  private ManifestWriter() {}

  /** The manifest as maps, lists, strings and numbers. */
  static Map<String, Object> root(List<Bundle> bundles, Pipeline pipeline, List<Rule> rules) {
    Map<String, Object> root = new LinkedHashMap<>();
    root.put("version", ManifestReader.VERSION);
    if (!bundles.isEmpty()) {
      root.put("bundles", bundles.stream().map(ManifestWriter::bundle).distinct().toList());
    }
    root.putAll(pipeline(pipeline));
    IdentityHashMap<Pipeline, Object> written = new IdentityHashMap<>();
    List<Object> methods = new ArrayList<>();
    for (Rule rule : rules) {
      Object own =
          rule.pipeline() == null
              ? ManifestReader.NO_PIPELINE
              : written.computeIfAbsent(rule.pipeline(), ManifestWriter::pipeline);
      methods.add(pair("match", rule.pattern(), "pipeline", own));
    }
    if (!methods.isEmpty()) {
      root.put("methods", methods);
    }
    return root;
  }

  static String write(Map<String, Object> root) {
    DumpSettings settings =
        DumpSettings.builder()
            .setDefaultFlowStyle(FlowStyle.BLOCK)
            .setNonPrintableStyle(NonPrintableStyle.ESCAPE)
            .setIndicatorIndent(2)
            .setIndentWithIndicator(true)
            .setSplitLines(false)
            .build();
    return new Dump(settings).dumpToString(root);
  }

  private static Map<String, Object> bundle(Bundle bundle) {
    String path = bundle.path().toString();
    String pin = bundle.sha256();
    return pin == null ? Map.of("path", path) : pair("path", path, "sha256", pin);
  }

  static Map<String, Object> pipeline(Pipeline pipeline) {
    Map<String, Object> target = pair("name", pipeline.target().id(), "cpu", pipeline.cpu());
    Map<String, Object> options = pipeline.target().options().values();
    if (!options.isEmpty()) {
      target.put("options", options);
    }
    List<Object> passes = new ArrayList<>();
    for (Step<Pass> pass : pipeline.passes()) {
      passes.add(use(pass.plugin().description().name(), pass));
    }
    target.put("passes", passes);
    return pair("phases", stages(pipeline.stages()), "target", target);
  }

  private static List<Object> stages(List<Stage> stages) {
    List<Object> items = new ArrayList<>();
    for (Stage stage : stages) {
      // No pattern switch: every launch comes here, and linking one takes long.
      if (stage instanceof Stage.Single(var step)) {
        items.add(use(step.plugin().description().name(), step));
      } else if (stage instanceof Stage.Rounds(int max, var body)) {
        items.add(Map.of("repeat", pair("max", max, "phases", stages(body))));
      }
    }
    return items;
  }

  private static Object use(String name, Step<?> step) {
    Map<String, Object> options = new LinkedHashMap<>();
    if (!step.id().equals(name)) {
      options.put("id", step.id());
    }
    options.putAll(step.options().values());
    return options.isEmpty() ? name : Map.of(name, options);
  }

  private static Map<String, Object> pair(String first, Object one, String second, Object other) {
    Map<String, Object> pair = new LinkedHashMap<>();
    pair.put(first, one);
    pair.put(second, other);
    return pair;
  }
}
