package applications;

/** Asks for safepoints while one thread is in a long counted loop. The VM's log has the times. */
public final class Spinner {
  private static final int WARMING_CALLS = 20_000;
  private static volatile long sink;

  private Spinner() {}

  /** Takes the loop's name, and how many safepoints to ask for. */
  public static void main(String[] arguments) throws InterruptedException {
    boolean arithmetic = arguments[0].equals("arithmetic");
    int[] links = new int[1 << 24];
    for (int i = 0; i < links.length; i++) {
      links[i] = (i * 1_664_525 + 1_013_904_223) & (links.length - 1);
    }
    for (int i = 0; i < WARMING_CALLS; i++) {
      sink = arithmetic ? arithmetic(200) : misses(links, 200);
      Thread.sleep(i % 5 == 0 ? 1 : 0);
    }
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> sink = arithmetic ? arithmetic(Long.MAX_VALUE) : misses(links, Long.MAX_VALUE));
    for (int i = Integer.parseInt(arguments[1]); i > 0; i--) {
      Thread.sleep(5);
      Thread.getAllStackTraces();
    }
  }

  private static long arithmetic(long trips) {
    long hash = 1;
    for (long i = 0; i < trips; i++) {
      hash = hash * 31 + i;
    }
    return hash;
  }

  /** Each iteration waits for memory, which makes a strip as slow as it gets. */
  private static long misses(int[] links, long trips) {
    int at = 0;
    for (long i = 0; i < trips; i++) {
      at = links[at];
    }
    return at;
  }
}
