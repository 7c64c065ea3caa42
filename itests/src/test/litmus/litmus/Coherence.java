package litmus;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** All threads agree on the order of the writes to one variable, and each write is whole. */
@Outcome(id = "1, 0", expect = Expect.FORBIDDEN, desc = "A later read saw an earlier value.")
@Outcome(expect = Expect.ACCEPTABLE, desc = "Some order of the actions gives this.")
public final class Coherence {
  private Coherence() {}

  @JCStressTest
  @JCStressMeta(Coherence.class)
  @State
  public static class OpaqueReads extends Shared {
    Shared alias = this;

    @Actor
    public void first() {
      X.setOpaque(this, 1);
    }

    @Actor
    public void second(II_Result r) {
      Shared other = alias;
      int seen = (int) X.getOpaque(this);
      r.r1 = (int) X.getOpaque(other);
      r.r2 = seen | (int) X.getOpaque(this);
    }
  }

  @JCStressTest
  @JCStressMeta(Coherence.class)
  @State
  public static class VolatileReads extends Shared {
    Shared alias = this;

    @Actor
    public void first() {
      volatileX = 1;
    }

    @Actor
    public void second(II_Result r) {
      Shared other = alias;
      int seen = volatileX;
      r.r1 = other.volatileX;
      r.r2 = seen | volatileX;
    }
  }

  @JCStressTest
  @Outcome(
      id = {"0, 0", "-1, -1"},
      expect = Expect.ACCEPTABLE,
      desc = "The value is whole.")
  @Outcome(expect = Expect.FORBIDDEN, desc = "The value is torn.")
  @State
  public static class OpaqueLong extends Shared {

    @Actor
    public void first() {
      WIDE.setOpaque(this, -1L);
    }

    @Actor
    public void second(II_Result r) {
      long seen = (long) WIDE.getOpaque(this);
      r.r1 = (int) seen;
      r.r2 = (int) (seen >> 32);
    }
  }

  /** A plain read may see either value, but all its uses see the same. */
  @JCStressTest
  @Outcome(
      id = {"1, 2", "2, 3"},
      expect = Expect.ACCEPTABLE,
      desc = "One value was read.")
  @Outcome(expect = Expect.FORBIDDEN, desc = "The read was repeated.")
  @State
  public static class PlainReadOnce extends Shared {

    @Actor
    public void first() {
      x = 1;
    }

    @Actor
    public void second(II_Result r) {
      int seen = (int) X.get(this);
      r.r1 = seen + 1;
      r.r2 = seen + 2;
    }
  }

  @JCStressTest
  @Outcome(id = "1, 1", expect = Expect.ACCEPTABLE, desc = "Both writes stand.")
  @Outcome(expect = Expect.FORBIDDEN, desc = "A write undid its neighbour.")
  @State
  public static class PlainNeighbours extends Shared {
    final byte[] bytes = new byte[2];

    @Actor
    public void first() {
      bytes[0]++;
    }

    @Actor
    public void second() {
      BYTES.set(bytes, 1, (byte) 1);
    }

    @Arbiter
    public void last(II_Result r) {
      r.r1 = bytes[0];
      r.r2 = bytes[1];
    }
  }

  @JCStressTest
  @Outcome(id = "1, 1", expect = Expect.FORBIDDEN, desc = "Both first writes came last.")
  @Outcome(expect = Expect.ACCEPTABLE, desc = "Some order of the actions gives this.")
  @State
  public static class VolatileWrites extends Shared {

    @Actor
    public void first() {
      volatileX = 1;
      volatileY = 2;
    }

    @Actor
    public void second() {
      volatileY = 1;
      volatileX = 2;
    }

    @Arbiter
    public void last(II_Result r) {
      r.r1 = volatileX;
      r.r2 = volatileY;
    }
  }
}
