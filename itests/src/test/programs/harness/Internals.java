package harness;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** The JDK's private members, so that a case can call an intrinsic with arguments of its choice. */
public final class Internals {
  private Internals() {}

  /**
   * A handle on a declared method. In its type, references other than arrays are {@code Object}.
   *
   * @param signature the name, and as much of the descriptor as tells it from its overloads
   */
  public static MethodHandle method(String holder, String signature) {
    try {
      MethodHandle handle =
          MethodHandles.lookup().unreflect(find(Class.forName(holder), signature));
      MethodType type = handle.type();
      for (int i = 0; i < type.parameterCount(); i++) {
        if (!type.parameterType(i).isArray() && !type.parameterType(i).isPrimitive()) {
          type = type.changeParameterType(i, Object.class);
        }
      }
      return handle.asType(type);
    } catch (ReflectiveOperationException missing) {
      throw new LinkageError(holder + "::" + signature, missing);
    }
  }

  /** A new object, from the constructor that takes these arguments. */
  public static Object make(String name, Object... arguments) throws ReflectiveOperationException {
    for (Constructor<?> constructor : Class.forName(name).getDeclaredConstructors()) {
      Class<?>[] types = constructor.getParameterTypes();
      if (types.length == arguments.length
          && (types.length == 0 || types[0].isInstance(arguments[0]))) {
        constructor.setAccessible(true);
        return constructor.newInstance(arguments);
      }
    }
    throw new NoSuchMethodException(name);
  }

  /** The value of a declared or inherited field. */
  public static Object field(Object object, String name) throws ReflectiveOperationException {
    for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          field.setAccessible(true);
          return field.get(object);
        }
      }
    }
    throw new NoSuchFieldException(name);
  }

  private static Method find(Class<?> holder, String signature) throws NoSuchMethodException {
    for (Method method : holder.getDeclaredMethods()) {
      MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
      if (method.getName().concat(type.descriptorString()).startsWith(signature)) {
        method.setAccessible(true);
        return method;
      }
    }
    throw new NoSuchMethodException(signature);
  }
}
