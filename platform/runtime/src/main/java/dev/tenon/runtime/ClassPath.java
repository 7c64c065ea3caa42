package dev.tenon.runtime;

import dev.tenon.platform.Survey;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * The class files of some jars and directories, in memory. The first to have a class supplies it.
 *
 * <p>A multi-release jar is read as this JDK would read it. Signatures are not checked.
 */
public final class ClassPath implements Survey.ClassFiles {
  public static final String MODULE_PREFIX = "jrt:/";

  private static final String SUFFIX = ".class";

  /** Far more than any compiler writes. */
  private static final int MOST_BYTES = 64 << 20;

  private final Map<String, byte[]> classes = new HashMap<>();
  private final List<Path> sources = new ArrayList<>();

  /** Adds classes by their names, behind those that are there. */
  public void add(Map<String, byte[]> more) {
    more.forEach(classes::putIfAbsent);
  }

  /** Adds what {@code java -cp} would make of the text. */
  public void addAll(String path) {
    for (String element : path.split(File.pathSeparator, -1)) {
      if (element.equals("*") || element.endsWith("/*")) {
        Path directory = Path.of(element.substring(0, element.length() - 1));
        try (Stream<Path> files = Files.list(directory)) {
          files.filter(file -> file.toString().endsWith(".jar")).sorted().forEach(this::addSource);
        } catch (IOException cause) {
          throw InputException.of(directory, cause);
        }
      } else if (!element.isEmpty()) {
        addSource(Path.of(element));
      }
    }
  }

  private void addSource(Path source) {
    add(read(source));
    sources.add(source);
  }

  /** The names of its classes, in order. */
  public List<String> names() {
    return classes.keySet().stream().sorted().toList();
  }

  @Override
  public byte @Nullable [] find(String className) {
    return classes.get(className);
  }

  @Override
  public @Nullable URL resource(String name) {
    for (Path source : sources) {
      try (URLClassLoader finder = new URLClassLoader(new URL[] {source.toUri().toURL()}, null)) {
        URL found = finder.findResource(name);
        if (found != null) {
          return found;
        }
      } catch (IOException cause) {
        throw InputException.of(source, cause);
      }
    }
    return null;
  }

  /** The class files of a jar or a directory, by the names that their places give them. */
  public static SortedMap<String, byte[]> read(Path source) {
    try {
      return Files.isDirectory(source) ? readDirectory(source) : readJar(source);
    } catch (ZipException cause) {
      throw new InputException(source.toString(), "not a valid jar: " + cause.getMessage(), cause);
    } catch (IOException cause) {
      throw InputException.of(source, cause);
    }
  }

  /** The same for a module of this JDK. */
  public static SortedMap<String, byte[]> readModule(String name) {
    ModuleReference module =
        ModuleFinder.ofSystem()
            .find(name)
            .orElseThrow(
                () -> new InputException(MODULE_PREFIX + name, "this JDK has no such module"));
    try (ModuleReader reader = module.open();
        Stream<String> entries = reader.list()) {
      return collect(
          entries.toList(),
          entry -> reader.open(entry).orElseThrow(() -> new NoSuchFileException(entry)));
    } catch (IOException cause) {
      throw new InputException(MODULE_PREFIX + name, cause.toString(), cause);
    }
  }

  private static SortedMap<String, byte[]> readJar(Path file) throws IOException {
    try (JarFile jar = new JarFile(file.toFile(), false, ZipFile.OPEN_READ, Runtime.version())) {
      return collect(
          jar.versionedStream().map(JarEntry::getName).toList(),
          entry -> jar.getInputStream(jar.getJarEntry(entry)));
    }
  }

  private static SortedMap<String, byte[]> readDirectory(Path directory) throws IOException {
    Path root = directory.toRealPath();
    try (Stream<Path> files = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
      return collect(
          files.filter(Files::isRegularFile).map(file -> root.relativize(file).toString()).toList(),
          entry -> Files.newInputStream(root.resolve(entry)));
    } catch (UncheckedIOException wrapped) {
      throw wrapped.getCause();
    }
  }

  private interface Opener {
    InputStream open(String entry) throws IOException;
  }

  private static SortedMap<String, byte[]> collect(List<String> entries, Opener opener)
      throws IOException {
    SortedMap<String, byte[]> found = new TreeMap<>();
    for (String entry : entries) {
      if (entry.endsWith(SUFFIX)
          && !entry.startsWith("META-INF/")
          // macOS keeps a file's attributes under such a name.
          && !("/" + entry).contains("/._")
          && !entry.endsWith("module-info" + SUFFIX)) {
        try (InputStream input = opener.open(entry)) {
          byte[] bytes = input.readNBytes(MOST_BYTES + 1);
          if (bytes.length > MOST_BYTES) {
            throw new IOException(entry + " is larger than " + MOST_BYTES + " bytes");
          }
          found.put(entry.substring(0, entry.length() - SUFFIX.length()).replace('/', '.'), bytes);
        }
      }
    }
    return found;
  }
}
