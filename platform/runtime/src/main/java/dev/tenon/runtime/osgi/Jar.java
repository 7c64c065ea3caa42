package dev.tenon.runtime.osgi;

import dev.tenon.runtime.Digest;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A bundle's bytes. The hash is its identity: name and version may recur.
 *
 * @param name the bundle's symbolic name. A deployment has one bundle of each name
 * @param serves its header {@value #SERVES}, if it has one
 * @param file where the bytes are, which as a rule is on the {@link Shelf}
 */
public record Jar(
    String name,
    String version,
    @Nullable String serves,
    Digest digest,
    Path file,
    JarSource source) {
  /**
   * The header by which a shipped bundle says that few JVMs need it. It is a value of the property
   * {@code os.arch}, or a word for some work other than compiling for the running JVM.
   */
  static final String SERVES = "Tenon-Serves";

  public String sha256() {
    return digest.hex();
  }

  /** Computes no hash if the answer is plain without. */
  public boolean hasBytesOf(Jar other) {
    return this == other || (name.equals(other.name) && sha256().equals(other.sha256()));
  }

  /** Whether it may have a part in compiling for the running JVM. */
  public boolean servesThisJvm() {
    return serves == null || serves.equals(System.getProperty("os.arch"));
  }

  /** The file that it was copied from, which may since have changed or gone. */
  public Path origin() {
    return source.file();
  }
}
