/** What static initializers have made. */
public class Tables {
  private static final int[] CRC = new int[256];
  private static final double[][] TRIANGLE = {{1}, {1, 1}, null, {}, {1, 4, 6, 4, 1}};
  private static final boolean[] PRIME = {false, false, true, true, false, true};
  private static final char[] LETTERS = "t\u00e9non".toCharArray();
  private static final long SEED = Long.parseLong("123456789012");
  private static final String DIGITS = "0123456789abcdef";
  private static final Point[] CORNERS = {new Point(1, 2), null, new Point(-3, 4.5)};

  record Point(int x, double y) {}

  enum Unit {
    METRE(1),
    MILE(1609),
    LEAGUE(4828);

    final int metres;

    Unit(int metres) {
      this.metres = metres;
    }
  }

  private static final Unit[] UNITS = Unit.values();

  interface Limits {
    short[] STEPS = {-1, 0, 300};
  }

  static {
    for (int i = 0; i < 256; i++) {
      int c = i;
      for (int k = 0; k < 8; k++) c = (c & 1) != 0 ? 0xedb88320 ^ c >>> 1 : c >>> 1;
      CRC[i] = c;
    }
  }

  public static int crc(byte[] data) {
    int c = -1;
    for (byte b : data) c = CRC[(c ^ b) & 0xff] ^ c >>> 8;
    return ~c;
  }

  public static double binomial(int row, int column) {
    return TRIANGLE[row % 6][column % 3];
  }

  public static long mixed(int n) {
    return SEED + LETTERS[n % 6] + (PRIME[n % 7] ? Limits.STEPS[n % 3] : CRC[7]);
  }

  public static char digit(int n) {
    return DIGITS.charAt(n / 3);
  }

  public static double corner(int n) {
    return CORNERS[n % 4].x() * CORNERS[n % 4].y();
  }

  public static int unit(int n) {
    Unit unit = UNITS[n % 3];
    return switch (unit) {
      case METRE -> -1;
      case MILE -> unit.metres;
      case LEAGUE -> unit.ordinal() + (unit == UNITS[n % 2 + 1] ? 10 : 20);
    };
  }

  public static int either(int[] given, int n) {
    return (given == null ? CRC : given)[n];
  }
}
