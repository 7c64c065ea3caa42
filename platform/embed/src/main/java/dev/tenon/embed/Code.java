package dev.tenon.embed;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A compiled method: where it starts, and what its error codes mean. It keeps no compiler alive.
 */
final class Code {
  private final String name;
  private final ClassLoader loader;
  private final Map<Integer, String> exceptions;
  private final Map<Integer, Constructor<?>> constructors = new ConcurrentHashMap<>();
  private volatile @Nullable MemorySegment entry;

  Code(MemorySegment entry, Method method, ClassLoader loader, Map<Integer, String> exceptions) {
    this.entry = entry;
    this.name = method.getDeclaringClass().getName() + "::" + method.getName();
    this.loader = loader;
    this.exceptions = Map.copyOf(exceptions);
  }

  /** The address to call. The code stays in memory while the segment is in use. */
  MemorySegment entry() {
    MemorySegment open = entry;
    if (open == null) {
      throw new IllegalStateException("the Tenon that compiled " + name + " is closed");
    }
    return open;
  }

  void close() {
    entry = null;
  }

  /** Throws what the function's status stands for. */
  void check(int status) throws Throwable {
    if (status != 0) {
      Constructor<?> constructor = constructors.get(status);
      if (constructor == null) {
        constructor = constructorOf(Objects.requireNonNull(exceptions.get(status)));
        constructors.put(status, constructor);
      }
      throw (Throwable) constructor.newInstance("thrown by the compiled " + name);
    }
  }

  /**
   * The arguments of the class's own constructors are not known. So, as in deserialization, only
   * that of a superclass runs. This goes by reflection because javac warns of the factory's name.
   */
  private Constructor<?> constructorOf(String className) throws ReflectiveOperationException {
    Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
    return (Constructor<?>)
        factory
            .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
            .invoke(
                factory.getMethod("getReflectionFactory").invoke(null),
                Class.forName(className, true, loader),
                Throwable.class.getConstructor(String.class));
  }
}
