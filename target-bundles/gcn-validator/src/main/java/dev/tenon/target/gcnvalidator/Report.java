package dev.tenon.target.gcnvalidator;

import dev.tenon.platform.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A listener that keeps the findings, and gives them as text or JSON. */
public final class Report implements Consumer<Finding> {
  private final List<Finding> findings = new ArrayList<>();

  @Override
  public void accept(Finding finding) {
    findings.add(finding);
  }

  public List<Finding> findings() {
    return Collections.unmodifiableList(findings);
  }

  public int errors() {
    return (int) findings.stream().filter(finding -> finding.rule().isError()).count();
  }

  public int warnings() {
    return findings.size() - errors();
  }

  /** The findings, and then a line that counts them. */
  public String text() {
    StringBuilder text = new StringBuilder();
    findings.forEach(finding -> text.append(finding).append('\n'));
    return text + counted(errors(), "error") + ", " + counted(warnings(), "warning") + "\n";
  }

  /** One object, with a line for each finding. */
  public String json() {
    String list =
        findings.stream().map(finding -> "\n  " + json(finding)).collect(Collectors.joining(","));
    return "{\"version\": 1, \"errors\": "
        + errors()
        + ", \"warnings\": "
        + warnings()
        + ", \"findings\": ["
        + list
        + "]}\n";
  }

  private static String counted(int count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  private static String json(Finding finding) {
    return "{\"rule\": "
        + Json.of(finding.rule().id())
        + ", \"severity\": "
        + Json.of(finding.severity())
        + ", \"kernel\": "
        + Json.of(finding.kernel())
        + ", \"message\": "
        + Json.of(finding.message())
        + ", \"at\": "
        + json(finding.site())
        + ", \"with\": "
        + json(finding.other())
        + "}";
  }

  private static String json(Finding.@Nullable Site site) {
    if (site == null) {
      return "null";
    }
    return "{\"block\": "
        + site.block()
        + ", \"index\": "
        + (site.index() < 0 ? "null" : site.index())
        + ", \"offset\": "
        + (site.offset() < 0 ? "null" : site.offset())
        + ", \"instruction\": "
        + Json.of(site.instruction())
        + ", \"source\": "
        + Json.of(site.source())
        + "}";
  }
}
