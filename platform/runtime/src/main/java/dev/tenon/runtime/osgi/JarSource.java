package dev.tenon.runtime.osgi;

import dev.tenon.runtime.manifest.Manifest;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A jar as a user named it.
 *
 * @param where the manifest's line or the option that names it, or empty if the file says enough
 * @param sha256 the hash that its bytes must have, if it is pinned
 */
public record JarSource(String where, Path file, @Nullable String sha256) {
  public JarSource(Path file) {
    this("", file, null);
  }

  public JarSource(Manifest.Bundle bundle) {
    this(bundle.where(), bundle.path(), bundle.sha256());
  }

  /** How an error about this jar begins. */
  String subject() {
    return where.isEmpty() ? file.toString() : where + ": " + file;
  }
}
