import java.util.function.*;

/** What javac leaves for the JVM to link: lambdas, switches on patterns and records' methods. */
public class Sugar {
  private static final IntUnaryOperator[] STEPS = {x -> x + 1, Math::abs, times(3), x -> 9 / x};

  private static IntUnaryOperator times(int factor) {
    return x -> factor * x;
  }

  private static void each(int count, IntConsumer action) {
    for (int i = 0; i < count; i++) action.accept(i);
  }

  public static int plain(int[] a) {
    IntBinaryOperator larger = (x, y) -> x > y ? x : y;
    int most = 0;
    for (int x : a) most = larger.applyAsInt(most, x);
    return most;
  }

  public static void capturing(double[] a, long[] b, float factor, long offset, int n) {
    each(n, i -> a[i] = factor * b[i] + offset);
  }

  public static int fromATable(int n, int x) {
    return STEPS[n % 5].applyAsInt(x);
  }

  public static int chosen(int n, int x) {
    return repeat(n % 3 == 0 ? times(x) : n % 3 == 1 ? y -> y ^ x : STEPS[0], n, 7);
  }

  private static int repeat(IntUnaryOperator step, int count, int x) {
    return count <= 0 ? x : step.applyAsInt(repeat(step, count - 1, x));
  }

  public static double converting(int x, char letter) {
    IntToDoubleFunction root = Math::sqrt;
    Function<Integer, Long> widened = Long::reverse;
    ToIntFunction<Character> code = Integer::bitCount;
    IntConsumer dropped = Math::negateExact;
    dropped.accept(x);
    return root.applyAsDouble(x) + widened.apply(x) + code.applyAsInt(letter);
  }

  static class Counter {
    private int count;

    private void add(int amount) {
      count += amount;
    }

    int addUpTo(int n) {
      each(n, this::add);
      each(n, i -> add(count & i));
      return count;
    }
  }

  public static int bound(int n) {
    Supplier<Counter> counters = Counter::new;
    IntFunction<int[]> arrays = int[]::new;
    ToIntBiFunction<Counter, Integer> unbound = Counter::addUpTo;
    return unbound.applyAsInt(counters.get(), n) + arrays.apply(n).length;
  }

  sealed interface Shape {
    default int scaled(int factor) {
      IntSupplier later = () -> factor * area(this);
      return later.getAsInt();
    }
  }

  record Square(int side) implements Shape {}

  record Pair(Square first, float weight) implements Shape {}

  enum Mark implements Shape {
    DOT,
    DASH {}
  }

  private static int area(Shape shape) {
    return switch (shape) {
      case Square square when square.side() > 30 -> -1;
      case Square(int side) -> side * side;
      case Pair(Square(int side), float weight) -> (int) (side * weight);
      case Mark.DOT -> 1;
      case Mark.DASH -> 3;
    };
  }

  private static Shape shape(int n) {
    return switch (n % 6) {
      case 0, 1 -> new Square(n);
      case 2 -> new Pair(new Square(n), 0.5f);
      case 3 -> Mark.DOT;
      case 4 -> Mark.DASH;
      default -> null;
    };
  }

  public static int patterns(int n) {
    return area(shape(n));
  }

  public static int inAnInterface(int n, int factor) {
    return shape(n).scaled(factor);
  }

  private static final Mark[] MARKS = {Mark.DOT, Mark.DASH, null};
  private static final String[] WORDS = {"Aa", "BB", "other", "\u00e9t\u00e9", null};
  private static final Integer[] NUMBERS = {1, 1000, 7, null};
  private static final Character[] LETTERS = {'a', 'b'};

  public static int onEnums(int n) {
    int guarded =
        switch (MARKS[n % 3]) {
          case null -> 5;
          case Mark mark when n > 50 -> mark.ordinal();
          case DASH -> 6;
          case Mark other -> 7;
        };
    return switch (MARKS[n % 2]) {
      case DOT -> guarded;
      case DASH -> -guarded;
    };
  }

  public static int onStrings(int n) {
    int guarded =
        switch (WORDS[n % 4]) {
          case "BB" -> 10;
          case String word when word.length() > 3 -> 20;
          default -> 30;
        };
    return switch (WORDS[n % 5]) {
      case "Aa" -> guarded + 1;
      case "BB" -> guarded + 2;
      default -> guarded;
    };
  }

  public static int onBoxes(int n) {
    int letter =
        switch (LETTERS[n & 1]) {
          case 'b' -> 1;
          case Character other -> other;
        };
    return switch (NUMBERS[n % 4]) {
      case 1000 -> letter;
      case Integer small when small < 5 -> -letter;
      default -> 0;
    };
  }

  record Mixed(boolean on, char letter, long wide, double real, Square inner) {}

  record Named(String name, Mark mark) {}

  public static int recordMethods(boolean on, char letter, long wide, double real, int n) {
    Mixed one = new Mixed(on, letter, wide, real, new Square(n));
    Mixed other = new Mixed(on, letter, wide, n % 3 == 0 ? -real : real, new Square(n & ~4));
    boolean same = new Named(WORDS[n % 5], Mark.DOT).equals(new Named("BB", MARKS[n % 3]));
    return one.hashCode() + (one.equals(other) ? 1 : 0) + (one.equals(null) ? 2 : same ? 4 : 8);
  }
}
