package dev.tenon.runtime.live;

import dev.tenon.runtime.Home;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.Names;
import dev.tenon.runtime.live.Contents.Entry;
import dev.tenon.runtime.live.Contents.Reason;
import dev.tenon.runtime.live.Swaps.Mode;
import dev.tenon.runtime.manifest.Manifest;
import dev.tenon.runtime.manifest.ManifestReader;
import dev.tenon.runtime.osgi.Deployment;
import dev.tenon.runtime.osgi.Jar;
import dev.tenon.runtime.osgi.JarSource;
import dev.tenon.runtime.osgi.Shelf;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns what the user asks for into the contents of the next generation, and swaps that in. Only
 * the worker thread may call the methods here.
 */
record Changes(Home home, Shelf shelf, Swaps swaps) {
  /** With {@code lean}, bundles that the JVM has no use for may wait for the first swap. */
  Edition launch(String pipeline, List<String> overrides, List<Path> bundles, boolean lean) {
    Manifest manifest = read(pipeline, overrides);
    List<Entry> shipped = new ArrayList<>();
    for (Jar jar : shelf.addShipped(home)) {
      shipped.add(new Entry(jar, Reason.SHIPPED));
    }
    Contents contents =
        new Contents(pipeline, overrides, manifest, shipped)
            .withManifest(pipeline, overrides, manifest, jarsOf(manifest));
    for (Path file : bundles) {
      contents = contents.with(shelf.add(new JarSource(file)), Reason.LAUNCH);
    }
    String cause = "launch " + pipeline;
    if (lean && contents.entries().size() == shipped.size()) {
      try {
        return swaps.swap(cause, contents, Mode.COMMIT_LEAN);
      } catch (InputException _) {
        // The other bundles have what is missing, or else make for a better message.
      }
    }
    return swaps.swap(cause, contents, Mode.COMMIT);
  }

  Edition apply(String pipeline, Mode mode) {
    Manifest manifest = read(pipeline, List.of());
    Contents next = swaps.contents().withManifest(pipeline, List.of(), manifest, jarsOf(manifest));
    return swaps.swap("apply " + pipeline, next, mode);
  }

  /** Takes the watched manifest as it has been read again, with its jars and the launch's. */
  Edition reload(String pipeline, List<String> overrides, Manifest manifest) {
    Contents now = swaps.contents();
    Contents next = now.withManifest(pipeline, overrides, manifest, jarsOf(manifest));
    for (Entry entry : now.effective()) {
      if (entry.reason() == Reason.LAUNCH) {
        next =
            next.without(entry.jar().name()).with(shelf.add(entry.jar().source()), Reason.LAUNCH);
      }
    }
    return swaps.swap("watch " + pipeline, next, Mode.COMMIT_IF_DIFFERENT);
  }

  Edition install(List<String> files) {
    Contents next = swaps.contents();
    Map<String, String> fileOfName = new LinkedHashMap<>();
    for (String file : files) {
      Jar jar = shelf.add(new JarSource(Path.of(file)));
      String other = fileOfName.put(jar.name(), file);
      if (other != null && !other.equals(file)) {
        throw new InputException(file, "it is the bundle " + jar.name() + ", as is " + other);
      }
      next = next.with(jar, Reason.INSTALLED);
    }
    return swaps.swap("install " + String.join(" ", fileOfName.keySet()), next, Mode.COMMIT);
  }

  /** The name is a bundle's, or that of one of its plug-ins. */
  Edition uninstall(String name) {
    String bundle = bundleCalled(name);
    Contents now = swaps.contents();
    List<String> installed = new ArrayList<>();
    String problem = null;
    for (Entry entry : now.entries()) {
      if (entry.canBeUninstalled()) {
        installed.add(entry.jar().name());
      } else if (entry.jar().name().equals(bundle)) {
        problem =
            entry.reason() == Reason.SHIPPED
                ? "it is shipped with Tenon, and can only be replaced"
                : "the manifest names it; apply one that does not";
      }
    }
    if (!installed.contains(bundle)) {
      throw new InputException(
          "uninstall " + name,
          problem == null ? Names.unknown("installed bundle", name, installed) : problem);
    }
    return swaps.swap("uninstall " + bundle, now.without(bundle), Mode.COMMIT);
  }

  /** With no number, it returns to the generation before the current one. */
  Edition rollback(@Nullable Integer number) {
    List<Edition> history = swaps.history();
    int current = history.getLast().number();
    int wanted = number == null ? current - 1 : number;
    for (Edition edition : history) {
      if (edition.number() == wanted) {
        return swaps.swap("rollback to " + wanted, edition.contents(), Mode.COMMIT_AND_RESUME);
      }
    }
    if (number == null) {
      throw new InputException("rollback", "there is no earlier generation");
    }
    throw new InputException(
        "--to " + number,
        "the history has only generations " + history.getFirst().number() + " to " + current);
  }

  Manifest read(String pipeline, List<String> overrides) {
    Manifest manifest = ManifestReader.read(home.manifest(pipeline), home);
    for (String assignment : overrides) {
      manifest = manifest.override(assignment);
    }
    return manifest;
  }

  private List<Jar> jarsOf(Manifest manifest) {
    List<Jar> jars = new ArrayList<>();
    for (Manifest.Bundle bundle : manifest.bundles()) {
      jars.add(shelf.add(new JarSource(bundle)));
    }
    return jars;
  }

  private String bundleCalled(String name) {
    String offering = name;
    for (Deployment.Member member : swaps.deployment().members()) {
      if (member.jar().name().equals(name)) {
        return name;
      }
      if (member.pluginNames().contains(name)) {
        offering = member.jar().name();
      }
    }
    return offering;
  }
}
