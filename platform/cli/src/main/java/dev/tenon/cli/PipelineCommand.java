package dev.tenon.cli;

import dev.tenon.plugin.Machine;
import dev.tenon.runtime.Home;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.manifest.Manifest;
import dev.tenon.runtime.manifest.ManifestReader;
import dev.tenon.runtime.osgi.Deployment;
import dev.tenon.runtime.pipeline.Catalog;
import dev.tenon.runtime.pipeline.Generation;
import dev.tenon.runtime.pipeline.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Commands that look at a manifest. They start its bundles, but compile nothing. */
@Command(
    name = "pipeline",
    description = "Check or print a manifest, or print the schema of manifests.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      PipelineCommand.Check.class,
      PipelineCommand.Show.class,
      PipelineCommand.PrintSchema.class
    })
final class PipelineCommand {
  private PipelineCommand() {}

  /** Says whose manifest it is, since each host has its own lowering and its own targets. */
  static final class HostOption {
    enum Choice {
      HOTSPOT,
      NATIVE
    }

    @Option(
        names = "--host",
        paramLabel = "hotspot|native",
        description = "The default is native for a manifest that is or extends native.")
    @Nullable Choice choice;

    Generation resolve(Manifest manifest) {
      String where = manifest.layers().getLast().where();
      Deployment deployment = ManifestOptions.deploy(manifest);
      if (choice == null ? !extendsNative(manifest) : choice == Choice.HOTSPOT) {
        return Generation.resolve(manifest, deployment.catalog(), deployment.host(where));
      }
      Machine least = new Machine(OptCommand.architecture(), Set.of());
      return Generation.resolve(
          manifest, deployment.catalog(), deployment.aheadOfTimeHost(where), least);
    }

    private static boolean extendsNative(Manifest manifest) {
      Home home = ManifestOptions.home();
      Manifest shipped = ManifestReader.read(home.manifest("native"), home);
      return manifest.layers().contains(shipped.layers().getLast());
    }
  }

  @Command(name = "check", description = "Check a manifest's names, options, order and bundles.")
  static final class Check implements Runnable {
    @Parameters(paramLabel = "NAME|FILE", description = "The manifest.")
    String pipeline = "";

    @Mixin HostOption host = new HostOption();
    @Mixin ManifestOptions options = new ManifestOptions();
    @Spec CommandSpec command = CommandSpec.create();

    @Override
    public void run() {
      host.resolve(options.read(pipeline));
      command.commandLine().getOut().println(pipeline + ": ok");
    }
  }

  @Command(
      name = "show",
      description = "Print a manifest fully resolved, as a manifest with the same meaning.")
  static final class Show implements Runnable {
    @Parameters(paramLabel = "NAME|FILE", arity = "0..1", description = "The manifest.")
    @Nullable String pipeline;

    @Mixin HostOption host = new HostOption();
    @Mixin ManifestOptions options = new ManifestOptions();
    @Spec CommandSpec command = CommandSpec.create();

    @Override
    public void run() {
      command.commandLine().getOut().print(host.resolve(options.read(pipeline)).text());
    }
  }

  @Command(name = "schema", description = "Print the JSON Schema of manifests, for editors.")
  static final class PrintSchema implements Runnable {
    @Parameters(
        paramLabel = "NAME|FILE",
        arity = "0..1",
        description = "A manifest whose bundles the schema should know.")
    @Nullable String pipeline;

    @Option(
        names = {"-o", "--output"},
        paramLabel = "FILE",
        description = "Write it here.")
    @Nullable Path output;

    @Mixin ManifestOptions options = new ManifestOptions();
    @Spec CommandSpec command = CommandSpec.create();

    @Override
    public void run() {
      Catalog catalog = ManifestOptions.deploy(options.read(pipeline)).catalog();
      String schema = Schema.write(catalog, ManifestOptions.home().pipelines().keySet());
      if (output == null) {
        command.commandLine().getOut().print(schema);
        return;
      }
      try {
        Files.writeString(output, schema);
      } catch (IOException cause) {
        throw InputException.of(output, cause);
      }
    }
  }
}
