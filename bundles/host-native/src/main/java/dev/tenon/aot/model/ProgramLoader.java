package dev.tenon.aot.model;

import dev.tenon.aot.desugar.Desugaring;
import dev.tenon.platform.AheadOfTimeHost;
import dev.tenon.platform.Survey;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Loads a program where it sees the JDK and nothing of Tenon's, as {@code java -cp} would. */
final class ProgramLoader extends ClassLoader {
  /** What is preferred on a machine without vectors, where any width becomes scalars. */
  private static final int LEAST_VECTOR_BITS = 64;

  private final Survey.ClassFiles files;
  private final Internals internals;
  private final int vectorBits;
  private final Map<String, byte[]> desugared = new ConcurrentHashMap<>();
  private boolean hasVectorApi;

  ProgramLoader(Survey.ClassFiles files, Internals internals, int vectorBits) {
    super(AheadOfTimeHost.LOADER, getPlatformClassLoader());
    this.files = files;
    this.internals = internals;
    this.vectorBits = Math.max(vectorBits, LEAST_VECTOR_BITS);
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (!hasVectorApi && Internals.isOfVectorApi(name)) {
      hasVectorApi = true;
      internals.loadVectorApi(vectorBits);
    }
    return super.loadClass(name, resolve);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    byte[] original = desugared.containsKey(name) ? null : files.find(name);
    if (original != null) {
      try {
        desugared.putAll(Desugaring.of(name, original));
      } catch (IllegalArgumentException | IndexOutOfBoundsException | ClassCastException cause) {
        throw new ClassFormatError(name + ": " + cause.getMessage());
      }
    }
    byte[] bytes = desugared.get(name);
    if (bytes == null) {
      throw new ClassNotFoundException(name);
    }
    return defineClass(name, bytes, 0, bytes.length);
  }

  @Override
  protected @Nullable URL findResource(String name) {
    return files.resource(name);
  }

  /** The file of a class of the program or of the JDK; null for one that was made at run time. */
  byte @Nullable [] fileOf(Class<?> type) {
    if (type.isHidden() || type.isArray() || type.isPrimitive()) {
      return null;
    }
    if (type.getClassLoader() == this) {
      return desugared.get(type.getName());
    }
    try (InputStream input =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return input == null ? null : input.readAllBytes();
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
  }
}
