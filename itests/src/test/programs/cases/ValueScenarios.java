package cases;

import harness.Subject;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.LongUnaryOperator;

/** Objects that Tenon's code does not allocate, and that deoptimization has to make. */
public final class ValueScenarios {
  private static final int WARM_TRIPS = 64;

  /** One object for each of so many iterations would take 16 MB or more. */
  private static final int TRIPS = 1 << 20;

  /** Room for the result and the measurement. */
  private static final long FEW_BYTES = 1 << 12;

  /** One object for each of so many calls would take more than that. */
  private static final int REPEATS = 1000;

  private static final Runnable NOTHING = () -> {};
  private static final Vec ORIGIN = new Vec(0, 0);

  private static final Integer FALLBACK = 7;
  private static int calls;
  private static long[] hoard;
  private static Vec kept = ORIGIN;
  private static Source source = new Source();

  private record Vec(double x, long y) {
    Vec plus(Vec other) {
      return new Vec(x + other.x, y + other.y);
    }

    Vec halved() {
      return new Vec(x / 2, y >> 1);
    }

    static Optional<Vec> unlessFourth(int i) {
      return (i & 3) == 0 ? Optional.empty() : Optional.of(ORIGIN);
    }
  }

  private record Segment(Vec from, Vec to) {}

  private record Span(int end) implements Iterable<Integer> {
    static Optional<Integer> successor(Optional<Integer> number) {
      return number.filter(n -> n % 3 != 0).map(n -> n + 1);
    }

    static Optional<Integer> unlessFourth(int i) {
      return (i & 3) == 0 ? Optional.empty() : Optional.of(1000 + i);
    }

    @Override
    public Iterator<Integer> iterator() {
      return new Iterator<>() {
        private int next;

        @Override
        public boolean hasNext() {
          return next < end;
        }

        @Override
        public Integer next() {
          return 7 * next++;
        }
      };
    }
  }

  private static class Base {
    byte small;
    double real;
  }

  /** Its fields are not declared in the order in which HotSpot lays them out. */
  private static final class Node extends Base {
    boolean truth;
    long wide;
    char letter;
    Object other;
    float ratio;
    short unwritten;
    int count;

    synchronized int add(int step) {
      return count += step;
    }

    LongUnaryOperator mixer(long[] pair) {
      return n -> n + pair[0] - (pair[1] >> 3) + add(2);
    }

    static Node of(long seed) {
      Node node = new Node();
      node.small = (byte) seed;
      node.real = seed / 4.0;
      node.truth = seed != 0;
      node.wide = seed * seed;
      node.letter = (char) -seed;
      node.ratio = seed / 8f;
      node.count = -3;
      return node;
    }

    List<Object> numbers() {
      return List.of(small, real, truth, wide, (int) letter, ratio, unwritten, count);
    }

    synchronized Object whileLocked(Object real, Node inner, boolean rare) {
      synchronized (real) {
        synchronized (inner) {
          synchronized (this) {
            return rare ? Cases.held(this, real, inner) : null;
          }
        }
      }
    }
  }

  private static final class Mortal {
    static volatile boolean died;

    @Override
    @SuppressWarnings("removal")
    protected void finalize() {
      died = true;
    }
  }

  private static class Source {
    int value() {
      return 1;
    }
  }

  static final class LateSource extends Source {
    @Override
    int value() {
      return 100;
    }
  }

  private static final class Cases {
    static double records(int trips) {
      Vec sum = new Vec(1, 2);
      for (int i = 0; i < trips; i++) {
        Vec step = new Vec(i, i);
        sum = (i & 3) == 0 ? sum.halved() : sum.plus(step);
      }
      return sum.x + sum.y;
    }

    static double fromAConstant(int trips) {
      Vec sum = ORIGIN;
      for (int i = 0; i < trips; i++) {
        sum = sum.plus(new Vec(i, 1));
      }
      return sum.x + sum.y;
    }

    static double nestedFromConstants(int trips) {
      Segment segment = new Segment(ORIGIN, ORIGIN);
      for (int i = 0; i < trips; i++) {
        segment = new Segment(segment.from.plus(segment.to), segment.to.plus(new Vec(i, 1)));
      }
      return segment.from.x + segment.to.y;
    }

    static double escapesSeldom(int trips) {
      Vec sum = new Vec(1, 2);
      for (int i = 0; i < trips; i++) {
        sum = sum.plus(new Vec(i, 1));
        if (i == 9) {
          kept = sum;
        }
      }
      return sum.x + kept.y;
    }

    static double boxes(int trips) {
      Long sum = 0L;
      for (int each : new Span(trips)) {
        sum += each;
      }
      return sum;
    }

    static double optionals(int trips) {
      long sum = 0;
      for (int i = 0; i < trips; i++) {
        sum += Vec.unlessFourth(i).isPresent() ? i : 1;
      }
      return sum;
    }

    static double optionalBoxes(int trips) {
      long sum = 0;
      for (int i = 0; i < trips; i++) {
        sum += Span.successor(Span.unlessFourth(i)).orElse(-i);
        sum += Span.unlessFourth(i + 1).orElse(FALLBACK);
      }
      return sum;
    }

    static Object optionalBox(int number, boolean rare) {
      Optional<Integer> found = Span.unlessFourth(number);
      return rare ? found : null;
    }

    static double lambdasArraysAndLocks(int trips) {
      long sum = 0;
      for (int i = 0; i < trips; i++) {
        sum = new Node().mixer(new long[] {i, sum}).applyAsLong(sum);
      }
      return sum;
    }

    static Object nested(long seed, boolean rare) {
      Node first = Node.of(seed);
      Node second = Node.of(seed + 1);
      byte[] bytes = {(byte) seed, 0, -1};
      double[] reals = {seed, -0.0};
      int[] ints = {5, (int) seed, 7};
      first.other = new Object[] {first, second, bytes, reals, ints};
      second.other = first;
      return rare ? describe(first) : null;
    }

    static Object describe(Node first) {
      Object[] all = (Object[]) first.other;
      Node second = (Node) all[1];
      return List.of(
          all[0] == first && second.other == first,
          first.numbers(),
          second.numbers(),
          Arrays.deepToString(Arrays.copyOfRange(all, 2, all.length)));
    }

    static Object locked(Object real, boolean rare) {
      Node outer = new Node();
      Node inner = new Node();
      Object during = outer.whileLocked(real, inner, rare);
      return rare ? List.of(during, held(outer, real, inner)) : null;
    }

    static Object held(Object... objects) {
      return Arrays.stream(objects).map(Thread::holdsLock).toList();
    }

    static Object cached(int number, boolean rare) {
      Integer small = number;
      Long wide = (long) -number;
      Character letter = (char) number;
      Integer big = number + 100_000;
      Integer same = big;
      return rare ? identities(number, small, wide, letter, big, same) : null;
    }

    static Object identities(int number, Object... boxes) {
      return List.of(
          boxes[0] == (Object) number,
          boxes[1] == (Object) (long) -number,
          boxes[2] == (Object) (char) number,
          boxes[3] == boxes[4],
          List.of(boxes));
    }

    static Object eitherKind(int trips, int escapeAt, boolean rare) {
      Vec sum = new Vec(1, 2);
      for (int i = 0; i < trips; i++) {
        sum = sum.plus(new Vec(i, 1));
        if (i == escapeAt) {
          kept = sum;
        }
      }
      return rare ? List.of(sum == kept, sum.x) : null;
    }

    static long underACall(long seed, Runnable event) {
      Node node = Node.of(seed);
      node.other = new Vec(seed, seed);
      synchronized (node) {
        node.count += source.value();
        run(event);
        return node.add(source.value()) + node.wide + ((Vec) node.other).y;
      }
    }

    static int tooBig(int length) {
      Node node = Node.of(3);
      synchronized (node) {
        try {
          node.count += 10;
          hoard = new long[length];
        } catch (OutOfMemoryError expected) {
          return node.add(100);
        }
      }
      return node.count;
    }

    static long besideAMortal(long seed) {
      Node node = Node.of(seed);
      return new Mortal().equals(kept) ? 0 : node.wide;
    }

    static void run(Runnable event) {
      event.run();
    }
  }

  private interface Loop {
    double run(int trips);
  }

  public static Object recordsMergeAndGoRound() throws Exception {
    return allocatesNothing("records", Cases::records);
  }

  public static Object aLoopStartsFromAConstant() throws Exception {
    return allocatesNothing("fromAConstant", Cases::fromAConstant);
  }

  public static Object nestedRecordsStartFromConstants() throws Exception {
    return allocatesNothing("nestedFromConstants", Cases::nestedFromConstants);
  }

  public static Object oneIterationLetsItsObjectEscape() throws Exception {
    return allocatesNothing("escapesSeldom", Cases::escapesSeldom);
  }

  public static Object boxesAndIterators() throws Exception {
    return allocatesNothing("boxes", Cases::boxes);
  }

  public static Object optionals() throws Exception {
    return allocatesNothing("optionals", Cases::optionals);
  }

  public static Object optionalsOfBoxes() throws Exception {
    return allocatesNothing("optionalBoxes", Cases::optionalBoxes);
  }

  public static Object anOptionalIsRebuiltWithItsBox() throws Exception {
    return rebuilds(
        "optionalBox", () -> Cases.optionalBox(++calls, false), () -> Cases.optionalBox(5, true));
  }

  public static Object lambdasArraysAndLocks() throws Exception {
    return allocatesNothing("lambdasArraysAndLocks", Cases::lambdasArraysAndLocks);
  }

  private static Object allocatesNothing(String name, Loop loop) throws Exception {
    return Subject.of(Cases.class, name)
        .allocatesAtMost(FEW_BYTES, () -> loop.run(WARM_TRIPS), () -> loop.run(TRIPS));
  }

  public static Object nestedAndCyclicObjectsAreRebuilt() throws Exception {
    return rebuilds("nested", () -> Cases.nested(5, false), () -> Cases.nested(-77_777, true));
  }

  public static Object locksAreTakenAfterAll() throws Exception {
    Object real = new Object();
    return rebuilds("locked", () -> Cases.locked(real, false), () -> Cases.locked(real, true));
  }

  public static Object smallBoxesComeFromTheCache() throws Exception {
    return rebuilds("cached", () -> Cases.cached(5, false), () -> Cases.cached(7, true));
  }

  public static Object anObjectThatEscapedKeepsItsIdentity() throws Exception {
    return rebuilds(
        "eitherKind",
        () -> Cases.eitherKind(WARM_TRIPS, ++calls % WARM_TRIPS == 0 ? 9 : -1, false),
        () -> Cases.eitherKind(WARM_TRIPS, WARM_TRIPS - 1, true));
  }

  private static Object rebuilds(String name, Callable<?> usual, Callable<?> rare)
      throws Exception {
    Subject subject = Subject.of(Cases.class, name);
    subject.allocatesAtMost(FEW_BYTES, usual, () -> repeat(usual));
    return subject.leaves(rare);
  }

  public static Object aWaitingFrameIsRebuiltAfterACollection() throws Exception {
    Subject subject = Subject.of(Cases.class, "underACall");
    Callable<?> usual = () -> Cases.underACall(0, NOTHING);
    subject.allocatesAtMost(FEW_BYTES, usual, () -> repeat(usual));
    return subject.enters(() -> Cases.underACall(1L << 20, ValueScenarios::overrideSource));
  }

  public static Object aFailedAllocationFindsItsHandlerAndTheObjects() throws Exception {
    return Subject.of(Cases.class, "tooBig")
        .warm(() -> Cases.tooBig(1))
        .enters(() -> Cases.tooBig(Integer.MAX_VALUE));
  }

  public static Object aFinalizerIsRegisteredBesideAnObjectInValues() throws Exception {
    Callable<?> action = () -> Cases.besideAMortal(9);
    return Subject.of(Cases.class, "besideAMortal").stays(action, action);
  }

  private static Object repeat(Callable<?> action) throws Exception {
    for (int i = 1; i < REPEATS; i++) {
      action.call();
    }
    return action.call();
  }

  /** By name, since the verifier would load a class that the code mentions. */
  private static void overrideSource() {
    try {
      Class<?> late = Class.forName("cases.ValueScenarios$LateSource");
      source = (Source) late.getDeclaredConstructor().newInstance();
    } catch (ReflectiveOperationException missing) {
      throw new AssertionError(missing);
    }
    System.gc();
  }
}
