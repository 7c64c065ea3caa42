package cases;

import harness.Outcome;
import harness.Subject;
import java.lang.classfile.ClassFile;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Running loops move into Tenon's code, and reach safepoints there. */
public final class LoopScenarios {
  private static final int TRIPS = 400_000;
  private static final int MAX_INITIALIZER_TRIPS = 500_000_000;
  private static final int PROBE_MASK = 2047;

  private static BooleanSupplier initializerProbe;

  /** Its loop is compiled while the class is still being initialized, and another thread waits. */
  private static final class SlowCases {
    static long total;
    static final Threads.Job READER = Threads.start(Cases::readTotal);
    static final long RESULT = fill(initializerProbe);

    /** Here even -Xbatch does not wait for the compiler, so the loop goes on until it is proved. */
    static long fill(BooleanSupplier probe) {
      long trips = 0;
      while (trips < MAX_INITIALIZER_TRIPS
          && ((trips & PROBE_MASK) != 0 || !probe.getAsBoolean())) {
        total += new SlowCases().next((int) trips++) + RESULT;
      }
      return total = total - trips * trips + 42;
    }

    long next(int i) {
      return twice(i) + 1;
    }

    static long twice(int i) {
      return 2L * i;
    }
  }

  private static final class Cases {
    static List<Object> everyKindOfLocal(BooleanSupplier probe, long seed) {
      int[] counts = new int[4];
      double sum = 0.5;
      Object none = null;
      float scale = 1.5f;
      CharSequence text = "text";
      long dead = seed * 3;
      byte small = (byte) dead;
      for (int i = 0; i < TRIPS; i++) {
        seed = seed * 6364136223846793005L + text.length();
        sum += scale * (seed >> 60);
        counts[i & 3] += small;
        if ((i & PROBE_MASK) == 0) {
          probe.getAsBoolean();
        }
      }
      return Arrays.asList(seed, sum, counts, none, scale, text, small);
    }

    static synchronized List<Object> locksHeld(BooleanSupplier probe, Object first, Object second) {
      long sum = 0;
      boolean held;
      synchronized (first) {
        synchronized (second) {
          for (long i = 0; i < TRIPS; i++) {
            synchronized (first) {
              sum += i * i;
            }
            if ((i & PROBE_MASK) == 0) {
              probe.getAsBoolean();
            }
          }
          held =
              Thread.holdsLock(first) && Thread.holdsLock(second) && Thread.holdsLock(Cases.class);
        }
      }
      return List.of(sum, held, Thread.holdsLock(first), Thread.holdsLock(second));
    }

    static long innerLoop(BooleanSupplier probe) {
      long sum = 0;
      Object changing = "text";
      for (int row = 0; row < 12; row++) {
        for (int column = 0; column < TRIPS / 8; column++) {
          sum += changing instanceof String text ? text.length() : row ^ column;
          if ((column & PROBE_MASK) == 0) {
            probe.getAsBoolean();
          }
        }
        changing = row % 2 == 0 ? new int[row] : "row" + row;
      }
      return sum;
    }

    static long throwsOutOfALock(BooleanSupplier probe, Object lock) {
      long sum = 0;
      synchronized (lock) {
        for (int i = TRIPS; ; i--) {
          sum += TRIPS / i;
          if ((i & PROBE_MASK) == 0) {
            probe.getAsBoolean();
          }
        }
      }
    }

    static long readTotal() {
      return SlowCases.total;
    }
  }

  public static Object everyKindOfLocal() {
    return Subject.of(Cases.class, "everyKindOfLocal")
        .replacesOnStack(probe -> Cases.everyKindOfLocal(probe, 1L << 40 | 77));
  }

  public static Object locksHeld() {
    Object result =
        Subject.of(Cases.class, "locksHeld")
            .replacesOnStack(probe -> Cases.locksHeld(probe, new Object(), new Object()));
    return List.of(result, Thread.holdsLock(Cases.class));
  }

  public static Object innerLoop() {
    return Subject.of(Cases.class, "innerLoop").replacesOnStack(Cases::innerLoop);
  }

  public static Object throwsOutOfALock() {
    Object lock = new Object();
    Object result =
        Subject.of(Cases.class, "throwsOutOfALock")
            .replacesOnStack(probe -> Outcome.of(() -> Cases.throwsOutOfALock(probe, lock)));
    return List.of(result, Thread.holdsLock(lock));
  }

  public static Object classInitializer() throws Exception {
    Object result =
        Subject.of(SlowCases.class, "fill")
            .replacesOnStack(
                probe -> {
                  initializerProbe = probe;
                  return SlowCases.RESULT;
                });
    return List.of(result, SlowCases.READER.result());
  }

  /** Without a poll on the cycle, the collection would wait for ever. After JDK-8306997. */
  public static Object switchThatJumpsBackReachesASafepoint() throws Exception {
    Assembly assembly = new Assembly("SpinCases", ClassFile.JAVA_25_VERSION);
    assembly.field("stop", ConstantDescs.CD_int, ClassFile.ACC_STATIC | ClassFile.ACC_VOLATILE);
    // Goes round until its argument is negative and the field is 1.
    assembly.add(
        "spin",
        "(I)I",
        code -> {
          Label start = code.newBoundLabel();
          Label end = code.newLabel();
          code.iinc(0, -1)
              .iload(0)
              .bipush(31)
              .iushr()
              .getstatic(assembly.self(), "stop", ConstantDescs.CD_int)
              .iand()
              .tableswitch(0, 0, end, List.of(SwitchCase.of(0, start)))
              .labelBinding(end)
              .bipush(42)
              .ireturn();
        });
    Class<?> spinner = assembly.define();
    Method spin = spinner.getMethod("spin", int.class);
    VarHandle stop = MethodHandles.lookup().findStaticVarHandle(spinner, "stop", int.class);
    stop.setVolatile(1);
    return Subject.of(spinner, "spin")
        .warm(() -> spin.invoke(null, 5))
        .enters(
            () -> {
              stop.setVolatile(0);
              Threads.Job job = Threads.start(() -> spin.invoke(null, 5));
              for (int i = 0; i < 3; i++) {
                Thread.sleep(20);
                System.gc();
              }
              stop.setVolatile(1);
              return job.result();
            });
  }
}
