package dev.tenon.cli.compare;

import dev.tenon.cli.statistics.Ratio;
import dev.tenon.platform.Json;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Results for programs. */
final class ResultsJson {
  private ResultsJson() {}

  static String of(Results results) {
    Pattern pattern = results.metric().pattern();
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("version", 1);
    json.put("metric", pattern == null ? "seconds" : pattern.pattern());
    json.put("higherIsBetter", results.metric().higherIsBetter());
    json.put("confidence", Ratio.CONFIDENCE);
    json.put(
        "contenders", results.standings().stream().map(each -> contender(each, results)).toList());
    json.put("ratios", results.comparisons().stream().map(ResultsJson::ratio).toList());
    return Json.write(json);
  }

  private static Map<String, Object> contender(Standing standing, Results results) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("name", standing.name());
    Outcome.Spoiled problem = standing.problem();
    if (problem != null) {
      json.put("problem", problem.reason());
      json.put("output", problem.output());
    } else if (results.finishers().contains(standing)) {
      json.put("values", standing.sample().values());
      json.put("mean", standing.sample().geometricMean());
      json.put("spread", standing.sample().spread());
      json.put("compiled", standing.compiled());
      json.put("failed", standing.failed());
    }
    return json;
  }

  private static Map<String, Object> ratio(Comparison comparison) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("subject", comparison.subject());
    json.put("baseline", comparison.baseline());
    json.put("ratio", comparison.ratio().estimate());
    json.put("low", comparison.ratio().low());
    // With two rounds far apart, the interval outgrows a double, and JSON has no infinity.
    json.put("high", Math.min(comparison.ratio().high(), Double.MAX_VALUE));
    json.put("verdict", comparison.verdict().name().toLowerCase(Locale.ROOT));
    return json;
  }
}
