package dev.tenon.aot.model;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * This JVM's private parts, in which a program's constants lie: an enum's ordinal, a string's
 * bytes, the JDK's tables. The launcher opens {@code java.lang.invoke} for that. A program that
 * embeds Tenon need not.
 */
final class Internals {
  private static final String VECTORS = "jdk.incubator.vector";

  private final MethodHandles.Lookup lookup;

  Internals() {
    try {
      Field trusted = MethodHandles.Lookup.class.getDeclaredField("IMPL_LOOKUP");
      lookup =
          (MethodHandles.Lookup)
              (trusted.trySetAccessible()
                  ? trusted.get(null)
                  : lookupInLookup().unreflectVarHandle(trusted).get());
    } catch (ReflectiveOperationException cause) {
      throw new IllegalStateException(
          "cannot read the JDK's constants; start the JVM with"
              + " --add-opens=java.base/java.lang.invoke=ALL-UNNAMED",
          cause);
    }
  }

  /** The module {@code jdk.unsupported} lets libraries for serialization call any constructor. */
  private static MethodHandles.Lookup lookupInLookup() throws ReflectiveOperationException {
    Class<?> type = MethodHandles.Lookup.class;
    Class<?> factory = Class.forName("sun.reflect.ReflectionFactory", true, null);
    Constructor<?> constructor =
        (Constructor<?>)
            factory
                .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                .invoke(
                    factory.getMethod("getReflectionFactory").invoke(null),
                    type,
                    type.getDeclaredConstructor(Class.class));
    return (MethodHandles.Lookup) constructor.newInstance(type);
  }

  /**
   * The value of a field, in its box if it is primitive.
   *
   * @param object null for a static field
   */
  @Nullable Object read(Class<?> holder, String name, Class<?> type, @Nullable Object object) {
    try {
      return object == null
          ? lookup.findStaticGetter(holder, name, type).invoke()
          : lookup.findGetter(holder, name, type).invoke(object);
    } catch (Throwable cause) {
      throw new IllegalStateException("cannot read " + holder.getName() + "." + name, cause);
    }
  }

  /**
   * Loads the Vector API, and has it take this width for the widest and for the one to prefer. It
   * would otherwise ask the processor that compiles, and not the one that is compiled for. If this
   * JVM has the module already, its species are in use and stay as they are.
   */
  void loadVectorApi(int bits) {
    try {
      Class<?> modules = Class.forName("jdk.internal.module.Modules", true, null);
      // Each compiler in this JVM has its own copy of this class, but they share that one.
      synchronized (modules) {
        if (ask(modules, "findLoadedModule", Optional.class).isEmpty()) {
          // With --add-modules, the JVM would warn of an incubator module in every run.
          prefer(ask(modules, "loadModule", Module.class), bits);
        }
      }
    } catch (Throwable cause) {
      throw new IllegalStateException("cannot load the module " + VECTORS + ": " + cause, cause);
    }
  }

  private <T> T ask(Class<?> modules, String method, Class<T> result) throws Throwable {
    MethodType type = MethodType.methodType(result, String.class);
    return result.cast(lookup.findStatic(modules, method, type).invoke(VECTORS));
  }

  private void prefer(Module module, int bits) throws Throwable {
    Class<?> shape = Class.forName(VECTORS + ".VectorShape", true, module.getClassLoader());
    Object widest = read(shape, "S_Max_BIT", shape, null);
    lookup.findSetter(shape, "vectorBitSize", int.class).invoke(widest, bits);
    lookup
        .findSetter(shape, "vectorBitSizeLog2", int.class)
        .invoke(widest, Integer.numberOfTrailingZeros(bits));
    lookup
        .findStaticSetter(shape, "PREFERRED_SHAPE", shape)
        .invoke(read(shape, "S_" + bits + "_BIT", shape, null));
  }

  /** Whether the name is that of a class of the Vector API. */
  static boolean isOfVectorApi(String className) {
    return className.startsWith(VECTORS + ".");
  }
}
