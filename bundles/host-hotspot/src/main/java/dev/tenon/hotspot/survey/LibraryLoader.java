package dev.tenon.hotspot.survey;

import dev.tenon.hotspot.model.DormantLoader;
import dev.tenon.platform.Survey.ClassFiles;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.ConstantDynamicEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.util.HashSet;
import java.util.Set;

/**
 * Loads a library where it sees the JDK and nothing of Tenon's. Its own classes come first, so it
 * may have its own version of anything outside {@code java.*}.
 */
final class LibraryLoader extends ClassLoader implements DormantLoader {
  private final ClassFiles files;
  private final Set<String> withDynamicConstant = new HashSet<>();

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
    if (bytes == null) {
      return getParent().loadClass(name);
    }
    Class<?> defined = defineClass(name, bytes, 0, bytes.length);
    for (PoolEntry entry : ClassFile.of().parse(bytes).constantPool()) {
      if (entry instanceof ConstantDynamicEntry) {
        withDynamicConstant.add(name);
      }
    }
    return defined;
  }

  /** Takes the lock, since the VM may hand a class out before its loading has returned. */
  @Override
  public synchronized boolean hasDynamicConstant(String className) {
    return withDynamicConstant.contains(className);
  }
}
