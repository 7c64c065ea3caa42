/** Kernels whose work is arithmetic. */
public final class Numbers {
  /** CRC-32, four bits at a time. */
  private static final int[] REMAINDERS = {
    0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC, 0x76DC4190, 0x6B6B51F4, 0x4DB26158, 0x5005713C,
    0xEDB88320, 0xF00F9344, 0xD6D6A3E8, 0xCB61B38C, 0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C
  };

  private Numbers() {}

  /** One round of MurmurHash3, and its finalizer. */
  public static void hash64(int i, long[] keys, long seed, long[] out) {
    long h = seed ^ Long.rotateLeft(keys[i] * 0x87C37B91114253D5L, 31) * 0x4CF5AD432745937FL;
    h = (h ^ h >>> 33) * 0xFF51AFD7ED558CCDL;
    h = (h ^ h >>> 33) * 0xC4CEB9FE1A85EC53L;
    out[i] = h ^ h >>> 33;
  }

  public static void crc32(int i, byte[] data, int size, int[] out) {
    int crc = -1;
    for (int k = 0; k < size; k++) {
      crc ^= data[i * size + k] & 255;
      crc = REMAINDERS[crc & 15] ^ crc >>> 4;
      crc = REMAINDERS[crc & 15] ^ crc >>> 4;
    }
    out[i] = ~crc;
  }

  public static void divideInts(int i, int[] a, int[] b) {
    int x = a[i];
    int y = b[i];
    a[i] = x / y;
    b[i] = x % y + x / 7;
  }

  public static void divideLongs(int i, long[] a, long[] b) {
    long x = a[i];
    long y = b[i];
    a[i] = x / y;
    b[i] = x % y + x / 1000;
  }

  public static void divideFloats(int i, float[] a, float[] b) {
    float x = a[i];
    float y = b[i];
    a[i] = x / y;
    b[i] = (float) Math.sqrt(y);
  }

  public static void divideDoubles(int i, double[] a, double[] b) {
    double x = a[i];
    double y = b[i];
    a[i] = x / y;
    b[i] = Math.sqrt(y);
  }

  public static void convert(int i, int[] ints, long[] longs, float[] floats, double[] doubles) {
    int a = ints[i];
    long b = longs[i];
    float c = floats[i];
    double d = doubles[i];
    ints[i] = (int) c ^ (int) d;
    longs[i] = (long) d;
    floats[i] = (float) b + (float) d;
    doubles[i] = (double) b + a;
  }

  public static void round(int i, double[] a, float[] b) {
    double x = a[i];
    float y = b[i];
    a[i] = Math.floor(x) + Math.rint(x * 0.5) - Math.ceil(Math.abs(x));
    b[i] = Math.max(Math.min(y, (float) x), -0.0f);
  }

  public static void bits(int i, long[] values, int[] out) {
    long x = values[i];
    int low = (int) x;
    int counts = Long.bitCount(x) + 64 * Long.numberOfLeadingZeros(x);
    out[i] = counts + Integer.numberOfTrailingZeros(low) ^ Integer.reverse(low);
    values[i] = Long.reverseBytes(x) ^ x << i ^ x >> low;
  }

  private record Vector(float x, float y, float z) {
    Vector plus(Vector other) {
      return new Vector(x + other.x, y + other.y, z + other.z);
    }

    Vector minus(Vector other) {
      return new Vector(x - other.x, y - other.y, z - other.z);
    }

    Vector times(float factor) {
      return new Vector(x * factor, y * factor, z * factor);
    }

    float square() {
      return x * x + y * y + z * z;
    }
  }

  /** The pull of all bodies on one. A body is three coordinates and a mass. */
  public static void gravity(int i, float[] bodies, int count, float[] out) {
    Vector own = position(bodies, i);
    Vector pull = new Vector(0, 0, 0);
    for (int k = 0; k < count; k++) {
      Vector apart = position(bodies, k).minus(own);
      float square = apart.square() + 0.01f;
      pull = pull.plus(apart.times(bodies[4 * k + 3] / (square * (float) Math.sqrt(square))));
    }
    out[3 * i] = pull.x();
    out[3 * i + 1] = pull.y();
    out[3 * i + 2] = pull.z();
  }

  private static Vector position(float[] bodies, int k) {
    return new Vector(bodies[4 * k], bodies[4 * k + 1], bodies[4 * k + 2]);
  }

  /** Four links of a chain of hashes. */
  private record Four(long a, long b, long c, long d) {
    static Four after(long link) {
      long a = next(link);
      long b = next(a);
      long c = next(b);
      return new Four(a, b, c, next(c));
    }

    long unwind(long sum) {
      return next(next(next(next(sum) ^ d) ^ c) ^ b) ^ a;
    }

    static long next(long link) {
      return link + (link << 10) ^ link >>> 7;
    }
  }

  private record Sixteen(Four a, Four b, Four c, Four d) {
    static Sixteen after(long link) {
      Four a = Four.after(link);
      Four b = Four.after(a.d);
      Four c = Four.after(b.d);
      return new Sixteen(a, b, c, Four.after(c.d));
    }

    long last() {
      return d.d;
    }

    long unwind(long sum) {
      return a.unwind(b.unwind(c.unwind(d.unwind(sum))));
    }
  }

  /** Reads a chain of 144 longs backwards, and so needs 288 registers at once. */
  public static void spill(int i, long[] values) {
    Sixteen a = Sixteen.after(values[i]);
    Sixteen b = Sixteen.after(a.last());
    Sixteen c = Sixteen.after(b.last());
    Sixteen d = Sixteen.after(c.last());
    Sixteen e = Sixteen.after(d.last());
    Sixteen f = Sixteen.after(e.last());
    Sixteen g = Sixteen.after(f.last());
    Sixteen h = Sixteen.after(g.last());
    Sixteen j = Sixteen.after(h.last());
    long sum = f.unwind(g.unwind(h.unwind(j.unwind(j.last()))));
    values[i] = a.unwind(b.unwind(c.unwind(d.unwind(e.unwind(sum)))));
  }
}
