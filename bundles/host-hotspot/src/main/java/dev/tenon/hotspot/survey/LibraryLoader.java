package dev.tenon.hotspot.survey;

import dev.tenon.plugin.Survey.ClassFiles;

/**
 * Loads a library where it sees the JDK and nothing of Tenon's. Its own classes come first, so it
 * may have its own version of anything outside {@code java.*}.
 */
final class LibraryLoader extends ClassLoader {
  private final ClassFiles files;

  LibraryLoader(ClassFiles files) {
    super("survey", getPlatformClassLoader());
    this.files = files;
  }

  /** Loads a class that is to be compiled, and so must not be hidden by one of the JDK. */
  Class<?> loadListed(String name) throws ClassNotFoundException {
    Class<?> type = loadClass(name);
    if (type.getClassLoader() != this && files.find(name) != null) {
      throw new SecurityException("only the JDK may define classes in java.*");
    }
    return type;
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    byte[] bytes = name.startsWith("java.") ? null : files.find(name);
    return bytes == null ? getParent().loadClass(name) : defineClass(name, bytes, 0, bytes.length);
  }
}
