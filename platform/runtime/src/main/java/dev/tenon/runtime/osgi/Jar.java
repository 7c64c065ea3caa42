package dev.tenon.runtime.osgi;

import java.nio.file.Path;

/**
 * Tenon's own copy of a bundle's bytes. The hash is its identity: name and version may recur.
 *
 * @param name the bundle's symbolic name. A deployment has one bundle of each name
 */
public record Jar(String name, String version, String sha256, JarSource source) {
  /** The file that it was copied from, which may since have changed or gone. */
  public Path origin() {
    return source.file();
  }
}
