package dev.tenon.runtime.embed;

import dev.tenon.platform.Survey;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import org.jspecify.annotations.Nullable;

/**
 * The classes of the program that embeds Tenon. The API's own is held back, or an initializer that
 * compiles a kernel would do so again when the compiler runs it, without end.
 */
final class RunningClasses implements Survey.ClassFiles {
  private static final String API = "dev.tenon.embed.Tenon";

  private final ClassLoader loader;
  private volatile boolean wantsApi;

  RunningClasses(ClassLoader loader) {
    this.loader = loader;
  }

  /** Adds the cure to a refusal that may come of holding the API back. */
  String explained(String refusal) {
    return wantsApi
        ? refusal + "\n  keep kernels and their constants in classes that do not use Tenon"
        : refusal;
  }

  @Override
  public byte @Nullable [] find(String className) {
    if (className.equals(API)) {
      wantsApi = true;
      return null;
    }
    try (InputStream file = loader.getResourceAsStream(className.replace('.', '/') + ".class")) {
      return file == null ? null : file.readAllBytes();
    } catch (IOException cause) {
      throw new UncheckedIOException("cannot read the class " + className + ": " + cause, cause);
    }
  }

  @Override
  public @Nullable URL resource(String name) {
    return loader.getResource(name);
  }

  @Override
  public Class<?> running(String className) throws ClassNotFoundException {
    // An initializer has got by without the API. Its original may be waiting for this compilation.
    if (wantsApi) {
      throw new ClassNotFoundException(API);
    }
    return Class.forName(className, true, loader);
  }
}
