package dev.tenon.runtime;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** Cleans up after Tenon. */
public final class Directories {
  private Directories() {}

  /** Deletes as much of a tree as it can, following no symbolic link. */
  public static void delete(Path path) {
    File[] children =
        Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS) ? path.toFile().listFiles() : null;
    if (children != null) {
      for (File child : children) {
        delete(child.toPath());
      }
    }
    path.toFile().delete();
  }
}
