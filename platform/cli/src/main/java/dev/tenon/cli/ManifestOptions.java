package dev.tenon.cli;

import dev.tenon.plugin.Stress;
import dev.tenon.runtime.Home;
import dev.tenon.runtime.StressOptions;
import dev.tenon.runtime.manifest.Manifest;
import dev.tenon.runtime.manifest.ManifestReader;
import dev.tenon.runtime.osgi.Bundles;
import dev.tenon.runtime.osgi.Deployment;
import dev.tenon.runtime.osgi.JarSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * Loads a manifest and its bundles as a launch would, for a command that only looks at them. The
 * launch's own {@code --pipeline}, {@code --bundle} and {@code --set} count when they stand before
 * the command.
 */
final class ManifestOptions {
  @Option(names = "--bundle", paramLabel = "JAR", description = "Also install this. Repeatable.")
  List<String> bundles = new ArrayList<>();

  @Spec(Spec.Target.MIXEE)
  CommandSpec command = CommandSpec.create();

  static Home home() {
    return new Home(Path.of(System.getProperty("tenon.home")));
  }

  /** Reads the manifest of this name or path, or else that of the launch's options. */
  Manifest read(@Nullable String nameOrPath) {
    String fallback = launch().pipeline.isEmpty() ? "default" : launch().pipeline;
    Path file = home().manifest(nameOrPath == null ? fallback : nameOrPath);
    return amend(ManifestReader.read(file, home()));
  }

  /** Adds the command line's bundles and overrides. */
  Manifest amend(Manifest manifest) {
    Manifest amended = manifest;
    for (List<String> jars : List.of(launch().bundles, bundles)) {
      for (String jar : jars) {
        amended = amended.withBundle(Path.of(jar));
      }
    }
    return launch().overrides.applyTo(amended);
  }

  /** The stress that a command's own options ask for, together with the launch's. */
  Stress stress(StressMixin own) {
    StressMixin asked = own.after(launch().stress);
    return StressOptions.read(asked.kinds, asked.seed);
  }

  private LaunchOptions launch() {
    return ((Main) command.root().userObject()).launchOptions;
  }

  static List<JarSource> jars(Manifest manifest) {
    return manifest.bundles().stream().map(JarSource::new).toList();
  }

  /** Starts the shipped bundles, the host's included, and the manifest's. */
  static Deployment deploy(Manifest manifest) {
    return Bundles.loadWithHost(home(), jars(manifest));
  }
}
