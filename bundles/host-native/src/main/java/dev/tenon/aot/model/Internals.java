package dev.tenon.aot.model;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The private fields in which a program's constants lie. The program's own classes are open to
 * reflection. The JDK's, which hold an enum's ordinal and a string's bytes, are not: those are read
 * with the JDK's own lookup, which is fetched when a constant first needs it.
 */
final class Internals {
  private static final String VECTORS = "jdk.incubator.vector";

  private MethodHandles.@Nullable Lookup trusted;

  private MethodHandles.Lookup lookupFor(Class<?> holder) throws ReflectiveOperationException {
    return holder.getModule().isOpen(holder.getPackageName(), Internals.class.getModule())
        ? MethodHandles.privateLookupIn(holder, MethodHandles.lookup())
        : trusted();
  }

  /** The module {@code jdk.unsupported} lets libraries for serialization call any constructor. */
  private MethodHandles.Lookup trusted() throws ReflectiveOperationException {
    if (trusted == null) {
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
      MethodHandles.Lookup inLookup = (MethodHandles.Lookup) constructor.newInstance(type);
      trusted =
          (MethodHandles.Lookup) inLookup.findStaticVarHandle(type, "IMPL_LOOKUP", type).get();
    }
    return trusted;
  }

  /**
   * The value of a field, in its box if it is primitive.
   *
   * @param object null for a static field
   */
  @Nullable Object read(Class<?> holder, String name, Class<?> type, @Nullable Object object) {
    try {
      MethodHandles.Lookup lookup = lookupFor(holder);
      return object == null
          ? lookup.findStaticGetter(holder, name, type).invoke()
          : lookup.findGetter(holder, name, type).invoke(object);
    } catch (Throwable cause) {
      throw new IllegalStateException(
          "cannot read " + holder.getName() + "." + name + ": " + cause, cause);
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
    return result.cast(trusted().findStatic(modules, method, type).invoke(VECTORS));
  }

  private void prefer(Module module, int bits) throws Throwable {
    Class<?> shape = Class.forName(VECTORS + ".VectorShape", true, module.getClassLoader());
    MethodHandles.Lookup lookup = trusted();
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
