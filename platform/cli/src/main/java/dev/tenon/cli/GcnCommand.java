package dev.tenon.cli;

import dev.tenon.runtime.InputException;
import dev.tenon.runtime.osgi.Bundles;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Command;

/** The commands on GPU code objects. */
@Command(
    name = "gcn",
    description = "Work with code objects for AMD GPUs.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {GcnRunCommand.class, GcnValidateCommand.class})
final class GcnCommand {
  /** The service of a kind that a shipped bundle offers for this target. */
  static <T> T service(Class<T> kind, Function<T, String> target) {
    return Bundles.load(ManifestOptions.home(), List.of()).services(kind).stream()
        .filter(offered -> target.apply(offered).equals("gcn"))
        .findFirst()
        .orElseThrow(
            () -> new InputException("gcn", "no bundle offers its " + kind.getSimpleName()));
  }
}
