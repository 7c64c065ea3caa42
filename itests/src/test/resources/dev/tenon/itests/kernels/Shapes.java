/** The kernels of RecordsTest. Those that are not public are refused, or differ from the JVM. */
public final class Shapes {
  public record Point(float x, float y) {
    Point plus(Point other) {
      return new Point(x + other.x, y + other.y);
    }
  }

  public record Rgb(byte r, byte g, byte b) {}

  public record Mixed(int id, float weight, double mass) {}

  public record Tagged(boolean on, long count, char code) {}

  public record Quad(double a, double b, double c, double d) {}

  public record Segment(Point from, short width, Point to) {}

  record Chain(int value, Chain next) {}

  sealed interface Figure {}

  record Square(int side) implements Figure {}

  record Oblong(int width, int height) implements Figure {}

  private static final Point ORIGIN = new Point(0.5f, -1);
  private static final Segment[] TABLE = {
    new Segment(ORIGIN, (short) 3, new Point(2, 4)),
    new Segment(new Point(7, 8), (short) -1, ORIGIN)
  };

  public static Point add(Point a, Point b) {
    return a.plus(b);
  }

  /** More structs than there are registers, of every class that a convention has. */
  public static Quad crowd(
      Rgb a,
      Mixed b,
      Point c,
      Quad d,
      Point[] e,
      Tagged f,
      Segment g,
      Point[] h,
      Mixed i,
      Quad j,
      Point k,
      Rgb l,
      Point[] m,
      byte n) {
    return new Quad(
        a.r() + 3 * a.b() + b.id() + b.weight() * b.mass() + c.y() + n,
        d.a() - d.d() + e[1].y() + (f.on() ? f.count() : f.code()) + g.to().x() * g.width(),
        h.length + i.weight() - i.mass() + j.b() * j.c(),
        k.x() - k.y() + l.g() + m[2].x());
  }

  public static void translate(Point[] points, Point by) {
    for (int i = 0; i < points.length; i++) {
      points[i] = points[i].plus(by);
    }
  }

  public static void rotate(Point[] from, Point[] to) {
    for (int i = 0; i < from.length; i++) {
      to[i] = new Point(-from[i].y(), from[i].x());
    }
  }

  public static void lengths(Point[] points, float[] squares) {
    for (int i = 0; i < points.length; i++) {
      squares[i] = points[i].x() * points[i].x() - points[i].y();
    }
  }

  public static void gray(Rgb[] pixels, byte[] levels) {
    for (int i = 0; i < pixels.length; i++) {
      Rgb p = pixels[i];
      levels[i] = (byte) (((p.r() & 0xff) + 2 * (p.g() & 0xff) + (p.b() & 0xff)) >> 2);
    }
  }

  public static Point centre(Segment[] segments) {
    Point sum = ORIGIN;
    for (Segment segment : segments) {
      sum = sum.plus(segment.from()).plus(segment.to());
    }
    return sum;
  }

  public static Mixed heaviest(Mixed[] all) {
    Mixed best = null;
    for (Mixed each : all) {
      if (best == null || each.mass() > best.mass()) {
        best = each;
      }
    }
    return best;
  }

  public static void reverse(Segment[] segments) {
    for (int i = 0; i < segments.length / 2; i++) {
      swap(segments, i, segments.length - 1 - i);
    }
  }

  private static <T> void swap(T[] array, int i, int j) {
    T first = array[i];
    array[i] = array[j];
    array[j] = first;
  }

  public static void sort(Tagged[] all) {
    quicksort(all, 0, all.length - 1);
  }

  private static void quicksort(Tagged[] all, int low, int high) {
    if (low < high) {
      Tagged pivot = all[high];
      int split = low;
      for (int i = low; i <= high; i++) {
        if (all[i].count() <= pivot.count()) {
          Tagged moved = all[i];
          all[i] = all[split];
          all[split++] = moved;
        }
      }
      quicksort(all, low, split - 2);
      quicksort(all, split, high);
    }
  }

  public static Point total(Point[] points) {
    return sum(points, 0, points.length);
  }

  private static Point sum(Point[] points, int from, int to) {
    if (to - from < 2) {
      return from == to ? ORIGIN : points[from];
    }
    int middle = (from + to) / 2;
    return sum(points, from, middle).plus(sum(points, middle, to));
  }

  public static Point fibonacci(Point[] points, int steps) {
    Point older = ORIGIN;
    Point newer = points[0];
    for (int i = 0; i < (steps & 15); i++) {
      Point next = sum(points, 0, i & 3).plus(older);
      older = newer;
      newer = i % 3 == 0 ? sum(points, 1, 3) : next;
    }
    return older;
  }

  public static void fromTable(Segment[] segments, Point[] ends, int which) {
    segments[1] = TABLE[which & 1];
    ends[0] = TABLE[which >> 1 & 1].to();
    ends[1] = segments[0].from();
  }

  public static void rotateThroughScratch(Point[] points) {
    Point[] scratch = new Point[points.length];
    for (int i = 0; i < points.length; i++) {
      scratch[(i + 3) % points.length] = i % 2 == 0 ? points[i] : points[i].plus(ORIGIN);
    }
    for (int i = 0; i < points.length; i++) {
      points[i] = scratch[i];
    }
  }

  public static int kind(Point[] points, int[] numbers, boolean which) {
    Object array = which ? points : numbers;
    return array instanceof Point[] ? 1 : array instanceof int[] ? 2 : 0;
  }

  public static int area(int width, int height) {
    Figure figure = width == height ? new Square(width) : new Oblong(width, height);
    return figure instanceof Oblong oblong ? oblong.width() * oblong.height() : -1;
  }

  public static void clear(Point[] points, boolean nullable) {
    if (nullable) {
      points[2] = null;
    }
  }

  static void copy(Point[] from, Point[] to) {
    for (int i = 0; i < from.length; i++) {
      to[i] = from[i];
    }
  }

  static int tryToClear(Point[] points) {
    try {
      points[0] = null;
      return 1;
    } catch (NullPointerException refused) {
      return 2;
    }
  }

  static boolean same(Point[] points) {
    return points[0] == points[1];
  }

  static int chain(Chain chain) {
    return chain.value();
  }

  static Point scratch(int count) {
    return sum(new Point[count], 0, count);
  }

  static int unknown(Point[] points, int depth) {
    return count(points, depth);
  }

  private static int count(Object[] objects, int depth) {
    return depth == 0
        ? (objects[0] == null ? 0 : 1)
        : count(objects, depth - 1) + count(objects, depth / 2);
  }
}
