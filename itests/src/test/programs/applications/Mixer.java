package applications;

/** Prints "right" if its hot methods give what they gave in the interpreter. */
public final class Mixer {
  private static final int ROUNDS = 40_000;

  private Mixer() {}

  static int stir(int x) {
    x = (x ^ (x >>> 15)) * 0x2c1b3c6d;
    x = (x ^ (x >>> 12)) * 0x297a2d39;
    x = (x ^ (x >>> 11)) * 0x1b873593;
    return x ^ (x >>> 16);
  }

  /** Is small by itself, and large with its callees. */
  static int mix(int x) {
    return stir(stir(stir(stir(stir(stir(stir(stir(stir(stir(stir(stir(x))))))))))));
  }

  static int shortfall(int wanted, int had) {
    return wanted - had;
  }

  public static void main(String[] arguments) {
    int expected = mix(7);
    boolean right = true;
    for (int i = 0; i < ROUNDS; i++) {
      right &= mix(7) == expected && shortfall(50, 8) == 42;
    }
    System.out.println(right ? "right" : "wrong");
  }
}
