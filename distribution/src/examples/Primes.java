/** Counts primes by trial division, which makes one small method hot. */
final class Primes {
  private static final int LIMIT = 5_000_000;

  private Primes() {}

  public static void main(String[] arguments) {
    int count = 0;
    for (int candidate = 2; candidate < LIMIT; candidate++) {
      if (isPrime(candidate)) {
        count++;
      }
    }
    System.out.println("There are " + count + " primes below " + LIMIT + ".");
  }

  private static boolean isPrime(int candidate) {
    for (int divisor = 2; divisor * divisor <= candidate; divisor++) {
      if (candidate % divisor == 0) {
        return false;
      }
    }
    return true;
  }
}
