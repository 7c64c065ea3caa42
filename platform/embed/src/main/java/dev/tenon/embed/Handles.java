package dev.tenon.embed;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.invoke.MethodHandles.collectArguments;
import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodType.methodType;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Gives a C function the type of its Java method. For {@code int sum(int[] a)} the handle is:
 *
 * <pre>
 * Call call = new Call();
 * try {
 *   code.check(code.entry()(call.address(a), length(a), call.result()));
 *   return call.result().get(JAVA_INT, 0);
 * } finally {
 *   call.finish();
 * }</pre>
 */
@SuppressWarnings("restricted")
final class Handles {
  private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

  private static final Map<Class<?>, ValueLayout> LAYOUTS =
      Map.of(
          boolean.class, ValueLayout.JAVA_BOOLEAN,
          byte.class, ValueLayout.JAVA_BYTE,
          char.class, ValueLayout.JAVA_CHAR,
          short.class, ValueLayout.JAVA_SHORT,
          int.class, JAVA_INT,
          long.class, ValueLayout.JAVA_LONG,
          float.class, ValueLayout.JAVA_FLOAT,
          double.class, ValueLayout.JAVA_DOUBLE);

  private final MethodType type;
  private final Code code;
  private final boolean isInPlace;

  /**
   * Only a critical call can point into the heap, and it holds up every safepoint. So a call is
   * critical just if that saves copying.
   */
  private Handles(MethodType type, Code code) {
    this.type = type;
    this.code = code;
    List<Class<?>> arrays = type.parameterList().stream().filter(Class::isArray).toList();
    isInPlace = !arrays.isEmpty() && arrays.stream().allMatch(Call::hasAddress);
  }

  static MethodHandle of(Method method, Code code) {
    MethodType type = methodType(method.getReturnType(), method.getParameterTypes());
    try {
      return new Handles(type, code).whole().withVarargs(method.isVarArgs());
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError(impossible.toString(), impossible);
    }
  }

  private MethodHandle whole() throws ReflectiveOperationException {
    MethodHandle body = filterReturnValue(withJavaArguments(downcall()), check());
    MethodHandle finish = LOOKUP.findVirtual(Call.class, "finish", methodType(void.class));
    if (hasResult()) {
      body = foldArguments(dropArguments(readResult(), 1, type.parameterList()), body);
      MethodHandle passOn = dropArguments(MethodHandles.identity(type.returnType()), 1, Call.class);
      finish = foldArguments(passOn, 1, finish);
    }
    Class<?> kind = isInPlace ? Call.InPlace.class : CopyingCall.class;
    return foldArguments(
        MethodHandles.tryFinally(body, dropArguments(finish, 0, Throwable.class)),
        LOOKUP.findConstructor(kind, methodType(void.class)).asType(methodType(Call.class)));
  }

  /** The function as C has it. */
  private MethodHandle downcall() throws ReflectiveOperationException {
    List<MemoryLayout> parts = new ArrayList<>();
    for (Class<?> parameter : type.parameterList()) {
      parts.addAll(parameter.isArray() ? List.of(ADDRESS, JAVA_INT) : List.of(layout(parameter)));
    }
    if (hasResult()) {
      parts.add(ADDRESS);
    }
    FunctionDescriptor function =
        FunctionDescriptor.of(JAVA_INT, parts.toArray(MemoryLayout[]::new));
    MethodHandle atAnyAddress =
        isInPlace
            ? Linker.nativeLinker().downcallHandle(function, Linker.Option.critical(true))
            : Linker.nativeLinker().downcallHandle(function);
    return collectArguments(
        atAnyAddress, 0, LOOKUP.bind(code, "entry", methodType(MemorySegment.class)));
  }

  /** Has it take a {@link Call}, and then the method's own parameters. */
  private MethodHandle withJavaArguments(MethodHandle downcall)
      throws ReflectiveOperationException {
    MethodHandle address =
        LOOKUP.findVirtual(Call.class, "address", methodType(MemorySegment.class, Object.class));
    MethodHandle length =
        LOOKUP.findStatic(Call.class, "length", methodType(int.class, Object.class));
    MethodHandle handle = downcall;
    // For each parameter of the handle so far, the argument that it is to get. The call is zero.
    List<Integer> sources = new ArrayList<>();
    for (int source = 1; source <= type.parameterCount(); source++) {
      Class<?> parameter = type.parameterType(source - 1);
      if (parameter.isArray()) {
        MethodType typed = address.type().changeParameterType(1, parameter);
        handle = collectArguments(handle, sources.size(), address.asType(typed));
        sources.addAll(List.of(0, source));
        handle =
            collectArguments(
                handle, sources.size(), length.asType(methodType(int.class, parameter)));
      }
      sources.add(source);
    }
    if (hasResult()) {
      handle = collectArguments(handle, sources.size(), result());
      sources.add(0);
    }
    return MethodHandles.permuteArguments(
        handle,
        type.changeReturnType(int.class).insertParameterTypes(0, Call.class),
        sources.stream().mapToInt(Integer::intValue).toArray());
  }

  private MethodHandle check() throws ReflectiveOperationException {
    return LOOKUP.bind(code, "check", methodType(void.class, int.class));
  }

  private MethodHandle readResult() throws ReflectiveOperationException {
    MethodHandle get =
        layout(type.returnType()).varHandle().toMethodHandle(VarHandle.AccessMode.GET);
    return filterReturnValue(result(), MethodHandles.insertArguments(get, 1, 0L));
  }

  private static MethodHandle result() throws ReflectiveOperationException {
    return LOOKUP.findVirtual(Call.class, "result", methodType(MemorySegment.class));
  }

  private boolean hasResult() {
    return type.returnType() != void.class;
  }

  private static ValueLayout layout(Class<?> primitive) {
    return Objects.requireNonNull(LAYOUTS.get(primitive));
  }
}
