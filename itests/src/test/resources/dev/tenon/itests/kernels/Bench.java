/** The kernels of KernelBenchmark. bench-kernels.c has the same in C. */
public final class Bench {
  public record Point(float x, float y) {}

  public record Body(double x, double y, double z, double mass) {}

  private static final byte[] DIGITS = {
    '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', 'a', 'b', 'c', 'd', 'e', 'f'
  };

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

  public static int distance(byte[] a, byte[] b) {
    int sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += Math.abs((a[i] & 0xff) - (b[i] & 0xff));
    }
    return sum;
  }

  public static void upper(byte[] from, byte[] to) {
    for (int i = 0; i < from.length; i++) {
      byte c = from[i];
      to[i] = c >= 'a' && c <= 'z' ? (byte) (c - 32) : c;
    }
  }

  public static int words(byte[] text) {
    int count = 0;
    boolean inside = false;
    for (byte c : text) {
      boolean letter = c > ' ';
      if (letter && !inside) {
        count++;
      }
      inside = letter;
    }
    return count;
  }

  public static void hex(byte[] from, int n, byte[] to) {
    for (int i = 0; i < n; i++) {
      to[2 * i] = DIGITS[from[i] >> 4 & 15];
      to[2 * i + 1] = DIGITS[from[i] & 15];
    }
  }

  public static long fnv(byte[] data) {
    long hash = 0xcbf29ce484222325L;
    for (byte each : data) {
      hash = (hash ^ (each & 0xff)) * 0x100000001b3L;
    }
    return hash;
  }

  public static int search(int[] sorted, int[] keys) {
    int found = 0;
    for (int key : keys) {
      int low = 0;
      int high = sorted.length;
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (sorted[middle] < (key & 4095)) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      found += low;
    }
    return found;
  }

  public static void prefix(int[] from, int[] to) {
    int sum = 0;
    for (int i = 0; i < from.length; i++) {
      sum += from[i];
      to[i] = sum;
    }
  }

  public static void transpose(float[] from, float[] to, int n) {
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < n; j++) {
        to[j * n + i] = from[i * n + j];
      }
    }
  }

  public static void product(double[] a, double[] b, double[] c, int n) {
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < n; j++) {
        double sum = 0;
        for (int k = 0; k < n; k++) {
          sum += a[i * n + k] * b[k * n + j];
        }
        c[i * n + j] = sum;
      }
    }
  }

  public static void smooth(double[] from, double[] to) {
    for (int i = 1; i < from.length - 1; i++) {
      to[i] = 0.25 * from[i - 1] + 0.5 * from[i] + 0.25 * from[i + 1];
    }
  }

  public static int largest(int[] a) {
    int best = 0;
    for (int i = 1; i < a.length; i++) {
      if (a[i] > a[best]) {
        best = i;
      }
    }
    return best;
  }

  public static void reverse(int[] a) {
    for (int i = 0, j = a.length - 1; i < j; i++, j--) {
      int first = a[i];
      a[i] = a[j];
      a[j] = first;
    }
  }

  public static int filter(int[] from, int[] to) {
    int count = 0;
    for (int each : from) {
      if ((each & 3) == 0) {
        to[count++] = each;
      }
    }
    return count;
  }

  public static int edit(byte[] a, byte[] b, int[] row, int n) {
    for (int j = 0; j <= n; j++) {
      row[j] = j;
    }
    for (int i = 1; i <= n; i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= n; j++) {
        int above = row[j];
        int change = diagonal + (a[i - 1] == b[j - 1] ? 0 : 1);
        row[j] = Math.min(change, Math.min(above, row[j - 1]) + 1);
        diagonal = above;
      }
    }
    return row[n];
  }

  public static int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
  }

  public static void gray(byte[] rgb, byte[] to, int n) {
    for (int i = 0; i < n; i++) {
      int red = rgb[3 * i] & 0xff;
      int green = rgb[3 * i + 1] & 0xff;
      int blue = rgb[3 * i + 2] & 0xff;
      to[i] = (byte) ((77 * red + 150 * green + 29 * blue) >> 8);
    }
  }

  public static void clamp(float[] from, float[] to, float low, float high) {
    for (int i = 0; i < from.length; i++) {
      float x = from[i];
      to[i] = x < low ? low : x > high ? high : x;
    }
  }

  public static int indexOf(int[] a, int key) {
    for (int i = 0; i < a.length; i++) {
      if (a[i] == key) {
        return i;
      }
    }
    return -1;
  }

  public static int inside(Point[] points, float radius) {
    int count = 0;
    for (Point p : points) {
      if (p.x() * p.x() + p.y() * p.y() < radius * radius) {
        count++;
      }
    }
    return count;
  }

  public static void fir(float[] from, float[] taps, int width, float[] to, int n) {
    for (int i = 0; i < n; i++) {
      float sum = 0;
      for (int k = 0; k < width; k++) {
        sum += from[i + k] * taps[k];
      }
      to[i] = sum;
    }
  }

  public static int adler(byte[] data) {
    int a = 1;
    int b = 0;
    for (byte each : data) {
      a = (a + (each & 0xff)) % 65521;
      b = (b + a) % 65521;
    }
    return b << 16 | a;
  }

  public static int occurrences(byte[] text, byte wanted) {
    int count = 0;
    for (byte each : text) {
      if (each == wanted) {
        count++;
      }
    }
    return count;
  }

  public static void backwards(int[] from, int[] to) {
    for (int i = 0; i < from.length; i++) {
      to[i] = from[from.length - 1 - i];
    }
  }

  public static void tenths(int[] from, int[] to) {
    for (int i = 0; i < from.length; i++) {
      to[i] = from[i] / 10;
    }
  }

  public static void average(byte[] from, byte[] to) {
    for (int i = 0; i < from.length; i++) {
      to[i] = (byte) (((from[i] & 0xff) + (to[i] & 0xff) + 1) >> 1);
    }
  }
}
