package litmus;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** The variables that the two threads of a test race on, and their handles. */
public class Shared {
  static final VarHandle X = handle("x", int.class);
  static final VarHandle Y = handle("y", int.class);
  static final VarHandle WIDE = handle("wide", long.class);
  static final VarHandle OBJECT = handle("object", Object.class);
  static final VarHandle BYTES = MethodHandles.arrayElementVarHandle(byte[].class);

  int x;
  int y;
  long wide;
  Object object;
  volatile int volatileX;
  volatile int volatileY;

  private static VarHandle handle(String field, Class<?> type) {
    try {
      return MethodHandles.lookup().findVarHandle(Shared.class, field, type);
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError(field, impossible);
    }
  }
}
