package dev.tenon.cli;

import dev.tenon.runtime.InputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Writes a Maven project for a plug-in, from the distribution's {@code templates/}. */
@Command(
    name = "new",
    synopsisSubcommandLabel = "phase|target NAME",
    description = "Write a Maven project for a plug-in of your own into ./NAME.")
final class NewCommand {
  private static final String NAME_HELP = "Lower-case letters, digits and hyphens, such as fold-2.";

  @Spec CommandSpec command = CommandSpec.create();

  @Command(description = "Write a working phase, with a file test and a manifest, into ./NAME.")
  void phase(@Parameters(paramLabel = "NAME", description = NAME_HELP) String name) {
    write("phase", new PluginName(name));
  }

  @Command(description = "Write a working variant of this machine's target into ./NAME.")
  void target(@Parameters(paramLabel = "NAME", description = NAME_HELP) String name) {
    write("target", new PluginName(name));
  }

  private void write(String kind, PluginName name) {
    Path home = Path.of(System.getProperty("tenon.home"));
    Map<String, String> values =
        Map.of(
            "name", name.text(),
            "package", name.packagePart(),
            "Class", name.classStem(),
            "dot", ".",
            "xmlHome", pomText(home.toAbsolutePath().toString()),
            "xmlJdk", pomText(System.getProperty("java.home")));
    Path templates = home.resolve("templates");
    new Template(List.of(templates.resolve("common"), templates.resolve(kind)), values)
        .writeTo(Path.of(name.text()));
    command
        .commandLine()
        .getOut()
        .printf("Wrote the %s %2$s. Next: cd %2$s && mvn package%n", kind, name.text());
  }

  /** A path as the text of an element. Maven has no way to escape its own expressions. */
  static String pomText(String path) {
    if (path.contains("${") || path.chars().anyMatch(Character::isISOControl)) {
      throw new InputException(
          path, "Maven cannot be given a path with '${' or a control character; move it");
    }
    return path.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
