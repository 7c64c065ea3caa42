package dev.tenon.embed;

import dev.tenon.embed.internal.Platform;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A compiler inside this program. It needs Linux, and the JVM option {@code
 * --enable-native-access=ALL-UNNAMED}.
 *
 * {@snippet :
 * try (Tenon tenon = Tenon.start()) {
 *   MethodHandle dot = tenon.compile(Kernels.class.getMethod("dot", int[].class, int[].class));
 *   int sum = (int) dot.invokeExact(a, b);
 * }
 * }
 *
 * <p>Any thread may use an instance and its handles. Handles run in parallel, while the methods
 * here take turns and are not interrupted. Instances are independent of each other.
 */
public final class Tenon implements AutoCloseable {
  private final Object lock = new Object();

  /** Weak, so that the code of a handle which the program has dropped is freed. */
  private final Set<Code> compiled = Collections.newSetFromMap(new WeakHashMap<>());

  private @Nullable Guest guest;

  private Tenon(Guest guest) {
    this.guest = guest;
  }

  /**
   * Starts the distribution whose {@code lib/embed.jar} this class comes from.
   *
   * @throws TenonException if the jar lies elsewhere, or the distribution cannot start
   */
  public static Tenon start() {
    CodeSource source = Tenon.class.getProtectionDomain().getCodeSource();
    String location = source == null ? "" : String.valueOf(source.getLocation());
    if (!location.startsWith("file:") || !location.endsWith("/lib/embed.jar")) {
      throw new TenonException(
          "this copy of embed.jar is not in a distribution; give its directory to Tenon.start");
    }
    return start(Path.of(URI.create(location).resolve("..")));
  }

  /**
   * Starts a distribution, with the pipeline {@code native}.
   *
   * @param home the directory that has {@code bin}, {@code lib} and {@code bundles}
   * @throws TenonException if it cannot start
   */
  public static Tenon start(Path home) {
    return new Tenon(new Guest(home));
  }

  /**
   * Compiles a static method, and all that it calls, for this processor. Its parameters may be
   * primitives and arrays of them, and its result a primitive. The initializers of its classes run
   * once more, in a private class loader.
   *
   * <p>The handle has the method's type. It throws exceptions of the classes that the method would
   * throw, without their messages and fields. <b>While a call works on arrays in place, the JVM
   * cannot collect garbage.</b> Keep such calls short.
   *
   * @throws TenonException if the method needs a JVM, or a bundle fails
   * @throws IllegalStateException if this is closed
   */
  public MethodHandle compile(Method method) {
    ClassLoader loader =
        Objects.requireNonNullElse(
            method.getDeclaringClass().getClassLoader(), ClassLoader.getPlatformClassLoader());
    synchronized (lock) {
      Code code =
          guest()
              .call(
                  platform -> {
                    CodeMemory memory = new CodeMemory();
                    Platform.Linked linked = platform.compile(method, loader, memory);
                    return new Code(
                        memory.fill(linked.bytes()).asSlice(linked.entry()),
                        method,
                        loader,
                        linked.exceptions());
                  });
      compiled.add(code);
      return Handles.of(method, code);
    }
  }

  /**
   * Swaps the compiler for later compilations. Handles keep the code that they have. Nothing
   * carries over from earlier swaps, so {@code swap("native")} goes back to the start.
   *
   * @param pipeline the name of a shipped manifest, or the path of one
   * @param bundles jars that join or replace the shipped bundles and the manifest's
   * @throws TenonException if the manifest or a jar is unusable. Nothing has changed then.
   * @throws IllegalStateException if this is closed
   */
  public void swap(String pipeline, Path... bundles) {
    Objects.requireNonNull(pipeline, "pipeline");
    List<Path> jars = List.of(bundles);
    synchronized (lock) {
      guest().run(platform -> platform.swap(pipeline, jars));
    }
  }

  /**
   * Stops the compiler. Calls that are under way run to their end, and later calls of its handles
   * throw {@link IllegalStateException}. Closing again does nothing.
   */
  @Override
  public void close() {
    synchronized (lock) {
      Guest leaving = guest;
      guest = null;
      compiled.forEach(Code::close);
      if (leaving != null) {
        leaving.close();
      }
    }
  }

  private Guest guest() {
    if (guest == null) {
      throw new IllegalStateException("this Tenon is closed");
    }
    return guest;
  }
}
