package cases;

import static jdk.incubator.vector.VectorOperators.ADD;

import harness.Subject;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * A shared arena closes under a loop whose only accesses of it are of vectors. The segment is so
 * large that its memory is unmapped at once, and a loop that went on would fault.
 */
public final class VectorArenaScenarios {
  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_256;
  private static final long SIZE = 40 << 20;
  private static final long STRIDE = SIZE / 16;

  /** Too many for the bet on a short loop, which the endless call would lose. */
  private static final int WARM_TRIPS = 1000;

  private VectorArenaScenarios() {}

  private static final class Progress {
    volatile boolean started;
    byte[] garbage;
  }

  private interface Loop {
    int run(MemorySegment segment, Progress progress, long trips);
  }

  /** Nothing in these loops orders memory, so the test of the arena may leave them. */
  private static final class Cases {
    static int reads(MemorySegment segment, Progress progress, long trips) {
      IntVector sum = IntVector.zero(INTS);
      progress.started = true;
      for (long i = 0; i < trips; i++) {
        long offset = (i & 15) * STRIDE;
        sum = sum.add(IntVector.fromMemorySegment(INTS, segment, offset, ByteOrder.nativeOrder()));
      }
      return sum.reduceLanes(ADD);
    }

    static int writes(MemorySegment segment, Progress progress, long trips) {
      IntVector count = IntVector.zero(INTS);
      progress.started = true;
      for (long i = 0; i < trips; i++) {
        count = count.add(1);
        count.intoMemorySegment(segment, (i & 15) * STRIDE, ByteOrder.nativeOrder());
      }
      return count.lane(0);
    }

    /** It spends most of its time in the VM, which clears the arrays. */
    static int allocates(MemorySegment segment, Progress progress, long trips) {
      IntVector sum = IntVector.zero(INTS);
      progress.started = true;
      for (long i = 0; i < trips; i++) {
        progress.garbage = new byte[(int) Math.min(trips, 1 << 16)];
        long offset = (i & 15) * STRIDE;
        sum = sum.add(IntVector.fromMemorySegment(INTS, segment, offset, ByteOrder.nativeOrder()));
      }
      return sum.reduceLanes(ADD);
    }
  }

  public static Object underReads() throws Exception {
    return closes("reads", Cases::reads);
  }

  public static Object underWrites() throws Exception {
    return closes("writes", Cases::writes);
  }

  public static Object whileTheLoopWaitsForMemory() throws Exception {
    return closes("allocates", Cases::allocates);
  }

  private static Object closes(String name, Loop loop) throws Exception {
    Subject subject = Subject.of(Cases.class, name);
    List<Object> results = new ArrayList<>();
    for (int round = 0; round < 3; round++) {
      Arena arena = Arena.ofShared();
      MemorySegment segment = arena.allocate(SIZE, 8);
      Progress progress = new Progress();
      subject.warm(() -> loop.run(segment, new Progress(), WARM_TRIPS));
      results.add(
          subject.enters(
              () -> {
                Threads.Job job = Threads.start(() -> loop.run(segment, progress, Long.MAX_VALUE));
                do {
                  Thread.sleep(5);
                } while (!progress.started);
                return subject.enters(() -> close(arena, job));
              }));
    }
    return results;
  }

  private static Object close(Arena arena, Threads.Job job) throws Exception {
    arena.close();
    return job.result().getClass();
  }
}
