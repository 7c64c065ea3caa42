package dev.tenon.aot.model;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * This JVM's private parts, in which a program's constants lie. The launcher opens {@code
 * java.lang.invoke} for that.
 */
final class Internals {
  private static final String VECTORS = "jdk.incubator.vector";

  private final MethodHandles.Lookup lookup;

  Internals() {
    try {
      Field trusted = MethodHandles.Lookup.class.getDeclaredField("IMPL_LOOKUP");
      trusted.setAccessible(true);
      lookup = (MethodHandles.Lookup) trusted.get(null);
    } catch (ReflectiveOperationException cause) {
      throw new IllegalStateException("java.lang.invoke is not open to the compiler", cause);
    }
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
   * would otherwise ask the processor that compiles, and not the one that is compiled for.
   */
  void loadVectorApi(int bits) {
    try {
      // With --add-modules, the JVM would warn of an incubator module in every run.
      Module module =
          (Module)
              lookup
                  .findStatic(
                      Class.forName("jdk.internal.module.Modules", true, null),
                      "loadModule",
                      MethodType.methodType(Module.class, String.class))
                  .invoke(VECTORS);
      Class<?> shape = Class.forName(VECTORS + ".VectorShape", true, module.getClassLoader());
      Object widest = read(shape, "S_Max_BIT", shape, null);
      lookup.findSetter(shape, "vectorBitSize", int.class).invoke(widest, bits);
      lookup
          .findSetter(shape, "vectorBitSizeLog2", int.class)
          .invoke(widest, Integer.numberOfTrailingZeros(bits));
      lookup
          .findStaticSetter(shape, "PREFERRED_SHAPE", shape)
          .invoke(read(shape, "S_" + bits + "_BIT", shape, null));
    } catch (Throwable cause) {
      throw new IllegalStateException("cannot load the module " + VECTORS + ": " + cause, cause);
    }
  }

  /** Whether the name is that of a class of the Vector API. */
  static boolean isOfVectorApi(String className) {
    return className.startsWith(VECTORS + ".");
  }
}
