package dev.tenon.embed;

import dev.tenon.embed.internal.Platform;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The platform, kept apart from the program. Each task gets a daemon thread of its own, so the
 * caller's stack size, interrupts, context class loader and thread-local values play no part.
 */
final class Guest {
  /** Inlining recurses. */
  private static final long STACK_BYTES = 16 << 20;

  private final PlatformLoader loader;
  private final Platform platform;

  Guest(Path home) {
    String system = System.getProperty("os.name");
    if (!"Linux".equals(system)) {
      throw new TenonException("Tenon needs Linux, and this is " + system);
    }
    Path libraries = home.resolve("lib/platform");
    if (!Files.isRegularFile(libraries.resolve("runtime.jar"))) {
      throw new TenonException(home + ": not a distribution of Tenon: no lib/platform/runtime.jar");
    }
    try {
      loader = new PlatformLoader(libraries);
    } catch (IOException cause) {
      throw new TenonException(libraries + ": cannot be read: " + cause, cause);
    }
    try {
      platform = onOwnThread(() -> start(home));
    } catch (TenonException failure) {
      closeLoader();
      throw failure;
    }
  }

  private Platform start(Path home) {
    try {
      Class<?> type = loader.loadClass(Platform.IMPLEMENTATION);
      return (Platform) type.getConstructor(Path.class).newInstance(home.toAbsolutePath());
    } catch (InvocationTargetException failure) {
      throw new CompletionException(failure.getCause());
    } catch (ReflectiveOperationException cause) {
      throw new TenonException(home + ": it is not the distribution of this embed.jar", cause);
    }
  }

  /** Waits for the task. Whatever it throws becomes a {@link TenonException}. */
  <T> T call(Function<Platform, T> task) {
    return onOwnThread(() -> task.apply(platform));
  }

  void run(Consumer<Platform> task) {
    onOwnThread(
        () -> {
          task.accept(platform);
          return platform;
        });
  }

  void close() {
    try {
      run(Platform::close);
    } finally {
      closeLoader();
    }
  }

  private void closeLoader() {
    try {
      loader.close();
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
  }

  private <T> T onOwnThread(Supplier<T> task) {
    try {
      return CompletableFuture.supplyAsync(task, this::startThread).join();
    } catch (CompletionException failure) {
      Throwable cause = Objects.requireNonNull(failure.getCause());
      String message = cause instanceof RuntimeException ? cause.getMessage() : null;
      throw new TenonException(message == null ? cause.toString() : message, cause);
    }
  }

  private void startThread(Runnable task) {
    Thread thread = new Thread(null, task, "Tenon", STACK_BYTES, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(loader);
    thread.start();
  }
}
