package dev.tenon.runtime.live;

import dev.tenon.runtime.manifest.Manifest;
import dev.tenon.runtime.osgi.Jar;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * All that it takes to make a generation again, with no need of the user's files.
 *
 * @param pipeline the manifest's shipped name or path
 * @param overrides the {@code --set} assignments that the manifest includes
 * @param entries of two bundles with one name, the later one counts
 */
record Contents(String pipeline, List<String> overrides, Manifest manifest, List<Entry> entries) {
  /** Why a bundle is there, which decides what removes it. */
  enum Reason {
    /** It stays for good, though others may stand in for it. */
    SHIPPED,
    /** It stays until the next manifest. */
    MANIFEST,
    /** Given to {@code --bundle}. It stays until it is uninstalled or installed again. */
    LAUNCH,
    /** It stays until it is uninstalled or installed again. */
    INSTALLED
  }

  record Entry(Jar jar, Reason reason) {
    boolean canBeUninstalled() {
      return reason == Reason.LAUNCH || reason == Reason.INSTALLED;
    }
  }

  Contents withManifest(String name, List<String> assignments, Manifest next, List<Jar> named) {
    List<Entry> changed = new ArrayList<>(entries);
    changed.removeIf(entry -> entry.reason() == Reason.MANIFEST);
    for (Jar jar : named) {
      changed.add(new Entry(jar, Reason.MANIFEST));
    }
    return new Contents(name, assignments, next, List.copyOf(changed));
  }

  Contents with(Jar jar, Reason reason) {
    List<Entry> changed = new ArrayList<>(without(jar.name()).entries);
    changed.add(new Entry(jar, reason));
    return new Contents(pipeline, overrides, manifest, List.copyOf(changed));
  }

  /** Uninstalls the bundle of this name. */
  Contents without(String name) {
    List<Entry> changed = new ArrayList<>(entries);
    changed.removeIf(entry -> entry.canBeUninstalled() && entry.jar().name().equals(name));
    return new Contents(pipeline, overrides, manifest, List.copyOf(changed));
  }

  List<Jar> jars() {
    List<Jar> jars = new ArrayList<>();
    for (Entry entry : entries) {
      jars.add(entry.jar());
    }
    return jars;
  }

  /** Whether a jar has the bytes of a shipped one. */
  boolean ships(Jar jar) {
    for (Entry entry : entries) {
      if (entry.reason() == Reason.SHIPPED && entry.jar().hasBytesOf(jar)) {
        return true;
      }
    }
    return false;
  }

  /** The entries that no later one stands in for. */
  List<Entry> effective() {
    Map<String, Entry> byName = new LinkedHashMap<>();
    for (Entry entry : entries) {
      byName.put(entry.jar().name(), entry);
    }
    return List.copyOf(byName.values());
  }
}
