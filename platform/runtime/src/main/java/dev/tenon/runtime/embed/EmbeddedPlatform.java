package dev.tenon.runtime.embed;

import dev.tenon.embed.internal.Platform;
import dev.tenon.platform.AheadOfTimeHost;
import dev.tenon.platform.Program;
import dev.tenon.plugin.Declined;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Stress;
import dev.tenon.runtime.Home;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.aot.Audience;
import dev.tenon.runtime.aot.Build;
import dev.tenon.runtime.manifest.Manifest;
import dev.tenon.runtime.manifest.ManifestReader;
import dev.tenon.runtime.osgi.Container;
import dev.tenon.runtime.osgi.Deployment;
import dev.tenon.runtime.osgi.Jar;
import dev.tenon.runtime.osgi.JarSource;
import dev.tenon.runtime.osgi.Shelf;
import dev.tenon.runtime.osgi.Storage;
import dev.tenon.runtime.pipeline.Generation;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One container, and the generation that compiles. */
public final class EmbeddedPlatform implements Platform {
  /**
   * Code runs on its caller's stack, where an overflow would crash the JVM. HotSpot keeps 80 KB
   * free below any Java frame (StackShadowPages); the rest of that is for libc and for signals.
   */
  private static final int STACK_KILOBYTES = 64;

  /** The part of it that recursion may take. */
  private static final int CALLS_KILOBYTES = 48;

  private static final int KILOBYTE = 1024;

  private record Current(Deployment deployment, AheadOfTimeHost host, Generation generation) {}

  private final Home home;
  private final Machine here = Processor.here();
  private final Storage storage = new Storage(null);
  private final Shelf shelf = new Shelf(storage);
  private final Thread atExit = new Thread(null, storage::close, "Tenon exit", 0, false);
  private final List<Jar> shipped = new ArrayList<>();
  private @Nullable Container container;
  private @Nullable Current current;

  /** Starts the distribution in a directory, or leaves nothing behind. */
  public EmbeddedPlatform(Path directory) {
    home = new Home(directory);
    Runtime.getRuntime().addShutdownHook(atExit);
    try {
      shipped.addAll(shelf.addShipped(home));
      container = new Container(home, storage, Set.of(), _ -> {});
      swap("native", List.of());
    } catch (RuntimeException | Error failure) {
      close();
      throw failure;
    }
  }

  @Override
  public void swap(String pipeline, List<Path> bundles) {
    Manifest manifest = ManifestReader.read(home.manifest(pipeline), home);
    Container running = Objects.requireNonNull(container);
    Deployment old = current == null ? Deployment.EMPTY : current.deployment();
    try {
      List<Jar> jars = new ArrayList<>(shipped);
      manifest.bundles().forEach(bundle -> jars.add(shelf.add(new JarSource(bundle))));
      bundles.forEach(file -> jars.add(shelf.add(new JarSource(file))));
      Deployment staged = running.stage(jars, old);
      Deployment loser = staged;
      try {
        current = resolve(manifest, staged);
        loser = old;
      } finally {
        running.release(loser);
      }
    } finally {
      shelf.retain(shipped); // The framework has its own copy of what is installed.
    }
  }

  private Current resolve(Manifest manifest, Deployment deployment) {
    String where = manifest.layers().getLast().where();
    AheadOfTimeHost host = deployment.aheadOfTimeHost(where);
    Manifest forHere =
        manifest.withCpu(where, "native").override("lowering.stack-kilobytes=" + CALLS_KILOBYTES);
    Generation generation = Generation.resolve(forHere, deployment.catalog(), host, here);
    String architecture = generation.pipeline().machine().architecture();
    if (!architecture.equals(here.architecture())) {
      throw new InputException(
          where, "code for " + architecture + " cannot run here, on " + here.architecture());
    }
    return new Current(deployment, host, generation);
  }

  @Override
  public Linked compile(Method method, ClassLoader loader, Memory memory) {
    RunningClasses classes = new RunningClasses(loader);
    Kernel kernel = new Kernel(method, classes);
    kernel.check();
    Current compiler = Objects.requireNonNull(current);
    Program.Linked linked;
    try {
      linked =
          new Build(compiler.generation(), false, Stress.NONE, Audience.nobody())
              .program(compiler.host(), classes, List.of(kernel.root()))
              .link(memory::reserve, memory::function);
    } catch (Declined refusal) {
      String message = String.valueOf(refusal.getMessage());
      throw Declined.explained(refusal.reason(), classes.explained(message));
    }
    if (linked.stackBytes() > STACK_KILOBYTES * KILOBYTE) {
      throw kernel.refusal(
          "it may take %d KB of the stack, and has %d; split its largest method"
              .formatted(Math.ceilDiv(linked.stackBytes(), KILOBYTE), STACK_KILOBYTES));
    }
    return new Linked(linked.bytes(), linked.entries().getFirst(), linked.exceptions());
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException exiting) {
      return; // The hook deletes the files, and the threads end with the JVM.
    }
    try {
      if (container != null) {
        container.stop();
      }
    } finally {
      storage.close();
    }
  }
}
