/** The kernels of KernelBenchmark. bench-kernels.c has the same in C. */
public final class Bench {
  public record Point(float x, float y) {}

  public record Body(double x, double y, double z, double mass) {}

  private static final int[] CRC = new int[256];

  static {
    for (int i = 0; i < 256; i++) {
      int c = i;
      for (int k = 0; k < 8; k++) {
        c = (c & 1) != 0 ? 0xedb88320 ^ (c >>> 1) : c >>> 1;
      }
      CRC[i] = c;
    }
  }

  public static void saxpy(float k, float[] x, float[] y) {
    for (int i = 0; i < x.length; i++) {
      y[i] += k * x[i];
    }
  }

  public static int dot(int[] a, int[] b) {
    int sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  public static double norm(double[] a) {
    double sum = 0;
    for (double x : a) {
      sum += x * x;
    }
    return Math.sqrt(sum);
  }

  public static void matmul(double[] a, double[] b, double[] c, int n) {
    for (int i = 0; i < n; i++) {
      for (int k = 0; k < n; k++) {
        double factor = a[i * n + k];
        for (int j = 0; j < n; j++) {
          c[i * n + j] += factor * b[k * n + j];
        }
      }
    }
  }

  public static void blur(float[] from, float[] to, int n) {
    for (int y = 1; y < n - 1; y++) {
      for (int x = 1; x < n - 1; x++) {
        int at = y * n + x;
        to[at] = (from[at - n] + from[at - 1] + from[at + 1] + from[at + n]) * 0.25f;
      }
    }
  }

  public static void brighten(byte[] from, byte[] to, int amount) {
    for (int i = 0; i < from.length; i++) {
      to[i] = (byte) Math.min((from[i] & 0xff) + (amount & 0xff), 255);
    }
  }

  public static void histogram(byte[] data, int[] counts) {
    for (byte each : data) {
      counts[each & 0xff]++;
    }
  }

  public static int crc32(byte[] data) {
    int crc = -1;
    for (byte each : data) {
      crc = CRC[(crc ^ each) & 0xff] ^ (crc >>> 8);
    }
    return ~crc;
  }

  public static int mandelbrot(int n) {
    int total = 0;
    for (int row = 0; row < n; row++) {
      for (int column = 0; column < n; column++) {
        double re = 3.0 * column / n - 2;
        double im = 2.0 * row / n - 1;
        double x = 0;
        double y = 0;
        int steps = 0;
        while (steps < 100 && x * x + y * y <= 4) {
          double next = x * x - y * y + re;
          y = 2 * x * y + im;
          x = next;
          steps++;
        }
        total += steps;
      }
    }
    return total;
  }

  public static void sort(int[] from, int[] to, int n) {
    for (int i = 0; i < n; i++) {
      int key = from[i];
      int j = i - 1;
      while (j >= 0 && to[j] > key) {
        to[j + 1] = to[j];
        j--;
      }
      to[j + 1] = key;
    }
  }

  public static int sieve(byte[] marks) {
    for (int i = 0; i < marks.length; i++) {
      marks[i] = 0;
    }
    int count = 0;
    for (int i = 2; i < marks.length; i++) {
      if (marks[i] == 0) {
        count++;
        for (int j = 2 * i; j < marks.length; j += i) {
          marks[j] = 1;
        }
      }
    }
    return count;
  }

  public static long collatz(int n) {
    long steps = 0;
    for (int start = 1; start < n; start++) {
      for (long x = start; x != 1; steps++) {
        x = (x & 1) == 0 ? x >> 1 : 3 * x + 1;
      }
    }
    return steps;
  }

  public static void translate(Point[] points, float dx, float dy) {
    for (int i = 0; i < points.length; i++) {
      points[i] = new Point(points[i].x() + dx, points[i].y() + dy);
    }
  }

  public static void lengths(Point[] points, float[] squares) {
    for (int i = 0; i < points.length; i++) {
      Point p = points[i];
      squares[i] = p.x() * p.x() + p.y() * p.y();
    }
  }

  public static double energy(Body[] bodies) {
    double energy = 0;
    for (int i = 0; i < bodies.length; i++) {
      Body one = bodies[i];
      for (int j = i + 1; j < bodies.length; j++) {
        Body other = bodies[j];
        double dx = one.x() - other.x();
        double dy = one.y() - other.y();
        double dz = one.z() - other.z();
        energy -= one.mass() * other.mass() / Math.sqrt(dx * dx + dy * dy + dz * dz);
      }
    }
    return energy;
  }
}
