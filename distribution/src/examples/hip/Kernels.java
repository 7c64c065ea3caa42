/** The kernel that saxpy.cpp launches. */
public final class Kernels {
  private Kernels() {}

  /** One work-item's part of y = a x + y. */
  public static void saxpy(int i, float a, float[] x, float[] y) {
    y[i] += a * x[i];
  }
}
