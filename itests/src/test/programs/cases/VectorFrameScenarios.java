package cases;

import static jdk.incubator.vector.VectorOperators.GT;

import harness.Subject;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * Vectors, masks and shuffles that have no objects while a collection runs or their frame is
 * deoptimized. No two lanes of the inputs are the same.
 */
public final class VectorFrameScenarios {
  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_256;
  private static final int[] INT_LANES = new int[64];
  private static final byte[] BYTE_LANES = new byte[64];
  private static final short[] SHORT_LANES = new short[64];
  private static final long[] LONG_LANES = new long[64];
  private static final float[] FLOAT_LANES = new float[64];
  private static final double[] DOUBLE_LANES = new double[64];

  /** Code that calls it is deoptimized, wherever it stands, when the site gets a new target. */
  private static final MutableCallSite SITE = new MutableCallSite(newTarget());

  private static final MethodHandle ZERO = SITE.dynamicInvoker();
  private static final Runnable NOTHING = () -> {};

  /** A box in each of so many rounds would take four times the room that the result needs. */
  private static final int MANY_ROUNDS = 1 << 10;

  private static final long BYTES_TO_SHOW = 1 << 14;
  private static final int REFERENCES_PER_CARD = 128;

  static {
    for (int i = 0; i < INT_LANES.length; i++) {
      LONG_LANES[i] = (i + 1) * 0x9e3779b97f4a7c15L;
      INT_LANES[i] = (int) (LONG_LANES[i] >> 32);
      SHORT_LANES[i] = (short) (LONG_LANES[i] >> 48);
      BYTE_LANES[i] = (byte) (LONG_LANES[i] >> 56);
      FLOAT_LANES[i] = SHORT_LANES[i] / 8f;
      DOUBLE_LANES[i] = INT_LANES[i] / 16.0;
    }
  }

  private VectorFrameScenarios() {}

  /** Lets a loop run until another thread has seen it do so. */
  private static final class Spin {
    volatile boolean running;
    volatile long limit;

    Spin(long limit) {
      this.limit = limit;
    }
  }

  private record Held(IntVector vector, VectorMask<Integer> mask) {}

  private interface Kernel {
    Object run(Runnable action, boolean rare);
  }

  private interface Spinner {
    Object run(Spin spin);
  }

  /** The kernels show their values only on a path that warming never takes. */
  private static final class Cases {
    static void call(Runnable action) {
      action.run();
    }

    static String show(Object... values) {
      return Arrays.toString(values);
    }

    static Object fitRegisters(Runnable action, boolean rare) {
      int at = zero();
      IntVector ints = IntVector.fromArray(INTS, INT_LANES, at);
      FloatVector floats = FloatVector.fromArray(FloatVector.SPECIES_256, FLOAT_LANES, at);
      ByteVector bytes = ByteVector.fromArray(ByteVector.SPECIES_256, BYTE_LANES, at);
      ShortVector shorts = ShortVector.fromArray(ShortVector.SPECIES_128, SHORT_LANES, at);
      DoubleVector doubles = DoubleVector.fromArray(DoubleVector.SPECIES_256, DOUBLE_LANES, at);
      VectorMask<Float> floatMask = floats.lt(0f);
      VectorMask<Byte> byteMask = bytes.compare(GT, (byte) 0);
      VectorMask<Double> doubleMask = doubles.lt(0.0);
      VectorShuffle<Integer> intShuffle = ints.toShuffle();
      VectorShuffle<Short> shortShuffle = shorts.and((short) 7).toShuffle();
      if (action != null) {
        call(action);
      }
      return rare
          ? show(
              ints,
              floats,
              bytes,
              shorts,
              doubles,
              floatMask,
              byteMask,
              doubleMask,
              intShuffle,
              shortShuffle)
          : null;
    }

    static Object wideAndNarrow(Runnable action, boolean rare) {
      int at = zero();
      ByteVector bytes = ByteVector.fromArray(ByteVector.SPECIES_512, BYTE_LANES, at);
      ShortVector shorts = ShortVector.fromArray(ShortVector.SPECIES_512, SHORT_LANES, at);
      DoubleVector doubles = DoubleVector.fromArray(DoubleVector.SPECIES_512, DOUBLE_LANES, at);
      LongVector single = LongVector.fromArray(LongVector.SPECIES_64, LONG_LANES, at);
      FloatVector pair = FloatVector.fromArray(FloatVector.SPECIES_64, FLOAT_LANES, at);
      VectorMask<Short> wideMask = shorts.lt((short) 0);
      VectorMask<Byte> widestMask = bytes.lt((byte) 0);
      VectorMask<Long> singleMask = single.lt(0L);
      VectorShuffle<Byte> shuffle = bytes.and((byte) 63).toShuffle();
      FloatVector constant = FloatVector.broadcast(FloatVector.SPECIES_128, -1.5f);
      VectorMask<Integer> constantMask = INTS.maskAll(true);
      if (action != null) {
        call(action);
      }
      return rare
          ? show(
              bytes,
              shorts,
              doubles,
              single,
              pair,
              wideMask,
              widestMask,
              singleMask,
              shuffle,
              constant,
              constantMask)
          : null;
    }

    /** The vector is in a caller's frame, in a callee's, and in an object that is not allocated. */
    static Object nested(Runnable action, boolean rare) {
      IntVector ints = IntVector.fromArray(INTS, INT_LANES, zero());
      Object inner = inlined(new Held(ints, ints.lt(0)), ints.add(1), action, rare);
      return rare ? show(inner, ints) : null;
    }

    static Object spins(Spin spin) {
      IntVector ints = IntVector.fromArray(INTS, INT_LANES, zero());
      LongVector wide = LongVector.fromArray(LongVector.SPECIES_512, LONG_LANES, 0);
      VectorMask<Integer> mask = ints.lt(0);
      VectorShuffle<Integer> shuffle = ints.and(7).toShuffle();
      long rounds = 0;
      for (; rounds < spin.limit || (rounds & 1) != 0; rounds++) {
        ints = ints.add(3);
        wide = wide.sub(5L);
        mask = mask.not();
        spin.running = true;
      }
      return show(ints.sub(3 * (int) rounds), wide.add(5 * rounds), mask, shuffle);
    }

    /** Its poll needs no code of its own for the state. */
    static Object spinsPlainly(Spin spin) {
      IntVector ints = IntVector.fromArray(INTS, INT_LANES, zero());
      FloatVector floats = FloatVector.fromArray(FloatVector.SPECIES_256, FLOAT_LANES, 0);
      long rounds = 0;
      for (; rounds < spin.limit || (rounds & 1) != 0; rounds++) {
        ints = ints.add(3);
        floats = floats.neg();
        spin.running = true;
      }
      return show(ints.sub(3 * (int) rounds), floats);
    }

    /** The slow path of the allocations runs while other vectors are live. */
    static Object allocates(Object[] ring, int trips) {
      IntVector ints = IntVector.fromArray(INTS, INT_LANES, 0);
      IntVector sum = IntVector.zero(INTS);
      for (int i = 0; i < trips; i++) {
        ints = ints.mul(5);
        ring[i & 2] = ints;
        ring[(i & 2) + 1] = ints.lt(0);
        sum = sum.add(ints);
      }
      return show(sum, show(ring));
    }

    /** Each store marks another card, and G1's barrier calls the VM whenever its queue is full. */
    static Object stores(Object[] old, Object young) {
      IntVector ints = IntVector.fromArray(INTS, INT_LANES, 0);
      for (int i = 0; i < old.length; i += REFERENCES_PER_CARD) {
        ints = ints.mul(5).add(i);
        old[i] = young;
      }
      return show(ints);
    }
  }

  private static Object inlined(Held held, IntVector other, Runnable action, boolean rare) {
    if (action != null) {
      Cases.call(action);
    }
    return rare ? Cases.show(held, other) : null;
  }

  public static Object inRegistersAtAGuard() throws Exception {
    return atAGuard("fitRegisters", Cases::fitRegisters);
  }

  public static Object inStackSlotsBelowACall() throws Exception {
    return belowACall("fitRegisters", Cases::fitRegisters);
  }

  public static Object ofOtherWidthsAtAGuard() throws Exception {
    return atAGuard("wideAndNarrow", Cases::wideAndNarrow);
  }

  public static Object ofOtherWidthsBelowACall() throws Exception {
    return belowACall("wideAndNarrow", Cases::wideAndNarrow);
  }

  public static Object inInlinedFramesAndObjects() throws Exception {
    return List.of(atAGuard("nested", Cases::nested), belowACall("nested", Cases::nested));
  }

  public static Object atAPoll() throws Exception {
    return List.of(spin("spins", Cases::spins), spin("spinsPlainly", Cases::spinsPlainly));
  }

  public static Object whileBoxesAreAllocated() throws Exception {
    return Subject.of(Cases.class, "allocates")
        .stays(
            () -> Cases.allocates(new Object[4], 16), () -> Cases.allocates(new Object[4], 5_000));
  }

  public static Object acrossAStoreBarrier() throws Exception {
    Object[] old = new Object[1024 * REFERENCES_PER_CARD];
    return Subject.of(Cases.class, "stores")
        .stays(
            () -> Cases.stores(new Object[4 * REFERENCES_PER_CARD], NOTHING),
            () -> {
              System.gc();
              return Cases.stores(old, new Object());
            });
  }

  private static Object atAGuard(String name, Kernel kernel) throws Exception {
    return withoutBoxes(name, () -> kernel.run(null, false)).leaves(() -> kernel.run(null, true));
  }

  /** Warms a kernel, and sees that it then makes no object, so that its states describe them. */
  private static Subject withoutBoxes(String name, Callable<?> usual) throws Exception {
    Subject subject = Subject.of(Cases.class, name);
    subject.allocatesAtMost(0, usual, usual);
    return subject;
  }

  private static Object belowACall(String name, Kernel kernel) throws Exception {
    Subject subject = withoutBoxes(name, () -> kernel.run(NOTHING, false));
    Runnable action =
        () -> {
          System.gc();
          subject.leaves(Executors.callable(VectorFrameScenarios::retarget));
        };
    return subject.enters(() -> kernel.run(action, true));
  }

  private static Object spin(String name, Spinner spinner) throws Exception {
    Subject subject = Subject.of(Cases.class, name);
    Callable<?> warming = () -> spinner.run(new Spin(5));
    return List.of(
        subject.allocatesAtMost(BYTES_TO_SHOW, warming, () -> spinner.run(new Spin(MANY_ROUNDS))),
        subject.stays(warming, () -> meanwhile(spinner, System::gc)),
        subject.warm(warming).leaves(() -> meanwhile(spinner, VectorFrameScenarios::retarget)));
  }

  private static Object meanwhile(Spinner spinner, Runnable action) throws Exception {
    Spin spin = new Spin(Long.MAX_VALUE);
    Threads.Job job = Threads.start(() -> spinner.run(spin));
    while (!spin.running && !job.task().isDone()) {
      Thread.yield();
    }
    action.run();
    spin.limit = 0;
    return job.result();
  }

  private static MethodHandle newTarget() {
    return MethodHandles.insertArguments(MethodHandles.identity(int.class), 0, 0);
  }

  private static void retarget() {
    SITE.setTarget(newTarget());
  }

  private static int zero() {
    try {
      return (int) ZERO.invokeExact();
    } catch (Throwable impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
