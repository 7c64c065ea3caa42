package dev.tenon.cli;

import dev.tenon.runtime.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A tree of text files, with each {@code __key__} in their paths and contents filled in. A value is
 * never searched for keys in its turn.
 */
final class Template {
  private static final Pattern KEY = Pattern.compile("__([A-Za-z]+)__");

  private final Map<Path, String> files = new TreeMap<>();

  /** Reads the files below some directories into one tree. */
  Template(List<Path> roots, Map<String, String> values) {
    for (Path root : roots) {
      try (Stream<Path> tree = Files.walk(root)) {
        for (Path file : tree.filter(Files::isRegularFile).toList()) {
          files.put(
              Path.of(fill(root.relativize(file).toString(), values)),
              fill(Files.readString(file), values));
        }
      } catch (IOException cause) {
        throw InputException.of(root, cause);
      }
    }
  }

  /**
   * Writes the tree into a directory that is missing or empty. It overwrites nothing, and after a
   * failure it deletes what it has made.
   */
  void writeTo(Path directory) {
    Deque<Path> made = new ArrayDeque<>();
    try {
      requireVacant(directory);
      for (Map.Entry<Path, String> entry : files.entrySet()) {
        Path file = directory.resolve(entry.getKey());
        makeParents(file, made);
        made.push(Files.createFile(file));
        Files.writeString(file, entry.getValue(), StandardOpenOption.WRITE);
      }
    } catch (IOException cause) {
      made.forEach(path -> path.toFile().delete());
      throw InputException.of(directory, cause);
    }
  }

  private static void requireVacant(Path directory) throws IOException {
    if (Files.isDirectory(directory)) {
      try (Stream<Path> entries = Files.list(directory)) {
        if (entries.findAny().isPresent()) {
          throw new InputException(directory.toString(), "the directory exists and is not empty");
        }
      }
    } else if (Files.exists(directory, LinkOption.NOFOLLOW_LINKS)) {
      throw new InputException(directory.toString(), "it exists and is not a directory");
    }
  }

  private static void makeParents(Path path, Deque<Path> made) throws IOException {
    Path parent = path.getParent();
    if (parent != null && !Files.isDirectory(parent)) {
      makeParents(parent, made);
      made.push(Files.createDirectory(parent));
    }
  }

  private static String fill(String text, Map<String, String> values) {
    return KEY.matcher(text)
        .replaceAll(
            key ->
                Matcher.quoteReplacement(
                    Objects.requireNonNull(
                        values.get(key.group(1)), "a template has the unknown " + key.group())));
  }
}
