package dev.tenon.boot;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Starts the platform, once, on a daemon thread. The platform's threads inherit that, so none keeps
 * the VM alive.
 *
 * <p>A failure stops the launch if {@code main} is being held or {@code --strict} was given.
 * Otherwise it is reported, and the application carries on with C1's code.
 */
final class Boot implements Runnable {
  private static final String PROPERTY_PREFIX = "tenon.";
  private static final String ENGINE_CLASS = "dev.tenon.runtime.live.Jit";
  private static final long IDLE_MILLISECONDS = 300;

  /** A directive can make the boot thread wait for a compilation, even without -Xbatch. */
  private static final long PATIENCE_MILLISECONDS = 100;

  /** Created before {@code main}, so the application cannot change the settings. */
  static final Boot INSTANCE = new Boot();

  private final Map<String, String> settings = new HashMap<>();
  private final AtomicBoolean started = new AtomicBoolean();
  private final CountDownLatch needed = new CountDownLatch(1);
  private final CountDownLatch mainMayRun = new CountDownLatch(1);
  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile boolean failed;
  private volatile @Nullable Engine engine;

  private Boot() {
    for (String name : System.getProperties().stringPropertyNames()) {
      if (name.startsWith(PROPERTY_PREFIX)) {
        settings.put(name.substring(PROPERTY_PREFIX.length()), System.getProperty(name));
      }
    }
  }

  /** The engine, or null until it is ready. */
  @Nullable Engine engine() {
    return engine;
  }

  /** The same after waiting a little for it. */
  @Nullable Engine awaitEngine() {
    try {
      var _ = ended.await(PATIENCE_MILLISECONDS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException _) {
      // An application may interrupt every thread that it finds. That means nothing to this one.
    }
    return engine;
  }

  /** Whether there will never be an engine. */
  boolean hasFailed() {
    return failed;
  }

  /** Starts booting unless that has happened, and returns at once. */
  void start() {
    needed.countDown();
    startSoon();
  }

  /** Boots after a pause that a short program does not outlive, or sooner if {@link #start}ed. */
  private void startSoon() {
    if (started.compareAndSet(false, true)) {
      Thread thread = new Thread(OwnThreads.GROUP, this, "Tenon boot", 0, false);
      thread.setDaemon(true);
      thread.start();
    }
  }

  /** A JVM that never asks for code must still answer its operator. */
  void startEvenIfIdle() {
    if (!settings.containsKey("no-control") || settings.containsKey("watch")) {
      startSoon();
    }
  }

  void holdMain() throws InterruptedException {
    start();
    mainMayRun.await();
  }

  @Override
  public void run() {
    boolean waiting = settings.containsKey("wait");
    boolean fatal = true;
    try {
      if (System.getProperty("java.vm.info", "").startsWith("interpreted mode")) {
        refuseWithoutCompilers();
        return;
      }
      var _ = needed.await(IDLE_MILLISECONDS, TimeUnit.MILLISECONDS);
      ClassLoader loader = new PrivateLoader(Path.of(settings.getOrDefault("home", "")));
      Thread.currentThread().setContextClassLoader(loader);
      CompilerModules modules = new CompilerModules(loader);
      Engine starting = newEngine(loader);
      starting.configure(settings);
      if (!waiting) {
        fatal = settings.containsKey("strict");
        mainMayRun.countDown();
      }
      if (starting.start(CompilerModules.vmPackages(), modules)) {
        engine = starting;
      }
    } catch (Engine.LaunchException unusable) {
      Throwable trace = settings.containsKey("debug") ? unusable : null;
      giveUp(fatal, Exit.UNUSABLE_INPUT, String.valueOf(unusable.getMessage()), trace);
    } catch (IOException
        | InterruptedException
        | ReflectiveOperationException
        | RuntimeException
        | Error failure) {
      Throwable trace = settings.containsKey("debug") ? failure : null;
      giveUp(fatal && isAwaited(), Exit.FAILED, "cannot start: " + failure, trace);
    } finally {
      failed = engine == null;
      ended.countDown();
      mainMayRun.countDown();
    }
  }

  private void refuseWithoutCompilers() {
    String message = "the JVM only interprets, as under -Xint, so Tenon cannot start";
    if (isAwaited()) {
      Exit.now(Exit.UNUSABLE_INPUT, message, null);
    } else {
      Exit.warn(message, null);
    }
  }

  private boolean isAwaited() {
    return settings.containsKey("wait") || settings.containsKey("strict");
  }

  private static void giveUp(boolean fatal, int status, String message, @Nullable Throwable trace) {
    if (fatal) {
      Exit.now(status, message, trace);
    } else {
      Exit.warn(message + "; only C1 will compile", trace);
    }
  }

  private static Engine newEngine(ClassLoader loader) throws ReflectiveOperationException {
    return loader.loadClass(ENGINE_CLASS).asSubclass(Engine.class).getConstructor().newInstance();
  }
}
