package litmus;

import java.util.concurrent.locks.ReentrantLock;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Two threads take a number each. They must get different ones. */
@Outcome(
    id = {"0, 1", "1, 0"},
    expect = Expect.ACCEPTABLE,
    desc = "One came after the other.")
@Outcome(expect = Expect.FORBIDDEN, desc = "They overlapped.")
public final class Exclusion {
  private Exclusion() {}

  @JCStressTest
  @JCStressMeta(Exclusion.class)
  @State
  public static class Monitor extends Shared {

    @Actor
    public void first(II_Result r) {
      synchronized (this) {
        r.r1 = x++;
      }
    }

    @Actor
    public void second(II_Result r) {
      synchronized (this) {
        r.r2 = x++;
      }
    }
  }

  @JCStressTest
  @JCStressMeta(Exclusion.class)
  @State
  public static class NestedMonitor extends Shared {
    synchronized int peek() {
      return x;
    }

    @Actor
    public void first(II_Result r) {
      synchronized (this) {
        int taken = peek();
        r.r1 = taken;
        x = taken + 1;
      }
    }

    @Actor
    public void second(II_Result r) {
      synchronized (this) {
        int taken = peek();
        r.r2 = taken;
        x = taken + 1;
      }
    }
  }

  @JCStressTest
  @JCStressMeta(Exclusion.class)
  @State
  public static class LibraryLock extends Shared {
    final ReentrantLock lock = new ReentrantLock();

    @Actor
    public void first(II_Result r) {
      lock.lock();
      try {
        r.r1 = x++;
      } finally {
        lock.unlock();
      }
    }

    @Actor
    public void second(II_Result r) {
      lock.lock();
      try {
        r.r2 = x++;
      } finally {
        lock.unlock();
      }
    }
  }

  @JCStressTest
  @JCStressMeta(Exclusion.class)
  @State
  public static class Add extends Shared {

    @Actor
    public void first(II_Result r) {
      r.r1 = (int) (long) WIDE.getAndAdd(this, 1L);
    }

    @Actor
    public void second(II_Result r) {
      r.r2 = (int) (long) WIDE.getAndAdd(this, 1L);
    }
  }

  @JCStressTest
  @JCStressMeta(Exclusion.class)
  @State
  public static class AddToAByte extends Shared {
    final byte[] bytes = new byte[2];

    @Actor
    public void first(II_Result r) {
      r.r1 = (byte) BYTES.getAndAdd(bytes, 1, (byte) 1);
    }

    @Actor
    public void second(II_Result r) {
      r.r2 = (byte) BYTES.getAndAdd(bytes, 1, (byte) 1);
    }
  }

  @JCStressTest
  @JCStressMeta(Exclusion.class)
  @State
  public static class Swap extends Shared {

    @Actor
    public void first(II_Result r) {
      r.r1 = (int) X.getAndSet(this, 1);
    }

    @Actor
    public void second(II_Result r) {
      r.r2 = (int) X.getAndSet(this, 1);
    }
  }

  @JCStressTest
  @JCStressMeta(Exclusion.class)
  @State
  public static class CompareAndSetReference extends Shared {

    @Actor
    public void first(II_Result r) {
      r.r1 = OBJECT.compareAndSet(this, (Object) null, (Object) this) ? 0 : 1;
    }

    @Actor
    public void second(II_Result r) {
      r.r2 = OBJECT.compareAndSet(this, (Object) null, (Object) this) ? 0 : 1;
    }
  }
}
