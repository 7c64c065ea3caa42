package applications;

import java.util.concurrent.locks.LockSupport;

/** Keeps a few methods hot for a report. The tests know its lines. */
public final class Reported {
  private Reported() {}

  public static int dot(int[] a, int[] b) {
    int sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i]; // </script><img src=x onerror="globalThis.ran = true"> é
    }
    return sum;
  }

  public static int outer(int x) {
    return middle(x) + Integer.signum(x);
  }

  static int middle(int x) {
    return inner(x) / 3;
  }

  static int inner(int x) {
    return x * x;
  }

  public static void scale(int i, float factor, float[] values) {
    values[i] *= factor;
  }

  public static void locked(int i, int[] values) {
    synchronized (values) {
      values[i]++;
    }
  }

  public static void main(String[] arguments) {
    Thread.ofPlatform().daemon().start(Reported::work);
    IO.readln();
  }

  private static void work() {
    int[] values = new int[300];
    for (int round = 0; ; round++) {
      values[round & 255] = dot(values, values) + outer(round - 999);
      if (round % 1000 == 0) {
        LockSupport.parkNanos(1_000_000);
      }
    }
  }
}
