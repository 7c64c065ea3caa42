package cases;

import harness.Subject;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** The collector runs under Tenon's frames, and depends on Tenon's barriers. */
public final class CollectorScenarios {
  private static final Runnable NOTHING = () -> {};
  private static final Runnable COLLECT = System::gc;
  private static final VarHandle SLOTS = MethodHandles.arrayElementVarHandle(Node[].class);
  private static final int NODES = 4096;

  private static Node root;

  private static final class Node {
    final long value;
    Node next;
    byte[] ballast;

    Node(long value) {
      this.value = value;
    }
  }

  private static final class Mortal {
    static final AtomicInteger finalized = new AtomicInteger();
    final boolean counted;

    Mortal(boolean counted) {
      this.counted = counted;
    }

    @Override
    @SuppressWarnings("removal")
    protected void finalize() {
      if (counted) {
        finalized.incrementAndGet();
      }
    }
  }

  private static final class Inlined {
    static long outer(Node argument, Runnable event) {
      Node a = new Node(1), b = new Node(2), c = new Node(3);
      long[] array = {4, 5, 6};
      a.next = b;
      synchronized (c) {
        return inner(a, array, event)
            + a.next.value * 10
            + b.value * 100
            + c.value * 1000
            + argument.value
            + (a.next == b ? 0 : -1);
      }
    }

    static long inner(Node node, long[] array, Runnable event) {
      long sum = 0;
      for (int i = 0; i < array.length; i++) {
        Node next = node.next;
        sum +=
            array[i]
                + Cases.passes(node, next, node, next, node, next, node, next, event).value
                + array[i]
                + next.value;
      }
      return sum;
    }
  }

  private static final class Cases {
    static long holds(long seed, Runnable event) {
      Node node = new Node(seed);
      return Inlined.outer(node, event) + node.value;
    }

    static Node passes(
        Node a, Node b, Node c, Node d, Node e, Node f, Node g, Node h, Runnable event) {
      event.run();
      return a == g && b == h && c == e && d == f ? h : null;
    }

    /** Points old objects at young ones in every way there is, and moves references about. */
    static long churns(Node[] old, long seed, int rounds) {
      for (int round = 0; round < rounds; round++) {
        seed = seed * 6364136223846793005L + 1442695040888963407L;
        int here = (int) (seed >>> 40) % (old.length - 4);
        int there = (int) (seed >>> 20 & 0xfffff) % (old.length - 4);
        Node young = new Node(seed);
        new Node(0).ballast = new byte[1000];
        switch (round & 7) {
          case 0 -> old[here] = young;
          case 1 -> old[here].next = young;
          case 2 -> root = young;
          case 3 -> SLOTS.compareAndSet(old, here, old[here], young);
          case 4 -> old[there].next = new Node(((Node) SLOTS.getAndSet(old, here, young)).value);
          case 5 -> System.arraycopy(new Node[] {young, root, old[there]}.clone(), 0, old, here, 3);
          case 6 -> SLOTS.setRelease(old, here, young);
          default -> {
            Node moved = old[here];
            old[here] = old[there];
            old[there] = moved;
          }
        }
      }
      return seed;
    }

    static boolean fenced(Runnable event) {
      Object object = new Object();
      WeakReference<Object> weak = new WeakReference<>(object);
      event.run();
      boolean cleared = weak.refersTo(null);
      Reference.reachabilityFence(object);
      return cleared;
    }

    static boolean consumed(Runnable event) {
      Object object = new Object();
      WeakReference<Object> weak = new WeakReference<>(object);
      event.run();
      boolean cleared = weak.refersTo(null);
      blackhole(object, 1L, 2.5);
      return cleared;
    }

    static boolean[] clears(Reference<Object> reference) {
      boolean before = reference.refersTo(null);
      reference.clear();
      return new boolean[] {before, reference.refersTo(null)};
    }

    /**
     * The copies and rows are young, or so large that they are born old, and point at the young.
     */
    static Node[][] copies(int length, long seed) {
      Node[] original = new Node[length];
      original[0] = new Node(seed);
      original[length - 1] = new Node(-seed);
      Node[][] grid = new Node[length][1];
      grid[0] = original.clone();
      grid[1] = Arrays.copyOf(original, length + 3);
      grid[2] = Arrays.copyOfRange(original, length - 1, length + 1);
      return grid;
    }

    static Object allocatesMortal(boolean counted) {
      return new Mortal(counted);
    }
  }

  /** The launch names this method as a blackhole. */
  static void blackhole(Object object, long number, double fraction) {}

  public static Object liveReferences() throws Exception {
    Subject subject = Subject.of(Cases.class, "holds");
    Object result =
        subject.stays(() -> Cases.holds(1, NOTHING), () -> Cases.holds(1L << 40, COLLECT));
    subject.requireInlined("Inlined::outer", "Inlined::inner");
    return result;
  }

  public static Object barriers() throws Exception {
    Node[] few = nodes(16);
    return Subject.of(Cases.class, "churns")
        .stays(
            () -> Cases.churns(few, 1, 16),
            () -> {
              Node[] old = nodes(NODES);
              System.gc();
              long seed = Cases.churns(old, 1, 40_000);
              Threads.Job marking = Threads.start(() -> Cases.holds(1, COLLECT));
              seed = Cases.churns(old, seed, 60_000);
              marking.result();
              for (Node node : old) {
                seed = seed * 31 + node.value + (node.next == null ? 0 : node.next.value);
              }
              return seed;
            });
  }

  public static Object newArraysOfReferences() throws Exception {
    return Subject.of(Cases.class, "copies")
        .stays(
            () -> Cases.copies(4, 1).length,
            () -> {
              long sum = 0;
              for (int length : new int[] {3, 4, 9, 1000, 1100, 300_000}) {
                Node[][] grid = Cases.copies(length, length);
                for (int i = 0; i < 30; i++) {
                  new Node(i).ballast = new byte[1 << 18];
                  root = Cases.copies(20_000, 0)[0][0];
                }
                for (Node[] row : grid) {
                  for (Node node : row) {
                    sum = sum * 31 + (node == null ? 1 : node.value);
                  }
                }
              }
              return sum;
            });
  }

  public static Object clearingDropsTheReferent() throws Exception {
    Callable<Object> both =
        () ->
            new Object[] {
              Cases.clears(new WeakReference<>(NOTHING)),
              Cases.clears(new PhantomReference<>(NOTHING, null))
            };
    return Subject.of(Cases.class, "clears").stays(both, both);
  }

  public static Object reachabilityFence() throws Exception {
    return Subject.of(Cases.class, "fenced")
        .stays(() -> Cases.fenced(NOTHING), () -> Cases.fenced(COLLECT));
  }

  public static Object blackholeKeepsItsArgument() throws Exception {
    return Subject.of(Cases.class, "consumed")
        .stays(() -> Cases.consumed(NOTHING), () -> Cases.consumed(COLLECT));
  }

  @SuppressWarnings("removal")
  public static Object finalizersRunOnce() throws Exception {
    return Subject.of(Cases.class, "allocatesMortal")
        .stays(
            () -> Cases.allocatesMortal(false),
            () -> {
              Mortal.finalized.set(0);
              for (int i = 0; i < 10; i++) {
                Cases.allocatesMortal(true);
              }
              for (int i = 0; i < 20 && Mortal.finalized.get() < 10; i++) {
                System.gc();
                Thread.sleep(10);
                System.runFinalization();
              }
              return Mortal.finalized.get();
            });
  }

  private static Node[] nodes(int count) {
    return IntStream.range(0, count).mapToObj(Node::new).toArray(Node[]::new);
  }
}
