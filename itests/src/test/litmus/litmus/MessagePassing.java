package litmus;

import java.lang.invoke.VarHandle;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;

/**
 * One thread writes data and then a flag. The other, on seeing the flag, must see the data. It also
 * reads the data first, which tempts a compiler to use that value again.
 */
@Outcome(id = "., 1, 0", expect = Expect.FORBIDDEN, desc = "The flag came without the data.")
@Outcome(expect = Expect.ACCEPTABLE, desc = "Some order of the actions gives this.")
public final class MessagePassing {
  private MessagePassing() {}

  @JCStressTest
  @JCStressMeta(MessagePassing.class)
  @State
  public static class VolatileField extends Shared {

    @Actor
    public void first() {
      x = 1;
      volatileY = 1;
    }

    @Actor
    public void second(III_Result r) {
      r.r1 = x;
      r.r2 = volatileY;
      r.r3 = x;
    }
  }

  @JCStressTest
  @JCStressMeta(MessagePassing.class)
  @State
  public static class ReleaseAndAcquire extends Shared {

    @Actor
    public void first() {
      x = 1;
      Y.setRelease(this, 1);
    }

    @Actor
    public void second(III_Result r) {
      r.r1 = x;
      r.r2 = (int) Y.getAcquire(this);
      r.r3 = x;
    }
  }

  @JCStressTest
  @JCStressMeta(MessagePassing.class)
  @State
  public static class ReleaseAndAcquireFences extends Shared {

    @Actor
    public void first() {
      x = 1;
      VarHandle.releaseFence();
      Y.setOpaque(this, 1);
    }

    @Actor
    public void second(III_Result r) {
      r.r1 = x;
      r.r2 = (int) Y.getOpaque(this);
      VarHandle.acquireFence();
      r.r3 = x;
    }
  }

  @JCStressTest
  @JCStressMeta(MessagePassing.class)
  @State
  public static class StoreAndLoadFences extends Shared {

    @Actor
    public void first() {
      x = 1;
      VarHandle.storeStoreFence();
      y = 1;
    }

    @Actor
    public void second(III_Result r) {
      r.r1 = x;
      r.r2 = y;
      VarHandle.loadLoadFence();
      r.r3 = x;
    }
  }

  @JCStressTest
  @JCStressMeta(MessagePassing.class)
  @State
  public static class Exchanges extends Shared {

    @Actor
    public void first() {
      x = 1;
      Y.compareAndExchangeRelease(this, 0, 1);
    }

    @Actor
    public void second(III_Result r) {
      r.r1 = x;
      r.r2 = (int) Y.compareAndExchangeAcquire(this, 1, 2);
      r.r3 = x;
    }
  }

  @JCStressTest
  @JCStressMeta(MessagePassing.class)
  @State
  public static class WeakCompareAndSet extends Shared {

    @Actor
    public void first() {
      x = 1;
      Y.weakCompareAndSetRelease(this, 0, 1);
    }

    @Actor
    public void second(III_Result r) {
      r.r1 = x;
      r.r2 = Y.weakCompareAndSetAcquire(this, 1, 2) ? 1 : 0;
      r.r3 = x;
    }
  }

  @JCStressTest
  @JCStressMeta(MessagePassing.class)
  @State
  public static class Bitwise extends Shared {

    @Actor
    public void first() {
      x = 1;
      Y.getAndBitwiseOrRelease(this, 1);
    }

    @Actor
    public void second(III_Result r) {
      r.r1 = x;
      r.r2 = (int) Y.getAndBitwiseXorAcquire(this, 2);
      r.r3 = x;
    }
  }

  @JCStressTest
  @JCStressMeta(MessagePassing.class)
  @State
  public static class Locks extends Shared {

    @Actor
    public void first() {
      x = 1;
      synchronized (this) {
        y = 1;
      }
    }

    @Actor
    public void second(III_Result r) {
      r.r1 = x;
      synchronized (this) {
        r.r2 = y;
      }
      r.r3 = x;
    }
  }
}
