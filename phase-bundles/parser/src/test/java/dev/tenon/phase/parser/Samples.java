package dev.tenon.phase.parser;

import java.util.List;

/** Methods for {@link ParserTest} to parse. They are never run. */
final class Samples {
  private Samples() {}

  static class Box {
    static int count;
    final int fixed;
    boolean flag;

    Box(int fixed) {
      this.fixed = fixed;
    }

    final synchronized int locked() {
      return work(fixed);
    }
  }

  static int work(int value) {
    return value + 1;
  }

  static int onceOnly(int x) {
    int again = 0;
    do {
      x *= 3;
    } while (again > 0);
    return x;
  }

  static int sum(int[] array, int limit) {
    int sum = 0;
    for (int i = 0; i < limit; i++) {
      sum += array[i];
    }
    return sum;
  }

  static int nested(byte[] array, int rows) {
    int sum = 0;
    for (int row = 0; row < rows; row++) {
      for (int i = 0; i < rows; i++) {
        sum += array[i] * row;
      }
    }
    return sum;
  }

  static int deadLocal(int early, int late) {
    return work(early) + late;
  }

  static int liveInHandler(int early, int late) {
    try {
      return work(early);
    } catch (IllegalStateException failure) {
      return late;
    }
  }

  static int checkedOnBothSides(Box box, boolean side) {
    int value = side ? box.fixed : -box.fixed;
    return value + box.fixed;
  }

  static int testThenCast(Object object) {
    return object instanceof Box box ? box.fixed : 0;
  }

  static Object testThenCastToInterface(Box box) {
    return box instanceof Runnable task ? task : null;
  }

  static int either(int older, int younger, int choice) {
    int first = choice < 0 ? older : younger;
    return 10 * first + (choice < 0 ? younger : older);
  }

  static Box cast(Object object) {
    return (Box) object;
  }

  static void store(Object[] array, Object value) {
    array[0] = value;
  }

  static void storeByte(byte[][] arrays, int value) {
    byte[] array = arrays[0];
    for (int i = 0; i < value; i++) {
      array[i] = (byte) value;
      array = arrays[i];
    }
  }

  static int sign(long value) {
    return value < 0 ? -1 : 1;
  }

  static int count() {
    return Box.count;
  }

  static Box make() {
    return new Box(1);
  }

  static int lockedLoop(Box box, int limit) {
    int sum = 0;
    synchronized (box) {
      for (int i = 0; i < limit; i++) {
        sum += box.locked();
      }
    }
    return sum;
  }

  static int callsInLoop(int limit) {
    int sum = 0;
    for (int i = 0; i < limit; i++) {
      sum += work(i);
    }
    return work(sum);
  }

  static int callsLoop(int limit) {
    return callsInLoop(limit);
  }

  static int objectMethods(List<?> list) {
    return list.getClass().getModifiers() + list.size();
  }
}
