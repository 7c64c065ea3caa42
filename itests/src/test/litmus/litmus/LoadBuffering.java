package litmus;

import java.lang.invoke.VarHandle;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Each thread reads one variable and then writes the other's. One must miss the write. */
@Outcome(id = "1, 1", expect = Expect.FORBIDDEN, desc = "A store passed a load.")
@Outcome(expect = Expect.ACCEPTABLE, desc = "Some order of the actions gives this.")
public final class LoadBuffering {
  private LoadBuffering() {}

  @JCStressTest
  @JCStressMeta(LoadBuffering.class)
  @State
  public static class VolatileFields extends Shared {

    @Actor
    public void first(II_Result r) {
      int seen = volatileX;
      volatileY = 1;
      r.r1 = seen;
    }

    @Actor
    public void second(II_Result r) {
      int seen = volatileY;
      volatileX = 1;
      r.r2 = seen;
    }
  }

  @JCStressTest
  @JCStressMeta(LoadBuffering.class)
  @State
  public static class PlainThenRelease extends Shared {

    @Actor
    public void first(II_Result r) {
      int seen = x;
      Y.setRelease(this, 1);
      r.r1 = seen;
    }

    @Actor
    public void second(II_Result r) {
      int seen = y;
      X.setRelease(this, 1);
      r.r2 = seen;
    }
  }

  @JCStressTest
  @JCStressMeta(LoadBuffering.class)
  @State
  public static class AcquireThenPlain extends Shared {

    @Actor
    public void first(II_Result r) {
      int seen = (int) X.getAcquire(this);
      y = 1;
      r.r1 = seen;
    }

    @Actor
    public void second(II_Result r) {
      int seen = (int) Y.getAcquire(this);
      x = 1;
      r.r2 = seen;
    }
  }

  @JCStressTest
  @JCStressMeta(LoadBuffering.class)
  @State
  public static class Fences extends Shared {

    @Actor
    public void first(II_Result r) {
      int seen = x;
      VarHandle.releaseFence();
      y = 1;
      r.r1 = seen;
    }

    @Actor
    public void second(II_Result r) {
      int seen = y;
      VarHandle.releaseFence();
      x = 1;
      r.r2 = seen;
    }
  }
}
