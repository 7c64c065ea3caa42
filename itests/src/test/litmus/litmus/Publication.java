package litmus;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** An object that another thread finds is complete, as far as Java promises. */
@Outcome(
    id = {"-1", "3"},
    expect = Expect.ACCEPTABLE,
    desc = "It is absent or complete.")
@Outcome(expect = Expect.FORBIDDEN, desc = "It is half built.")
public final class Publication {
  private Publication() {}

  private record Frozen(int one, int two) {}

  private static final class Holder {
    final int[] values;

    Holder(int seed) {
      values = new int[2];
      values[0] = seed;
      values[1] = 2;
    }
  }

  @JCStressTest
  @JCStressMeta(Publication.class)
  @State
  public static class FinalFields extends Shared {
    int seed = 1;

    @Actor
    public void first() {
      object = new Frozen(seed, seed + 1);
    }

    @Actor
    public void second(I_Result r) {
      r.r1 = object instanceof Frozen seen ? seen.one() + seen.two() : -1;
    }
  }

  @JCStressTest
  @JCStressMeta(Publication.class)
  @State
  public static class ArrayInAFinalField extends Shared {
    int seed = 1;

    @Actor
    public void first() {
      object = new Holder(seed);
    }

    @Actor
    public void second(I_Result r) {
      r.r1 = object instanceof Holder seen ? seen.values[0] + seen.values[1] : -1;
    }
  }

  @JCStressTest
  @JCStressMeta(Publication.class)
  @State
  public static class Release extends Shared {
    int seed = 1;

    @Actor
    public void first() {
      OBJECT.setRelease(this, new int[] {seed, 2});
    }

    @Actor
    public void second(I_Result r) {
      r.r1 = OBJECT.getAcquire(this) instanceof int[] seen ? seen[0] + seen[1] : -1;
    }
  }

  /** Even a race shows an array's class and length, and nothing of what lay there before. */
  @JCStressTest
  @JCStressMeta(Publication.class)
  @State
  public static class HeaderAndDefaults extends Shared {
    int seed = 1;

    @Actor
    public void first() {
      object = new long[seed + 2];
    }

    @Actor
    public void second(I_Result r) {
      long[] seen = (long[]) object;
      r.r1 = seen == null ? -1 : seen.length + Long.bitCount(seen[0] | seen[2]);
    }
  }
}
