package dev.tenon.cli;

import dev.tenon.runtime.manifest.Manifest;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** {@code --set}, of a launch and of each command that compiles. */
final class OverridesMixin {
  @Option(
      names = "--set",
      paramLabel = "PHASE.OPTION=VALUE",
      description = "Override one option. Repeatable.")
  List<String> assignments = new ArrayList<>();

  Manifest applyTo(Manifest manifest) {
    Manifest changed = manifest;
    for (String assignment : assignments) {
      changed = changed.override(assignment);
    }
    return changed;
  }
}
