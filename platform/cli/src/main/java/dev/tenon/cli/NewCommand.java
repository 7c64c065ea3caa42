package dev.tenon.cli;

import dev.tenon.runtime.Home;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.manifest.Entry;
import dev.tenon.runtime.manifest.Layer;
import dev.tenon.runtime.manifest.ManifestReader;
import dev.tenon.runtime.osgi.Bundles;
import dev.tenon.runtime.pipeline.Catalog;
import java.io.IOException;
import java.nio.file.Files;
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
    Path templates = home.resolve("templates");
    Catalog catalog = Bundles.load(new Home(home), List.of()).catalog();
    if (isTaken(name.text(), new Home(home)) || catalog.has(name.text())) {
      throw new InputException(
          "'" + name.text() + "'", "Tenon already uses this name; choose another");
    }
    String architecture = OptCommand.architecture();
    Class<?> shipped = catalog.target(architecture, "this machine").getClass();
    String dependencies = read(templates.resolve(kind + ".dependencies")).stripTrailing();
    Map<String, String> values =
        Map.of(
            "name", name.text(),
            "package", name.packagePart(),
            "Class", name.classStem(),
            "architecture", architecture,
            "shippedPackage", shipped.getPackageName(),
            "Shipped", shipped.getSimpleName(),
            "dot", ".",
            "dependencies", dependencies.replace("__architecture__", architecture),
            "xmlHome", pomText(home.toAbsolutePath().toString()),
            "xmlJdk", pomText(System.getProperty("java.home")));
    new Template(List.of(templates.resolve("common"), templates.resolve(kind)), values)
        .writeTo(Path.of(name.text()));
    command
        .commandLine()
        .getOut()
        .printf("Wrote the project. Next: cd %s && mvn package%n", name.text());
  }

  /** Whether a manifest that extends a shipped one could mean something else by the name. */
  private static boolean isTaken(String name, Home home) {
    for (Path file : home.pipelines().values()) {
      for (Layer layer : ManifestReader.read(file, home).layers()) {
        List<Entry> phases = layer.phases();
        if (phases != null && Entry.uses(phases).stream().anyMatch(use -> use.id().equals(name))) {
          return true;
        }
      }
    }
    return name.equals("repeat");
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException cause) {
      throw InputException.of(file, cause);
    }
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
