package ordering;

import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.util.concurrent.atomic.AtomicInteger;

/** One method for each way in which the memory model or the VM orders accesses. */
public final class Shapes {
  private volatile int flag;
  private volatile double reading;
  private Object reference;
  private int count;

  /** Makes the interpreter and C1 access a volatile field. */
  public static void main(String[] arguments) {
    Shapes shapes = new Shapes();
    for (int i = 0; i < 1000; i++) {
      shapes.writeVolatile(shapes.readVolatile() + 1);
    }
  }

  int readVolatile() {
    return flag;
  }

  void writeVolatile(int value) {
    flag = value;
  }

  void scaleVolatile() {
    reading = reading + reading;
  }

  void release(AtomicInteger cell) {
    cell.lazySet(1);
  }

  boolean compareAndSet(AtomicInteger cell) {
    return cell.compareAndSet(1, 2);
  }

  int getAndAdd(AtomicInteger cell) {
    return cell.getAndAdd(3);
  }

  int getAndSet(AtomicInteger cell) {
    return cell.getAndSet(3);
  }

  void acquireFence() {
    VarHandle.acquireFence();
  }

  void releaseFence() {
    VarHandle.releaseFence();
  }

  void fullFence() {
    VarHandle.fullFence();
  }

  void storeStoreFence() {
    VarHandle.storeStoreFence();
  }

  synchronized void lock() {
    count++;
  }

  int readLate() {
    return Late.value;
  }

  void storeReference(Object value) {
    reference = value;
  }

  Object newObject() {
    return new Object();
  }

  Object newFixed(int value) {
    return new Fixed(value);
  }

  Object newArray(int length) {
    return new long[length];
  }

  Object newArrayOfArrays(int length) {
    return new int[length][length];
  }

  Object newArrayOfClass(int length) {
    return Array.newInstance(String.class, length);
  }

  Object newCopy(int[] array) {
    return array.clone();
  }

  Object newBox(short value) {
    return Integer.valueOf(value + 100_000);
  }

  private static final class Late {
    static int value = 7;
  }

  private static final class Fixed {
    final int value;
    int rounds;

    Fixed(int value) {
      this.value = value;
    }

    /** Code that enters the loop has not seen the final field written. */
    Fixed(int value, int limit) {
      this.value = value;
      for (int i = 0; i < limit; i++) {
        rounds += i * rounds + 1;
      }
    }
  }
}
