package dev.tenon.runtime;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Where things are in an unpacked distribution. */
public record Home(Path directory) {
  private static final String MANIFEST_SUFFIX = ".yaml";

  /** The bundles of Declarative Services. */
  public List<Path> frameworkBundles() {
    return list("lib/osgi", ".jar");
  }

  /** The compiler's bundles. */
  public List<Path> bundles() {
    return list("bundles", ".jar");
  }

  /** The shipped manifests, by name. */
  public Map<String, Path> pipelines() {
    Map<String, Path> shipped = new TreeMap<>();
    for (Path file : list("pipelines", MANIFEST_SUFFIX)) {
      String fileName = file.getFileName().toString();
      shipped.put(fileName.substring(0, fileName.length() - MANIFEST_SUFFIX.length()), file);
    }
    return shipped;
  }

  /** The manifest meant by a shipped pipeline's name or by a path. */
  public Path manifest(String nameOrPath) {
    Map<String, Path> shipped = pipelines();
    Path file = shipped.get(nameOrPath);
    if (file != null) {
      return file;
    }
    Path path = Path.of(nameOrPath);
    if (nameOrPath.contains("/") || nameOrPath.contains(".") || Files.isRegularFile(path)) {
      return path;
    }
    throw new InputException(nameOrPath, Names.unknown("pipeline", nameOrPath, shipped.keySet()));
  }

  private List<Path> list(String subdirectory, String suffix) {
    Path parent = directory.resolve(subdirectory);
    List<Path> files = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(parent)) {
      for (Path entry : entries) {
        if (entry.toString().endsWith(suffix)) {
          files.add(entry);
        }
      }
    } catch (IOException cause) {
      throw InputException.of(parent, cause);
    }
    Collections.sort(files);
    return files;
  }
}
