package dev.tenon.embed;

import dev.tenon.embed.internal.Platform;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Loads the platform and its libraries. Of the program's classes they see only {@link Platform}.
 */
final class PlatformLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  PlatformLoader(Path libraries) throws IOException {
    super("tenon", jarsIn(libraries), getPlatformClassLoader());
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.startsWith(Platform.class.getName())) {
      return Class.forName(name, false, Platform.class.getClassLoader());
    }
    // Felix does without it, and with it the JDK would print a warning.
    if (name.equals("sun.misc.Unsafe")) {
      throw new ClassNotFoundException(name);
    }
    return super.loadClass(name, resolve);
  }

  private static URL[] jarsIn(Path directory) throws IOException {
    List<URL> jars = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory, "*.jar")) {
      for (Path entry : entries) {
        jars.add(entry.toUri().toURL());
      }
    }
    return jars.toArray(new URL[0]);
  }
}
