package cases;

import harness.Subject;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * References are read and overwritten while G1 marks. The launch makes {@code System.gc} a
 * concurrent cycle, and promotes whatever survives one.
 */
public final class MarkingScenarios {
  private static final int REFERENTS = 200;
  private static final int MAX_CYCLES = 30;
  private static final VarHandle SLOTS = MethodHandles.arrayElementVarHandle(Object[].class);

  private record Link(Link next) {}

  private static final class Cell {
    Object field = new Object();
    final Object[] slots = {new Object(), new Object(), new Object(), new Object(), new Object()};
  }

  private static final class Cases {
    /** Takes a cell's contents, and overwrites each in another way. */
    static Object empties(Reference<Object> reference) {
      if (!(reference.get() instanceof Cell cell)) {
        return null;
      }
      Object[] slots = cell.slots;
      Object[] taken = {cell, cell.field, slots[0], slots[1], slots[2], slots[3], slots[4]};
      cell.field = null;
      slots[0] = null;
      SLOTS.setVolatile(slots, 1, (Object) null);
      SLOTS.getAndSet(slots, 2, (Object) null);
      SLOTS.compareAndSet(slots, 3, slots[3], (Object) null);
      System.arraycopy(slots, 0, slots, 4, 1);
      return taken;
    }

    static Object get(Reference<Object> reference) {
      return reference.get();
    }

    static Object refersTo(Reference<Object> reference) {
      return reference.refersTo(null) ? null : "present";
    }
  }

  /** A referent that was taken is strongly reachable, so its reference must not be cleared. */
  public static Object getKeepsTheReferent() throws Exception {
    return clearedThoughSeen("get", Cases::get);
  }

  /** Only the barrier tells the marking of what has moved to where it no longer looks. */
  public static Object overwrittenReferencesAreMarked() throws Exception {
    return clearedThoughSeen("empties", Cases::empties);
  }

  public static Object refersToLetsItGo() throws Exception {
    return clearedThoughSeen("refersTo", Cases::refersTo);
  }

  private static Object clearedThoughSeen(String name, Function<Reference<Object>, Object> read)
      throws Exception {
    Reference<Object> empty = new WeakReference<>(null);
    return Subject.of(Cases.class, name)
        .stays(
            () -> read.apply(new WeakReference<>(new Cell())) == read.apply(empty),
            () -> {
              for (int cycle = 0; cycle < MAX_CYCLES; cycle++) {
                if (readWhileMarking(read) instanceof Long cleared) {
                  return cleared;
                }
              }
              throw new AssertionError("no read fell into a marking");
            });
  }

  /** How many references were cleared, or null if the reads did not all fall into the marking. */
  private static Long readWhileMarking(Function<Reference<Object>, Object> read) throws Exception {
    // A list is marked one link at a time, which makes the marking last.
    Link ballast = null;
    for (int i = 0; i < 1_000_000; i++) {
      ballast = new Link(ballast);
    }
    Cell[] strong = Stream.generate(Cell::new).limit(REFERENTS).toArray(Cell[]::new);
    List<WeakReference<Object>> references =
        Stream.of(strong).map(WeakReference<Object>::new).toList();
    List<WeakReference<Object>> contents =
        Stream.of(strong)
            .flatMap(cell -> Stream.concat(Stream.of(cell.field), Stream.of(cell.slots)))
            .map(WeakReference::new)
            .toList();
    System.gc();
    Arrays.fill(strong, null);

    long started = collections("G1 Young Generation");
    long remarked = collections("G1 Concurrent GC");
    Threads.Job cycle =
        Threads.start(
            () -> {
              System.gc();
              return null;
            });
    while (collections("G1 Young Generation") == started) {
      Thread.yield();
    }
    // The marking does not look into what is allocated after its start.
    Object[] seen = new Object[REFERENTS];
    for (int i = 0; i < REFERENTS; i++) {
      seen[i] = read.apply(references.get(i));
    }
    boolean inTime =
        collections("G1 Concurrent GC") == remarked && !Arrays.asList(seen).contains(null);
    cycle.result();
    long cleared =
        Stream.concat(references.stream(), contents.stream())
            .filter(reference -> reference.refersTo(null))
            .count();
    Reference.reachabilityFence(seen);
    Reference.reachabilityFence(ballast);
    return inTime ? cleared : null;
  }

  private static long collections(String collector) {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .filter(bean -> bean.getName().equals(collector))
        .findFirst()
        .orElseThrow()
        .getCollectionCount();
  }
}
