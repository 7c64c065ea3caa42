package fuzzing;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;

/** A generated program, in a class loader of its own. */
final class Loaded {
  final Method entry;
  final List<Object[]> rows;
  private final Method state;

  Loaded(String name, Map<String, byte[]> classes) throws ReflectiveOperationException {
    ClassLoader loader =
        new ClassLoader(Loaded.class.getClassLoader()) {
          @Override
          protected Class<?> findClass(String wanted) throws ClassNotFoundException {
            byte[] bytes = classes.get(wanted);
            return bytes == null
                ? super.findClass(wanted)
                : defineClass(wanted, bytes, 0, bytes.length);
          }
        };
    Class<?> main = Class.forName(name, true, loader);
    entry = main.getMethod("run", int.class, int.class, long.class, double.class, boolean.class);
    state = main.getMethod("state");
    rows = Arguments.rows(name);
  }

  /** The result or exception of one call, and the state that it left, as a line. */
  String answer(int row, boolean collectAfterwards) throws ReflectiveOperationException {
    StringBuilder answer = new StringBuilder();
    Hooks.pauses = 0;
    try {
      answer.append(entry.invoke(null, rows.get(row)));
    } catch (InvocationTargetException wrapper) {
      Throwable thrown = wrapper.getCause();
      if (thrown instanceof VerifyError invalid) {
        throw invalid;
      }
      answer.append(thrown.getClass().getName());
      for (StackTraceElement frame : thrown.getStackTrace()) {
        if (frame.getClassName().startsWith("generated.")) {
          answer.append(" at ").append(frame.getMethodName());
          answer.append(':').append(frame.getLineNumber());
        }
      }
    }
    Hooks.collectingPause = 0;
    if (collectAfterwards) {
      Hooks.collect();
    }
    return answer.append(" leaving ").append(state.invoke(null)).toString();
  }
}
