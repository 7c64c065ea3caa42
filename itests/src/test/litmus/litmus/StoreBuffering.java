package litmus;

import java.lang.invoke.VarHandle;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Each thread writes one variable and then reads the other's. One must see a write. */
@Outcome(id = "0, 0", expect = Expect.FORBIDDEN, desc = "A load passed a store.")
@Outcome(expect = Expect.ACCEPTABLE, desc = "Some order of the actions gives this.")
public final class StoreBuffering {
  private StoreBuffering() {}

  /** Nothing orders these, so this shows that the run can see a reordering. */
  @JCStressTest
  @Outcome(id = "0, 0", expect = Expect.ACCEPTABLE_INTERESTING, desc = "A load passed a store.")
  @Outcome(expect = Expect.ACCEPTABLE, desc = "Some order of the actions gives this.")
  @State
  public static class Control extends Shared {

    @Actor
    public void first(II_Result r) {
      x = 1;
      r.r1 = y;
    }

    @Actor
    public void second(II_Result r) {
      y = 1;
      r.r2 = x;
    }
  }

  @JCStressTest
  @JCStressMeta(StoreBuffering.class)
  @State
  public static class VolatileFields extends Shared {

    @Actor
    public void first(II_Result r) {
      volatileX = 1;
      r.r1 = volatileY;
    }

    @Actor
    public void second(II_Result r) {
      volatileY = 1;
      r.r2 = volatileX;
    }
  }

  @JCStressTest
  @JCStressMeta(StoreBuffering.class)
  @State
  public static class VolatileReferences extends Shared {
    volatile Object left;
    volatile Object right;

    @Actor
    public void first(II_Result r) {
      left = this;
      r.r1 = right == null ? 0 : 1;
    }

    @Actor
    public void second(II_Result r) {
      right = this;
      r.r2 = left == null ? 0 : 1;
    }
  }

  @JCStressTest
  @JCStressMeta(StoreBuffering.class)
  @State
  public static class VolatileMode extends Shared {

    @Actor
    public void first(II_Result r) {
      X.setVolatile(this, 1);
      r.r1 = (int) Y.getVolatile(this);
    }

    @Actor
    public void second(II_Result r) {
      Y.setVolatile(this, 1);
      r.r2 = (int) X.getVolatile(this);
    }
  }

  @JCStressTest
  @JCStressMeta(StoreBuffering.class)
  @State
  public static class VolatileBytes extends Shared {
    static final int LEFT = 0;
    static final int RIGHT = 1;
    final byte[] bytes = new byte[2];

    @Actor
    public void first(II_Result r) {
      BYTES.setVolatile(bytes, LEFT, (byte) 1);
      r.r1 = (byte) BYTES.getVolatile(bytes, RIGHT);
    }

    @Actor
    public void second(II_Result r) {
      BYTES.setVolatile(bytes, RIGHT, (byte) 1);
      r.r2 = (byte) BYTES.getVolatile(bytes, LEFT);
    }
  }

  @JCStressTest
  @JCStressMeta(StoreBuffering.class)
  @State
  public static class FullFence extends Shared {

    @Actor
    public void first(II_Result r) {
      x = 1;
      VarHandle.fullFence();
      r.r1 = y;
    }

    @Actor
    public void second(II_Result r) {
      y = 1;
      VarHandle.fullFence();
      r.r2 = x;
    }
  }

  @JCStressTest
  @JCStressMeta(StoreBuffering.class)
  @State
  public static class Swap extends Shared {

    @Actor
    public void first(II_Result r) {
      X.getAndSet(this, 1);
      r.r1 = (int) Y.getVolatile(this);
    }

    @Actor
    public void second(II_Result r) {
      Y.getAndSet(this, 1);
      r.r2 = (int) X.getVolatile(this);
    }
  }

  @JCStressTest
  @JCStressMeta(StoreBuffering.class)
  @State
  public static class CompareAndSet extends Shared {

    @Actor
    public void first(II_Result r) {
      X.compareAndSet(this, 0, 1);
      r.r1 = (int) Y.getVolatile(this);
    }

    @Actor
    public void second(II_Result r) {
      Y.compareAndSet(this, 0, 1);
      r.r2 = (int) X.getVolatile(this);
    }
  }

  @JCStressTest
  @JCStressMeta(StoreBuffering.class)
  @State
  public static class Add extends Shared {

    @Actor
    public void first(II_Result r) {
      X.getAndAdd(this, 1);
      r.r1 = (int) Y.getVolatile(this);
    }

    @Actor
    public void second(II_Result r) {
      Y.getAndAdd(this, 1);
      r.r2 = (int) X.getVolatile(this);
    }
  }

  @JCStressTest
  @JCStressMeta(StoreBuffering.class)
  @State
  public static class Locks extends Shared {

    @Actor
    public void first(II_Result r) {
      synchronized (this) {
        x = 1;
      }
      synchronized (this) {
        r.r1 = y;
      }
    }

    @Actor
    public void second(II_Result r) {
      synchronized (this) {
        y = 1;
      }
      synchronized (this) {
        r.r2 = x;
      }
    }
  }
}
