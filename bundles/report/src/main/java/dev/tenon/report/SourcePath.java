package dev.tenon.report;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Finds source files: where the user says, where build tools keep them, and in the JDK. It is for
 * one thread at a time.
 */
final class SourcePath {
  /** A class may claim any name for its source. Only one like this is worth copying. */
  private static final Pattern SOURCE_NAME =
      Pattern.compile("[^/\\\\]+\\.(java|kt|kts|scala|groovy|clj)");

  private static final List<String> USUAL_FOLDERS =
      List.of(
          "src/main/java",
          "src/test/java",
          "src/main/kotlin",
          "src/main/scala",
          "src/main/groovy",
          "src");

  /** Gradle's classes lie so far below their project: {@code build/classes/java/main}. */
  private static final int PROJECT_DEPTH = 4;

  private static final int MOST_BYTES = 4 << 20;

  private final List<Path> given;
  private final List<Path> guessed;
  private final Path jdk = Path.of(System.getProperty("java.home"), "lib", "src.zip");
  private final Map<Path, ZipFile> archives = new HashMap<>();

  SourcePath(List<Path> sourcePath, List<Path> classPath) {
    given = sourcePath;
    Set<Path> guesses = new LinkedHashSet<>();
    for (Path entry : classPath) {
      Path classes = entry.toAbsolutePath().normalize();
      String name = String.valueOf(classes.getFileName());
      Path above = classes.getParent();
      if (name.endsWith(".jar")) {
        guesses.add(classes.resolveSibling(name.replaceFirst("\\.jar$", "-sources.jar")));
      } else if (above != null) {
        guesses.addAll(List.of(classes, above));
      }
      for (int up = 0; up < PROJECT_DEPTH && above != null; up++, above = above.getParent()) {
        USUAL_FOLDERS.stream().map(above::resolve).forEach(guesses::add);
      }
    }
    Path here = Path.of("").toAbsolutePath();
    guesses.add(here);
    USUAL_FOLDERS.stream().map(here::resolve).forEach(guesses::add);
    guessed = guesses.stream().filter(Files::exists).toList();
  }

  /** The bytes of a package's source file, or null if it is nowhere, unreadable or huge. */
  byte @Nullable [] read(String packageName, String file) {
    if (!SOURCE_NAME.matcher(file).matches()) {
      return null;
    }
    String entry = packageName.isEmpty() ? file : packageName.replace('.', '/') + "/" + file;
    if (entry.startsWith("/")) {
      return null;
    }
    for (Candidate candidate : candidates(packageName, entry, file)) {
      byte[] text = read(candidate);
      if (text != null) {
        return text;
      }
    }
    return null;
  }

  /** A file below a directory or in an archive. */
  private record Candidate(Path root, String entry) {}

  private List<Candidate> candidates(String packageName, String entry, String file) {
    List<Candidate> candidates = new ArrayList<>();
    given.forEach(root -> candidates.add(new Candidate(root, entry)));
    for (Module module : ModuleLayer.boot().modules()) {
      if (module.getPackages().contains(packageName)) {
        candidates.add(new Candidate(jdk, module.getName() + "/" + entry));
      }
    }
    // "java Main.java" sets this only after the report is opened.
    String launched = System.getProperty("jdk.launcher.sourcefile");
    if (launched != null) {
      Path main = Path.of(launched).toAbsolutePath();
      for (Path root = main.getParent(); root != null; root = root.getParent()) {
        candidates.add(new Candidate(root, entry));
      }
      if (file.equals(String.valueOf(main.getFileName())) && main.getParent() != null) {
        candidates.add(new Candidate(main.getParent(), file));
      }
    }
    guessed.forEach(root -> candidates.add(new Candidate(root, entry)));
    // Not every source lies in the folder of its package.
    given.forEach(root -> candidates.add(new Candidate(root, file)));
    return candidates;
  }

  private byte @Nullable [] read(Candidate candidate) {
    try (InputStream input = open(candidate)) {
      byte[] text = input == null ? null : input.readNBytes(MOST_BYTES + 1);
      return text == null || text.length > MOST_BYTES ? null : text;
    } catch (IOException | InvalidPathException unreadable) {
      // The page says of each line whose text it lacks how to supply it.
      return null;
    }
  }

  private @Nullable InputStream open(Candidate candidate) throws IOException {
    if (!Files.isRegularFile(candidate.root)) {
      Path file = candidate.root.resolve(candidate.entry);
      return Files.isRegularFile(file) ? Files.newInputStream(file) : null;
    }
    ZipFile archive = archives.get(candidate.root);
    if (archive == null) {
      archive = new ZipFile(candidate.root.toFile());
      archives.put(candidate.root, archive);
    }
    ZipEntry entry = archive.getEntry(candidate.entry);
    return entry == null ? null : archive.getInputStream(entry);
  }
}
