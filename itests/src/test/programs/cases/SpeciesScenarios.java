package cases;

import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.XOR;

import harness.Subject;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * How the species of a vector becomes known, and what happens when a guess is wrong. Two species
 * are in use from the start, so that no guess can rest on there being only one.
 */
public final class SpeciesScenarios {
  private static final VectorSpecies<Integer> NARROW = IntVector.SPECIES_128;
  private static final VectorSpecies<Integer> WIDE = IntVector.SPECIES_256;
  private static final IntVector NARROW_STEPS = IntVector.zero(NARROW).addIndex(3);
  private static final IntVector WIDE_STEPS = IntVector.zero(WIDE).addIndex(5);
  private static final VectorMask<Integer> ODD = VectorMask.fromLong(WIDE, 0b10101010);
  private static final VectorShuffle<Integer> MIRROR = VectorShuffle.iota(WIDE, 7, -1, true);

  private static final int[] DATA = IntStream.range(0, 4096).map(i -> i * 0x9E3779B9).toArray();
  private static final int SHORT = 32;

  /** Room for the result and the measurement. A box for each iteration would take far more. */
  private static final long FEW_BYTES = 1 << 11;

  private SpeciesScenarios() {}

  /** Not a record, whose fields could be trusted. */
  private static final class Holder {
    VectorSpecies<Integer> species;
    IntVector start;

    Holder(IntVector start) {
      this.species = start.species();
      this.start = start;
    }
  }

  private static final class Helper {
    static IntVector mix(IntVector vector, VectorOperators.Binary operator) {
      return ((IntVector) vector.check(int.class)).lanewise(operator, vector.mul(7));
    }
  }

  private static final class Cases {
    static int nested(int length) {
      IntVector sum = WIDE_STEPS;
      for (int round = 0; round < 2; round++) {
        for (int i = 0; i < length; i += WIDE.length()) {
          IntVector block = IntVector.fromArray(WIDE, DATA, i);
          sum = DATA[i] < 0 ? sum.add(block, ODD) : block.sub(sum.rearrange(MIRROR));
        }
      }
      return sum.reduceLanes(ADD);
    }

    static int fromAParameter(IntVector sum, int length) {
      for (int i = 0; i < length; i++) {
        sum = sum.mul(3).add(i);
      }
      return sum.reduceLanes(XOR);
    }

    static int fromFields(Holder holder, int length) {
      IntVector sum = holder.start;
      for (int i = 0; i < holder.species.loopBound(length); i += holder.species.length()) {
        sum = sum.add(IntVector.fromArray(holder.species, DATA, i));
      }
      return sum.reduceLanes(XOR);
    }

    static int ofASpecies(VectorSpecies<Integer> species, int length) {
      IntVector sum = IntVector.zero(species);
      for (int i = 0; i < length; i += species.length()) {
        sum = sum.add(IntVector.fromArray(species, DATA, i, species.indexInRange(i, length)));
      }
      return sum.reduceLanes(XOR);
    }

    static int changing(IntVector sum, int length) {
      for (int i = 0; i < length; i++) {
        sum = sum.mul(3).add(i);
      }
      return sum.reduceLanes(XOR);
    }

    static int ofAnySpecies(VectorSpecies<Integer> species) {
      return IntVector.fromArray(species, DATA, 1).add(species.length()).reduceLanes(XOR);
    }

    static int ofNoSpecies(boolean present) {
      return IntVector.fromArray(present ? WIDE : null, DATA, 1).reduceLanes(XOR);
    }

    static int combined(IntVector left, IntVector right, VectorMask<Integer> mask) {
      IntVector sum = left;
      for (int i = 0; i < 4; i++) {
        sum = sum.add(right, mask);
      }
      return sum.reduceLanes(XOR);
    }

    static int withAnyOperator(VectorOperators.Binary operator) {
      return WIDE_STEPS.neg().lanewise(operator, WIDE_STEPS).add(1).reduceLanes(XOR);
    }

    static boolean isSteps(Object other) {
      return IntVector.zero(WIDE).addIndex(5).equals(other);
    }

    static int eitherSpecies(int choice) {
      IntVector vector = choice % 2 == 0 ? NARROW_STEPS.neg() : WIDE_STEPS.neg();
      return vector.add(choice).reduceLanes(ADD);
    }

    static int shared(int length) {
      IntVector narrow = NARROW_STEPS;
      IntVector wide = WIDE_STEPS;
      for (int i = 0; i < length; i++) {
        narrow = Helper.mix(narrow, ADD).add(i);
        wide = Helper.mix(wide, XOR).add(i);
      }
      return narrow.reduceLanes(ADD) + wide.reduceLanes(ADD);
    }

    static int entered(BooleanSupplier done) {
      IntVector count = IntVector.zero(WIDE);
      VectorMask<Integer> active = ODD.not();
      int rounds = 0;
      do {
        for (int i = 0; i < 1000; i++) {
          count = count.add(1, active);
          active = active.not();
        }
        rounds++;
      } while (!done.getAsBoolean());
      return count.reduceLanes(ADD) / rounds;
    }

    static int caught(int last) {
      IntVector sum = IntVector.zero(WIDE);
      for (int i = 0; i <= last; i += WIDE.length()) {
        try {
          sum = sum.add(IntVector.fromArray(WIDE, DATA, i));
        } catch (IndexOutOfBoundsException beyond) {
          sum = sum.neg();
        }
      }
      return sum.reduceLanes(XOR);
    }

    static int ofASegment(MemorySegment segment, int length) {
      IntVector sum = IntVector.zero(WIDE);
      for (long at = 0; at < (long) length * Integer.BYTES; at += WIDE.vectorByteSize()) {
        sum = sum.add(IntVector.fromMemorySegment(WIDE, segment, at, ByteOrder.BIG_ENDIAN));
      }
      return sum.reduceLanes(XOR);
    }
  }

  private interface Kernel {
    int run(int length);
  }

  public static Object aSpeciesGoesRoundNestedLoops() throws Exception {
    return allocatesNothing("nested", Cases::nested);
  }

  public static Object aProfileTellsOfAParameter() throws Exception {
    return allocatesNothing("fromAParameter", n -> Cases.fromAParameter(NARROW_STEPS, n));
  }

  public static Object aProfileTellsOfFields() throws Exception {
    Holder holder = new Holder(WIDE_STEPS);
    return allocatesNothing("fromFields", n -> Cases.fromFields(holder, n));
  }

  public static Object vectorsTellOfTheSpeciesThatMadeThem() throws Exception {
    return allocatesNothing("ofASpecies", n -> Cases.ofASpecies(NARROW, n - 1));
  }

  public static Object aHelperServesTwoSpeciesAndOperators() throws Exception {
    return allocatesNothing("shared", Cases::shared);
  }

  public static Object aWrongGuessIsNotMadeAgain() throws Exception {
    Subject subject = subject("changing").warm(() -> Cases.changing(WIDE_STEPS, SHORT));
    Callable<?> both =
        () -> Cases.changing(NARROW_STEPS, SHORT) + Cases.changing(WIDE_STEPS, SHORT);
    return List.of(subject.stays(both, both), subject.stays(both, () -> Cases.changing(null, 1)));
  }

  @SuppressWarnings("unchecked")
  public static Object aGuessedSpeciesMayBeAnyOther() throws Exception {
    VectorSpecies<Integer> ofFloats = (VectorSpecies<Integer>) (Object) WIDE.withLanes(float.class);
    Subject subject = subject("ofAnySpecies");
    Callable<?> warming = () -> Cases.ofAnySpecies(WIDE);
    return List.of(
        subject.stays(warming, () -> Cases.ofAnySpecies(null)),
        subject.stays(warming, () -> Cases.ofAnySpecies(ofFloats)),
        subject.stays(warming, () -> Cases.ofAnySpecies(NARROW)));
  }

  public static Object aProvedSpeciesMayBeNull() throws Exception {
    return subject("ofNoSpecies")
        .stays(() -> Cases.ofNoSpecies(true), () -> Cases.ofNoSpecies(false));
  }

  public static Object operandsOfOtherSpeciesAreRefused() throws Exception {
    Subject subject = subject("combined");
    Callable<?> warming = () -> Cases.combined(WIDE_STEPS, WIDE_STEPS, ODD);
    return List.of(
        subject.stays(warming, () -> Cases.combined(WIDE_STEPS, WIDE_STEPS, NARROW.maskAll(true))),
        subject.stays(warming, () -> Cases.combined(WIDE_STEPS, NARROW_STEPS, ODD)),
        subject.stays(warming, () -> Cases.combined(WIDE_STEPS, null, ODD)),
        subject.stays(warming, () -> Cases.combined(WIDE_STEPS, WIDE_STEPS, null)),
        subject.stays(warming, () -> Cases.combined(NARROW_STEPS, WIDE_STEPS, ODD)));
  }

  public static Object anOperatorThatIsNoConstantStaysACall() throws Exception {
    Subject subject = subject("withAnyOperator");
    Callable<?> warming = () -> Cases.withAnyOperator(ADD);
    return List.of(
        subject.stays(warming, () -> Cases.withAnyOperator(XOR)),
        subject.stays(warming, () -> Cases.withAnyOperator(VectorOperators.DIV)),
        subject.stays(warming, () -> Cases.withAnyOperator(null)));
  }

  public static Object onlyAVectorOfTheSameSpeciesIsEqual() throws Exception {
    List<Object> others =
        Arrays.asList(WIDE_STEPS.neg(), NARROW_STEPS, WIDE_STEPS.reinterpretAsFloats(), ODD, null);
    return subject("isSteps")
        .stays(
            () -> Cases.isSteps(WIDE_STEPS),
            () -> List.of(Cases.isSteps(WIDE_STEPS), others.stream().anyMatch(Cases::isSteps)));
  }

  public static Object twoSpeciesMerge() throws Exception {
    Callable<?> both = () -> List.of(Cases.eitherSpecies(1), Cases.eitherSpecies(2));
    return subject("eitherSpecies").stays(both, both);
  }

  public static Object aRunningLoopBringsItsVectors() {
    return subject("entered").replacesOnStack(Cases::entered);
  }

  public static Object aFailedCheckBecomesTheRealCall() throws Exception {
    return subject("caught").stays(() -> Cases.caught(SHORT), () -> Cases.caught(DATA.length + 8));
  }

  public static Object oneLoopServesEverySortOfSegment() throws Exception {
    MemorySegment heap = MemorySegment.ofArray(DATA);
    MemorySegment automatic = Arena.ofAuto().allocate(heap.byteSize()).copyFrom(heap);
    MemorySegment confined;
    Object open;
    try (Arena arena = Arena.ofConfined()) {
      confined = arena.allocate(heap.byteSize()).copyFrom(heap);
      List<MemorySegment> all = List.of(heap, automatic, confined);
      open =
          allocatesNothing(
              "ofASegment",
              n -> {
                int sum = 0;
                for (int i = 0; i < all.size(); i++) {
                  sum = 31 * sum + Cases.ofASegment(all.get(i), n);
                }
                return sum;
              });
    }
    Subject subject = subject("ofASegment");
    Callable<?> warming = () -> Cases.ofASegment(heap, SHORT);
    return List.of(
        open,
        subject.stays(warming, () -> Cases.ofASegment(confined, SHORT)),
        subject.stays(warming, () -> Cases.ofASegment(null, SHORT)));
  }

  private static Object allocatesNothing(String name, Kernel kernel) throws Exception {
    return subject(name)
        .allocatesAtMost(FEW_BYTES, () -> kernel.run(SHORT), () -> kernel.run(DATA.length));
  }

  private static Subject subject(String name) {
    return Subject.of(Cases.class, name);
  }
}
