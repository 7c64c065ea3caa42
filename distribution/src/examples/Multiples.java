/** Counts multiples until it is stopped, and checks each count: a JVM to try live swaps on. */
final class Multiples {
  private static final int REACH = 100_000;

  private Multiples() {}

  public static void main(String[] arguments) throws InterruptedException {
    int expected = 2 * (REACH / 3) + 1 + 2 * (REACH / 8) + 1;
    while (true) {
      int count = 0;
      for (int number = -REACH; number <= REACH; number++) {
        count += score(number);
      }
      if (count != expected) {
        throw new AssertionError("counted " + count + ", not " + expected);
      }
      Thread.sleep(10);
    }
  }

  private static int score(int number) {
    return (number % 3 == 0 ? 1 : 0) + (number % 8 != 0 ? 0 : 1);
  }
}
