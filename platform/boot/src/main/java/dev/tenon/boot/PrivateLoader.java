package dev.tenon.boot;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Loads the platform and its libraries where they and the application cannot see each other. */
final class PrivateLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  PrivateLoader(Path home) throws IOException {
    super("tenon", jarsIn(home.resolve("lib/platform")), getPlatformClassLoader());
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    // Felix does without it, and with it the JDK would print a warning.
    if (name.equals("sun.misc.Unsafe")) {
      throw new ClassNotFoundException(name);
    }
    return super.loadClass(name, resolve);
  }

  private static URL[] jarsIn(Path directory) throws IOException {
    List<URL> jars = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
      for (Path entry : entries) {
        jars.add(entry.toUri().toURL());
      }
    }
    return jars.toArray(new URL[0]);
  }
}
